package cli

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

func verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "verify CORPUS", Short: "Have the project's own build show that it passes and that each bug's tests fail", Args: cobra.ExactArgs(1),
	}
	count := command.Flags().Uint("count", 0, "Verify only this many bugs, drawn at random (default: all)")
	seed := command.Flags().Uint64("seed", 1, "Random seed")
	command.RunE = func(c *cobra.Command, args []string) error {
		total := 0
		err := corpus.Each(args[0], func(c *corpus.Corpus) error {
			if total += len(c.Bugs); c.Critic != "tests" {
				return fmt.Errorf("the corpus was made with the critic %s, so it names no failing tests; make one with the critic tests", c.Critic)
			}
			return nil
		})
		if err != nil {
			return err
		}
		v := verification{ranks: rand.New(rand.NewPCG(*seed, 0)).Perm(total), count: total}
		if *count > 0 {
			v.count = int(min(*count, uint(total)))
		}
		if err := corpus.Each(args[0], func(project *corpus.Corpus) error { return v.project(c.Context(), project) }); err != nil {
			return err
		}
		if fmt.Printf("%d of %d bugs fail as recorded.\n", v.count-v.wrong, v.count); v.wrong > 0 {
			return exitStatus(1)
		}
		return nil
	}
	return command
}

type verification struct {
	// ranks has a number for each bug still to come. Those below count are verified.
	ranks        []int
	count, wrong int
}

func (v *verification) project(ctx context.Context, c *corpus.Corpus) error {
	var bugs []*protocol.Trial
	// A corpus that a run is still filling may have grown since it was counted.
	for i := 0; i < len(c.Bugs) && len(v.ranks) > 0; i, v.ranks = i+1, v.ranks[1:] {
		if v.ranks[0] < v.count {
			bugs = append(bugs, &c.Bugs[i])
		}
	}
	if len(bugs) == 0 {
		return nil
	}
	if difference, err := c.Verify(ctx, nil); err != nil {
		return err
	} else if difference != "" {
		return fmt.Errorf("in %s with no bug in it, %s\nThe corpus was made with the JDKs %v; try one of those", c.Project.Name, difference, c.Project.JDKs)
	}
	for _, bug := range bugs {
		switch difference, err := c.Verify(ctx, bug); {
		case err != nil:
			return err
		case difference != "":
			v.wrong++
			fmt.Println(plain.Text(c.Label(bug) + " differs: " + difference))
		default:
			fmt.Println(plain.Text(c.Label(bug) + " fails as recorded"))
		}
	}
	return nil
}
