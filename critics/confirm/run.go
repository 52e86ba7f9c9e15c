package confirm

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// attempt is one run of the suite with a patch.
type attempt struct {
	Result
	*Trial
	// unpatched is nil until it has been found.
	unpatched suite.Results
	flaky     func(suite.Key) bool
	decidedBy suite.Key
	// open are the targets whose classes have yet to run.
	open []*suite.Test
	// targetsOnly ends the run with the last of those.
	targetsOnly bool
}

// run stops at the first class in which the patch fails, but not before the targets have run.
func (c *Critic) run(ctx context.Context, station *suite.Station, a *attempt) (err error) {
	run, finish := station.Fresh(suite.Plain)
	defer func() { err = cmp.Or(err, finish()) }()
	if err := a.Output.Install(station.Sandbox); err != nil {
		return err
	}
	classes, covering := c.order(a.Plan)
	if a.EditsTests {
		if classes, err = c.rediscover(station, a, classes); err != nil {
			return err
		}
		covering = len(classes)
	}
	for i, class := range classes {
		results, err := c.trace(ctx, run, class, a)
		if err != nil {
			return err
		}
		if a.read(class, c.Baseline.Of(class), results); a.Verdict == protocol.StillFails || (a.Verdict != "" || a.targetsOnly) && len(a.open) == 0 {
			return nil
		}
		a.CoveringPassed = a.Verdict == "" && i+1 >= covering
	}
	a.Verdict = cmp.Or(a.Verdict, protocol.Passes)
	return nil
}

// rediscover returns the classes that the patched project runs, and reads the others as gone.
func (c *Critic) rediscover(station *suite.Station, a *attempt, before []*suite.Class) ([]*suite.Class, error) {
	now, err := c.Rig.ClassesIn(station)
	kept, gone := lists.Partition(before, func(class *suite.Class) bool { return slices.Contains(now, class) })
	for _, class := range gone {
		a.read(class, c.Baseline.Of(class), nil)
	}
	return append(kept, lists.Where(now, func(class *suite.Class) bool { return !slices.Contains(kept, class) })...), err
}

var errHung = errors.New("a test has hung")

// trace leaves a class at the first hang that counts against the patch, since each costs the
// whole timeout. The targets that had not run by then run alone, and the rest have no result.
func (c *Critic) trace(ctx context.Context, run suite.Runner, class *suite.Class, a *attempt) ([]*protocol.TestResult, error) {
	hung, targets := false, a.Plan.Targets
	results, err := c.Rig.TraceClass(ctx, func(ctx context.Context, e *suite.Execution, r protocol.Run, p suite.Patience) (*protocol.RunResult, error) {
		if hung {
			return nil, errHung
		}
		running := suite.Key{Class: class}
		result, err := run(ctx, e, r, func(event *protocol.TestResult) time.Duration {
			if event != nil {
				running.ID = event.ID
			}
			return p(event)
		})
		death, died := errors.AsType[*jvm.Death](err)
		hung = died && death.TimedOut && !a.excused(running)
		return result, err
	}, class, c.Baseline, targets)
	if !errors.Is(err, errHung) {
		return results, err
	}
	for _, test := range lists.Where(targets, func(t *suite.Test) bool { return t.Class == class }) {
		if !slices.ContainsFunc(results, func(r *protocol.TestResult) bool { return r.ID == test.ID }) {
			alone, err := c.Rig.Trace(ctx, run, class, test.Unit())
			if results = append(results, alone...); err != nil {
				return nil, err
			}
		}
		if slices.ContainsFunc(results, func(r *protocol.TestResult) bool { return r.ID == test.ID && r.Status.Fails() }) {
			break
		}
	}
	return results, nil
}

// excused reports whether a test is known to fail, at least at times, with no patch, and is no target.
func (a *attempt) excused(key suite.Key) bool {
	before := a.unpatched[key]
	return (a.flaky(key) || before != nil && before.Status.Fails()) &&
		!slices.ContainsFunc(a.Plan.Targets, func(t *suite.Test) bool { return t.Class == key.Class && t.ID == key.ID })
}

// order puts the targets' classes, and then the others that reach the edit, first within
// their execution, and the executions that have such classes first, since a deadline
// may cut the run short. It also returns how many classes it takes to have run them all.
func (c *Critic) order(plan *tests.Plan) (classes []*suite.Class, covering int) {
	reaches := map[*suite.Class]bool{}
	for _, test := range slices.Concat(plan.Targets, plan.Covering) {
		reaches[test.Class] = true
	}
	var first, last []*suite.Class
	for execution := range lists.Runs(c.Rig.Classes, func(class *suite.Class) *suite.Execution { return class.Execution }) {
		near, far := lists.Partition(execution, func(class *suite.Class) bool { return reaches[class] })
		if len(near) == 0 {
			last = append(last, far...)
			continue
		}
		covering = len(first) + len(near)
		failing, passing := lists.Partition(near, func(class *suite.Class) bool {
			return slices.ContainsFunc(plan.Targets, func(t *suite.Test) bool { return t.Class == class })
		})
		first = slices.Concat(first, failing, passing, far)
	}
	return append(first, last...), covering
}
