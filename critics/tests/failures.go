package tests

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/protocol"
)

// Failure is a test that a candidate turns red.
type Failure struct {
	*protocol.TestResult
	Class *suite.Class
}

// Failures runs all the passing tests that reach a candidate, where Judge stops
// at the first that fails. It gives up on one that does not end or that kills its JVM.
func (c *Critic) Failures(ctx context.Context, station *suite.Station, trial Trial) (failures []Failure, ends bool, err error) {
	for _, g := range trial.Plan.classes {
		for ; g != nil; g = g.fallback {
			failed, err := trace(ctx, station, trial, g)
			if err != nil {
				return nil, false, err
			}
			if len(failed) > 0 {
				if undeserved, err := c.control(ctx, station, trial, g); err != nil {
					return nil, false, err
				} else if undeserved {
					continue
				}
			}
			if slices.ContainsFunc(failed, func(f Failure) bool { return f.Status != protocol.Failed }) {
				return nil, false, nil
			}
			failures = append(failures, failed...)
			break
		}
	}
	return failures, true, nil
}

func trace(ctx context.Context, station *suite.Station, trial Trial, g *group) (failed []Failure, err error) {
	class, unit := g.tests[0].Class, g.unit(trial)
	run := protocol.Run{Units: []protocol.Unit{unit}, Site: trial.Site, Variant: trial.Variant, Trace: true}
	wait := (time.Second + g.patience(unit)) << trial.Attempt
	_, err = station.Warm(trial.Load)(ctx, class.Execution, run, func(event *protocol.TestResult) time.Duration {
		if event != nil && event.Status.Fails() {
			failed = append(failed, Failure{event, class})
		}
		return wait
	})
	if death, died := errors.AsType[*jvm.Death](err); died {
		return []Failure{{suite.Died(death, protocol.TestResult{}), class}}, nil
	}
	if slices.ContainsFunc(failed, func(f Failure) bool { return poisoned(f.TestResult) }) {
		station.Recycle(class.Execution)
	}
	return failed, err
}
