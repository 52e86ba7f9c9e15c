package cli

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

func corpusCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "corpus", Short: "Use the bugs that break has made", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	command.AddCommand(
		onCorpus("list CORPUS", "List the bugs", cobra.ExactArgs(1), listBugs),
		onCorpus("show CORPUS ID", "Show a bug's diff and failing tests", cobra.ExactArgs(2), showBug),
		checkoutCommand(), verifyCommand(), exportCommand(),
	)
	return command
}

func onCorpus(use, short string, arity cobra.PositionalArgs, run func(*cobra.Command, *corpus.Corpus, []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: arity, RunE: func(c *cobra.Command, args []string) error {
		opened, err := corpus.Open(args[0])
		if err != nil {
			return err
		}
		return run(c, opened, args[1:])
	}}
}

func describeTrial(bug *protocol.Trial) string {
	return fmt.Sprintf("%s  %-24s %4d failing  %s:%d", bug.ID, bug.Breaker+"/"+bug.Rule, len(bug.FailingTests), bug.File, bug.Line)
}

func listBugs(_ *cobra.Command, c *corpus.Corpus, _ []string) error {
	for _, bug := range c.Bugs {
		fmt.Println(plain.Text(describeTrial(&bug)))
	}
	return nil
}

func showBug(_ *cobra.Command, c *corpus.Corpus, args []string) error {
	bug, err := c.Bug(args[0])
	if err != nil {
		return err
	}
	fmt.Println(plain.Text(describeTrial(bug) + "\n\n" + bug.Patch))
	for _, test := range bug.FailingTests {
		fmt.Println(plain.Text(test.Name + ": " + test.Failure))
	}
	return nil
}

func checkoutCommand() *cobra.Command {
	var fixed bool
	command := onCorpus("checkout CORPUS ID [DIR]", "Write the project with a bug in it into a new folder, by default ID", cobra.RangeArgs(2, 3),
		func(_ *cobra.Command, c *corpus.Corpus, args []string) error {
			bug, err := c.Bug(args[0])
			if err != nil {
				return err
			}
			if fixed {
				bug = nil
			}
			return c.Checkout(args[len(args)-1], bug)
		})
	command.Flags().BoolVar(&fixed, "fixed", false, "Leave the bug out")
	return command
}

func exportCommand() *cobra.Command {
	var coverage bool
	command := onCorpus("export CORPUS", "Print one JSON object a bug", cobra.ExactArgs(1), func(_ *cobra.Command, c *corpus.Corpus, _ []string) error {
		out, export := bufio.NewWriter(os.Stdout), c.Export
		if coverage {
			export = c.ExportCoverage
		}
		return errors.Join(export(out), out.Flush())
	})
	command.Flags().BoolVar(&coverage, "coverage", false, "Instead, print one object a test, with the lines that it runs in the green project")
	return command
}

func verifyCommand() *cobra.Command {
	var count uint
	var seed uint64
	command := onCorpus("verify CORPUS", "Have the project's own build show that it passes and that each bug's tests fail", cobra.ExactArgs(1),
		func(cmd *cobra.Command, c *corpus.Corpus, _ []string) error {
			bugs := []*protocol.Trial{nil}
			for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(c.Bugs)) {
				if count == 0 || len(bugs) <= int(count) {
					bugs = append(bugs, &c.Bugs[i])
				}
			}
			return verifyBugs(cmd, c, bugs)
		})
	command.Flags().UintVar(&count, "count", 0, "Verify only this many bugs, drawn at random (default: all)")
	command.Flags().Uint64Var(&seed, "seed", 1, "Random seed")
	return command
}

// verifyBugs takes nil for the green project.
func verifyBugs(cmd *cobra.Command, c *corpus.Corpus, bugs []*protocol.Trial) error {
	if c.Critic != "tests" {
		return fmt.Errorf("the corpus was made with the critic %s, so it names no failing tests; make one with the critic tests", c.Critic)
	}
	wrong := 0
	for _, bug := range bugs {
		difference, err := c.Verify(cmd.Context(), bug)
		switch {
		case err != nil:
			return err
		case bug == nil && difference != "":
			return fmt.Errorf("with no bug in it, %s\nThe corpus was made with the JDKs %v; try one of those", plain.Text(difference), c.Project.JDKs)
		case bug == nil:
		case difference != "":
			wrong++
			fmt.Println(plain.Text(bug.ID + " differs: " + difference))
		default:
			fmt.Println(plain.Text(bug.ID + " fails as recorded"))
		}
	}
	if fmt.Printf("%d of %d bugs fail as recorded.\n", len(bugs)-1-wrong, len(bugs)-1); wrong > 0 {
		return exitStatus(1)
	}
	return nil
}
