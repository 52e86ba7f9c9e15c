package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/daemon/race"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

func raceCommand() *cobra.Command {
	command := &cobra.Command{Use: "race [DIR]", Short: "Time repaird against Maven, PIT, flacoco and PraPR", Args: cobra.MaximumNArgs(1)}
	given := addOptions(command)
	command.RunE = func(c *cobra.Command, args []string) error {
		request, settings, err := newRequest("race", given())
		if err != nil {
			return err
		}
		report, err := race.Run(c.Context(), request, settings, append(args, ".")[0], func(line string) { fmt.Fprintln(os.Stderr, plain.Line(line)) })
		if report == nil || len(report.Rows) == 0 {
			return err
		}
		if settings.Flag("json") {
			err = cmp.Or(err, printJSON(report))
		} else {
			fmt.Print(race.Table(report))
		}
		if err == nil && slices.ContainsFunc(report.Rows, func(r protocol.RaceRow) bool { return r.Ours.Problem != "" }) {
			return exitStatus(2)
		}
		return err
	}
	return command
}
