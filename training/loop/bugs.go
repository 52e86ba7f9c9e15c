package loop

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/training"
	"github.com/repaird/repaird/training/pairs"
)

// collectBugs makes samples for the fixer. Those of round 0 are mechanical: they
// train the breaker too, and a tenth of them judge every model of the loop.
func (l *loop) collectBugs(ctx context.Context, round int) error {
	for i, b := range l.greens {
		out := l.path(round, "bugs-", i)
		h, err := l.gather(ctx, b, out, round == 0, func() ([]pairs.Pair, int, error) { return l.breakBuild(ctx, b, round, out) })
		if err != nil {
			return err
		}
		l.report.last().Bugs.add(h.tally)
		l.Restores, l.Held = with(l.Restores, h.Learn), with(l.Held, h.Held)
		if round == 0 {
			l.Breaks = with(l.Breaks, h.Learn)
		}
	}
	if len(l.Held) == 0 {
		return errors.New("no project gave ten bugs to start from; name a green Maven build with --project")
	}
	return nil
}

func (l *loop) breakBuild(ctx context.Context, b *build, round int, out string) (kept []pairs.Pair, tried int, err error) {
	fmt.Fprintf(l.Log, "Round %d: breaking %s\n", round, b.dir)
	options := map[string]string{
		"out": out, "critic": l.Critic, "count": strconv.Itoa(l.Count), "seed": fmt.Sprint(l.Seed%1000*1000 + uint64(round)),
		"breakers": "neural", "beam": strconv.Itoa(bugsPerStatement),
	}
	if round == 0 {
		options["breakers"] = "mechanical"
	}
	request, err := l.request(ctx, "break", b.dir, options)
	if err != nil {
		return nil, 0, err
	}
	report, _, err := l.engine.Run(ctx, request, func(string) {})
	if err != nil {
		return nil, 0, err
	} else if report.Outcome != protocol.Generated {
		return nil, 0, errors.New(report.Message)
	}
	c, err := corpus.Open(out)
	if err != nil {
		return nil, 0, err
	}
	for _, n := range c.Discards {
		tried += n
	}
	kept, err = training.PairsOf(c)
	return kept, tried + len(kept), err
}
