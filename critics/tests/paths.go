package tests

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// So many passing tests are followed, for about so long at most.
const pathTests, pathTime = 60, 300 * time.Millisecond

// Paths has the lines of one file that tests have run and passed, by the tests' indexes.
type Paths map[int][]byte

// UsualPaths is Paths with no candidate, for the plan's own file. The baseline's spectra
// cannot stand in, since they also credit a test with what ran before it to set it up.
func (c *Critic) UsualPaths(ctx context.Context, station *suite.Station, plan *Plan, file string) (_ Paths, err error) {
	plan.usualMu.Lock()
	defer plan.usualMu.Unlock()
	if plan.usual == nil {
		plan.usual, err = c.Paths(ctx, station, Trial{Load: unpatched, Plan: plan}, file)
	}
	return plan.usual, err
}

func sample(covering []*suite.Test) (chosen []*suite.Test) {
	var spent time.Duration
	for i := 0; i < len(covering); i += len(covering)/pathTests + 1 {
		if cost := time.Duration(covering[i].Micros) * time.Microsecond; spent+cost < pathTime {
			chosen, spent = append(chosen, covering[i]), spent+cost
		}
	}
	return chosen
}

// Paths follows some of the passing tests that reach a candidate. The trial's load is that candidate's alone.
func (c *Critic) Paths(ctx context.Context, station *suite.Station, trial Trial, file string) (Paths, error) {
	runner, paths := station.Warm(&protocol.Load{Classes: trial.Load.Classes, Coverage: true}), Paths{}
	for class := range lists.Runs(sample(trial.Plan.Covering), classOf) {
		c.mu.Lock()
		g := c.group(class)
		c.mu.Unlock()
		unit := g.unit(trial)
		_, err := runner(ctx, g.execution(), protocol.Run{Units: []protocol.Unit{unit}, Trace: true}, func(event *protocol.TestResult) time.Duration {
			if event != nil && event.Status == protocol.Passed && event.Coverage[file] != nil {
				if i := slices.IndexFunc(class, func(t *suite.Test) bool { return t.ID == event.ID }); i >= 0 {
					paths[class[i].Index] = event.Coverage[file]
				}
			}
			return time.Second + g.patience(unit)
		})
		if _, died := errors.AsType[*jvm.Death](err); err != nil && !died {
			return nil, err
		}
	}
	return paths, nil
}
