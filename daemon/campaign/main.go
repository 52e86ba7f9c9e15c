package campaign

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/repaird/repaird/daemon/terminal"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// Main does what `repair campaign` has put into the arguments, and returns the exit status.
func Main() int {
	ctx, stop := terminal.Interruptible()
	defer stop()
	status, err := dispatch(ctx, os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", plain.Text(err.Error()))
		return 2
	}
	return status
}

func dispatch(ctx context.Context, args []string) (status int, err error) {
	var command protocol.CampaignCommand
	if len(args) == 0 || json.Unmarshal([]byte(args[0]), &command) != nil {
		return 0, errors.New("this is a part of repair; type `repair campaign --help`")
	}
	if command.Name == "work" {
		return 0, Work(ctx, command)
	}
	progress := terminal.NewProgress(os.Stderr)
	record, err := Run(ctx, command, args[1:], progress.Say)
	if progress.Close(); err != nil {
		return 0, err
	}
	if command.JSON {
		data, _ := plain.JSON(record) // It holds only text and numbers.
		os.Stdout.Write(data)
	} else {
		for _, p := range record.Projects {
			fmt.Printf("%-10s %7d  %s  %.12s\n", p.State, p.Bugs, p.Name, plain.Line(p.Commit))
		}
	}
	status, message := conclude(record, command.Out, ctx.Err() != nil)
	fmt.Fprintln(os.Stderr, plain.Text(message))
	return status, nil
}

func conclude(record *protocol.Campaign, out string, interrupted bool) (status int, message string) {
	states := map[protocol.ProjectState]int{}
	for _, p := range record.Projects {
		states[p.State]++
	}
	held := fmt.Sprintf("%s in %s", plain.Count(record.Bugs, "bug"), filepath.Join(out, "corpus"))
	reasons := filepath.Join(out, recordFile) + " has the reasons."
	switch left, failed := states[protocol.ProjectLeftOut], states[protocol.ProjectFailed]; {
	case left == len(record.Projects):
		return 2, "Every project was left out. " + reasons
	case states[protocol.ProjectUnfinished] > 0 && interrupted:
		return 1, "The campaign was stopped with " + held + ". The same command goes on from there."
	case failed > 0:
		return 1, fmt.Sprintf("The campaign has %s, and could not finish %s. %s The same command tries again.", held, plain.Count(failed, "project"), reasons)
	case states[protocol.ProjectUnfinished] > 0:
		return 0, "The budget ran out with " + held + ". The same command goes on from there."
	case left > 0:
		return 0, fmt.Sprintf("The campaign has %s, and left out %s. %s", held, plain.Count(left, "project"), reasons)
	}
	return 0, "The campaign has " + held + "."
}
