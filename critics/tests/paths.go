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

// Paths follows so many tests, and takes about so long at most.
const pathTests, pathTime = 60, 300 * time.Millisecond

// Paths returns the lines of one file that some of the passing tests which reach
// a candidate run with it, by their indexes. The load is the candidate's alone.
func (c *Critic) Paths(ctx context.Context, station *suite.Station, trial Trial, file string) (map[int][]byte, error) {
	var chosen []*suite.Test
	covering, spent := trial.Plan.Covering, time.Duration(0)
	for i := 0; i < len(covering); i += len(covering)/pathTests + 1 {
		if cost := time.Duration(covering[i].Micros) * time.Microsecond; spent+cost < pathTime {
			chosen, spent = append(chosen, covering[i]), spent+cost
		}
	}
	runner, paths := station.Warm(&protocol.Load{Classes: trial.Load.Classes, Coverage: true}), map[int][]byte{}
	for class := range lists.Runs(chosen, classOf) {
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
