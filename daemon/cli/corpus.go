package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

func corpusCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "corpus", Short: "Use the bugs that break or a campaign has made", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	command.AddCommand(
		&cobra.Command{Use: "list CORPUS", Short: "List the bugs", Args: cobra.ExactArgs(1), RunE: listBugs},
		&cobra.Command{Use: "show CORPUS ID", Short: "Show a bug's diff and failing tests", Args: cobra.ExactArgs(2), RunE: showBug},
		checkoutCommand(), verifyCommand(), exportCommand(),
	)
	return command
}

func describeTrial(c *corpus.Corpus, bug *protocol.Trial) string {
	return fmt.Sprintf("%s  %-24s %4d failing  %s:%d", c.Label(bug), bug.Breaker+"/"+bug.Rule, len(bug.FailingTests), bug.File, bug.Line)
}

func listBugs(_ *cobra.Command, args []string) error {
	return corpus.Each(args[0], func(c *corpus.Corpus) error {
		for _, bug := range c.Bugs {
			fmt.Println(plain.Text(describeTrial(c, &bug)))
		}
		return nil
	})
}

func showBug(_ *cobra.Command, args []string) error {
	c, bug, err := corpus.FindBug(args[0], args[1])
	if err != nil {
		return err
	}
	fmt.Println(plain.Text(describeTrial(c, bug) + "\n\n" + bug.Patch))
	for _, test := range bug.FailingTests {
		fmt.Println(plain.Text(test.Name + ": " + test.Failure))
	}
	return nil
}

func checkoutCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "checkout CORPUS ID [DIR]", Short: "Write the project with a bug in it into a new folder, by default ID", Args: cobra.RangeArgs(2, 3),
	}
	fixed := command.Flags().Bool("fixed", false, "Leave the bug out")
	command.RunE = func(_ *cobra.Command, args []string) error {
		c, bug, err := corpus.FindBug(args[0], args[1])
		if err != nil {
			return err
		}
		if *fixed {
			bug = nil
		}
		return c.Checkout(args[len(args)-1], bug)
	}
	return command
}

func exportCommand() *cobra.Command {
	command := &cobra.Command{Use: "export CORPUS", Short: "Print one JSON object a bug", Args: cobra.ExactArgs(1)}
	coverage := command.Flags().Bool("coverage", false, "Instead, print one object a test, with the lines that it runs in the green project")
	command.RunE = func(_ *cobra.Command, args []string) error {
		out, export := bufio.NewWriter(os.Stdout), (*corpus.Corpus).Export
		if *coverage {
			export = (*corpus.Corpus).ExportCoverage
		}
		return errors.Join(corpus.Each(args[0], func(c *corpus.Corpus) error { return export(c, out) }), out.Flush())
	}
	return command
}
