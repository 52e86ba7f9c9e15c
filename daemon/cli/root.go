// Package cli is the repair command: it reads arguments, hands the work to
// the daemon or another package, and prints.
package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/daemon/terminal"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

func commands() []*cobra.Command {
	return []*cobra.Command{
		jobCommand("fix", "Search for a patch that makes the failing tests pass"),
		jobCommand("locate", "Rank the lines that the failing tests make suspect"),
		jobCommand("validate", "Judge patches from any source: one verdict each"),
		jobCommand("break", "Put bugs into copies of a green project, to make a corpus"),
		corpusCommand(), campaignCommand(),
		benchCommand(), raceCommand(), setupCommand(), doctorCommand(), daemonCommand(), mineCommand(), trainCommand(), evalCommand(), pluginCommand(),
		chatCommand(),
	}
}

// exitStatus ends a command that has already said why it did not succeed.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := terminal.Interruptible()
	defer stop()
	userEnv()

	root := &cobra.Command{
		Use:           "repair",
		Short:         "Find and prove fixes for the failing tests of a Java build",
		Version:       protocol.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; `%s --help` lists the options", err, c.CommandPath())
	})
	root.AddCommand(commands()...)
	addHelp(root)

	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", plain.Text(err.Error()))
		return 2
	}
	return 0
}
