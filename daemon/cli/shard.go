package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/daemon/terminal"
	"github.com/repaird/repaird/internal/builds"
	"github.com/repaird/repaird/protocol"
)

// shardCommand is a break job for a campaign's worker, which reads why it failed from standard output.
func shardCommand() *cobra.Command {
	return &cobra.Command{Use: "shard REQUEST", Hidden: true, Args: cobra.ExactArgs(1), RunE: func(c *cobra.Command, args []string) error {
		var request protocol.Request
		if err := json.Unmarshal([]byte(args[0]), &request); err != nil {
			return err
		}
		if err := breakShard(untilInputEnds(c.Context()), request); err != nil {
			fmt.Println(err)
			return exitStatus(2)
		}
		return nil
	}}
}

func breakShard(ctx context.Context, request protocol.Request) error {
	// A build above the checkout is not the project's.
	if _, found := builds.In(request.Dir); !found {
		return errors.New("there is no pom.xml or Gradle build file at the root of its repository")
	}
	progress := terminal.NewProgress(os.Stderr)
	defer progress.Close()
	request.Env = os.Environ()
	if err := job.Describe(ctx, &request, request.Dir, "", progress); err != nil {
		return err
	}
	engine := &job.Engine{Log: hclog.NewNullLogger()}
	defer engine.Close()
	report, _, err := engine.Run(ctx, request, progress.Say)
	if other, differs := errors.AsType[*corpus.OtherKeyError](err); differs {
		return fmt.Errorf("the project is not as on the worker that began it: %s", difference(other.Given, other.Held))
	}
	if err == nil && report.Outcome != protocol.Generated {
		return errors.New(report.Message)
	}
	return err
}

func difference(here, there protocol.Provenance) string {
	if !slices.Equal(here.JDKs, there.JDKs) {
		return fmt.Sprintf("it has the JDKs %v, and had %v; give all workers the same", here.JDKs, there.JDKs)
	}
	for _, jar := range slices.Concat(slices.Sorted(maps.Keys(here.Dependencies)), slices.Sorted(maps.Keys(there.Dependencies))) {
		if here.Dependencies[jar] != there.Dependencies[jar] {
			return fmt.Sprintf("its dependency %s differs; take a commit with no snapshots or ranges of versions", jar)
		}
	}
	return "its files differ after the build; take a commit whose build writes no time or path into its sources"
}
