package tests

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// A test's budget is a multiple of its own steps, and no less than a floor,
// since a test that fails early says little about a right run's length. Each
// further attempt multiplies it.
const (
	stepFactor = 20
	stepFloor  = 100_000
	stepGrowth = 40
	// Attempts is how many budgets there are.
	Attempts = 3
)

// Trial is a candidate in a loaded batch.
type Trial struct {
	Load          *protocol.Load
	Site, Variant int
	Plan          *Plan
	// Attempt, from 0, chooses the budget. A candidate that timed out may pass with the next.
	Attempt int
	// Thrifty lets an attempt raise only the floor of the budget, and not a long test's multiple.
	Thrifty bool
}

// Result is a warm judgement.
type Result struct {
	critics.Judgement
	// Progress is set when the candidate passed at least one failing test.
	Progress bool
	// Doubtful is set on a rejection that rests on the clock, the heap's size or the JVM's death.
	Doubtful bool
}

// outcome is how a run of groups ended. Its zero value is a pass.
type outcome struct {
	// group is the one that did not pass, and index its place in the run.
	group *group
	index int
	// test is nil if none failed, but one was skipped or is gone.
	test *protocol.TestResult
}

// Judge runs a candidate on a station.
func (c *Critic) Judge(ctx context.Context, station *suite.Station, trial Trial) (Result, error) {
	o, bystander, err := c.runFailing(ctx, station, trial)
	if err != nil || o.group != nil && !bystander {
		return Result{c.rejection(o, protocol.StillFails), o.index > 0, o.doubtful()}, err
	} else if bystander {
		return Result{c.rejection(o, protocol.BreaksOthers), true, o.doubtful()}, nil
	}
	return c.JudgeOthers(ctx, station, trial)
}

// maxOtherTargets bounds the failing tests that PassesAny tries.
const maxOtherTargets = 3

// PassesAny reports whether a candidate that failed the first of several failing tests passes one of the last.
func (c *Critic) PassesAny(ctx context.Context, station *suite.Station, trial Trial) (bool, error) {
	groups := c.order(&trial.Plan.failing)[1:]
	for _, g := range groups[max(0, len(groups)-maxOtherTargets):] {
		if o, err := c.run(ctx, station, trial, []*group{g}); err != nil || o.group == nil {
			return err == nil, err
		}
	}
	return false, nil
}

// JudgeOthers runs only the passing tests that reach a candidate.
func (c *Critic) JudgeOthers(ctx context.Context, station *suite.Station, trial Trial) (_ Result, err error) {
	var o outcome
	for {
		o, err = c.run(ctx, station, trial, c.order(&trial.Plan.killers, &trial.Plan.classes))
		if err != nil || o.group == nil {
			return Result{Judgement: critics.Judgement{Verdict: protocol.Passes}, Progress: true}, err
		}
		news, err := c.control(ctx, station, trial, o.group)
		if err == nil && !news {
			news, err = c.wavers(ctx, station, trial, o)
		}
		if err != nil {
			return Result{}, err
		} else if !news {
			break
		}
	}
	if killer := o.killer(); killer != nil {
		c.Learn(trial.Plan, killer)
	}
	return Result{c.rejection(o, protocol.BreaksOthers), true, o.doubtful()}, nil
}

// runFailing runs the targets. Some need their class's passing tests to run with
// them, and bystander says that only such a test has failed.
func (c *Critic) runFailing(ctx context.Context, station *suite.Station, trial Trial) (o outcome, bystander bool, err error) {
	var broken outcome
	for groups := c.order(&trial.Plan.failing); ; groups = groups[o.index+1:] {
		if o, err = c.run(ctx, station, trial, groups); err != nil || o.group == nil {
			return broken, broken.group != nil, err
		}
		if killer := o.killer(); killer == nil || killer.Status.Fails() || o.test.Status != protocol.Failed {
			return o, false, nil
		}
		failed, err := trace(ctx, station, trial, o.group)
		for _, f := range failed {
			if test := (outcome{group: o.group, test: f.TestResult}).killer(); test == nil || test.Status.Fails() {
				o.test = f.TestResult
				return o, false, err
			}
		}
		if broken = o; err != nil {
			return o, false, err
		}
	}
}

func (o outcome) doubtful() bool {
	return o.test != nil && (o.test.Status == protocol.Hung || o.test.Status == protocol.Crashed ||
		o.test.Failure != nil && o.test.Failure.Type == "java.lang.OutOfMemoryError")
}

func (o outcome) killer() *suite.Test {
	for _, test := range o.group.tests {
		if o.test != nil && test.ID == o.test.ID {
			return test
		}
	}
	return nil
}

func (c *Critic) rejection(o outcome, verdict protocol.Verdict) critics.Judgement {
	if o.group == nil {
		return critics.Judgement{}
	}
	c.mu.Lock()
	o.group.kills++
	c.mu.Unlock()
	if o.test == nil {
		return critics.Judgement{Verdict: verdict, Test: o.group.tests[0].Class.Class, Detail: "a test was skipped"}
	}
	if o.test.Status.Endless() {
		verdict = protocol.TimedOut
	}
	return critics.Judgement{Verdict: verdict, Test: o.test.Name, Detail: o.test.Failure.String()}
}

// control runs passing tests with no candidate the first time that they reject
// one. It reports whether it learned that the rejection may not be deserved.
func (c *Critic) control(ctx context.Context, station *suite.Station, trial Trial, g *group) (news bool, err error) {
	c.mu.Lock()
	known := g.trust
	c.mu.Unlock()
	if known != unchecked {
		return known == untrusted, nil
	}
	o, err := c.run(ctx, station, trial.off(), []*group{g})
	c.mu.Lock()
	defer c.mu.Unlock()
	if g.trust = trusted; o.group != nil {
		g.trust = untrusted
	}
	return g.trust == untrusted, err
}

// The first sureKills rejections by the same tests are each repeated killRepeats times.
const sureKills, killRepeats = 4, 3

// wavers repeats a rejection, and distrusts the tests if it does not come again.
func (c *Critic) wavers(ctx context.Context, station *suite.Station, trial Trial, o outcome) (bool, error) {
	c.mu.Lock()
	sure := o.group.kills >= sureKills
	c.mu.Unlock()
	if sure || o.test == nil || o.test.Status != protocol.Failed {
		return false, nil
	}
	for range killRepeats {
		if again, err := c.run(ctx, station, trial, []*group{o.group}); err != nil {
			return false, err
		} else if again.group == nil {
			c.mu.Lock()
			o.group.trust = untrusted
			c.mu.Unlock()
			return true, nil
		}
	}
	return false, nil
}

var unpatched = &protocol.Load{}

// off returns the trial with no candidate selected.
func (t Trial) off() Trial {
	if t.Site == 0 {
		t.Load = unpatched // This candidate has no switch to turn off.
	}
	t.Site = 0
	return t
}

// run sends each execution's groups to its tester, and stops at the first that does not pass.
func (c *Critic) run(ctx context.Context, station *suite.Station, trial Trial, groups []*group) (outcome, error) {
	done := 0
	for same := range lists.Runs(groups, (*group).execution) {
		o, err := runOn(ctx, station, trial, same)
		if err == nil && poisoned(o.test) {
			station.Recycle(same[0].execution())
			o, err = runOn(ctx, station, trial, same)
		}
		if err != nil || o.group != nil {
			o.index += done
			return o, err
		}
		done += len(same)
	}
	return outcome{}, nil
}

func (g *group) execution() *suite.Execution { return g.tests[0].Class.Execution }

// poisoned reports whether an earlier candidate may have broken the JVM, by
// overflowing the stack or the heap while a library's class was initialized.
func poisoned(test *protocol.TestResult) bool {
	return test != nil && test.Failure != nil && strings.HasPrefix(test.Failure.Message, "Could not initialize class")
}

func runOn(ctx context.Context, station *suite.Station, trial Trial, groups []*group) (outcome, error) {
	run := protocol.Run{Site: trial.Site, Variant: trial.Variant}
	wait := time.Second
	for _, g := range groups {
		unit := g.unit(trial)
		run.Units = append(run.Units, unit)
		wait += g.patience(unit)
	}
	wait <<= trial.Attempt
	patience := func(*protocol.TestResult) time.Duration { return wait }
	result, err := station.Warm(trial.Load)(ctx, groups[0].execution(), run, patience)
	if death, died := errors.AsType[*jvm.Death](err); died && death.Killed() {
		result, err = station.Warm(trial.Load)(ctx, groups[0].execution(), run, patience)
	}
	if death, died := errors.AsType[*jvm.Death](err); died {
		return outcome{group: groups[0], test: suite.Died(death, protocol.TestResult{Name: groups[0].tests[0].Name})}, nil
	}
	if err != nil || result.Passed == len(groups) {
		return outcome{}, err
	}
	return outcome{groups[result.Passed], result.Passed, result.Failure}, nil
}

// patience is for a candidate that blocks, or loops inside a library. Steps stop other loops.
func (g *group) patience(unit protocol.Unit) time.Duration {
	return 5*time.Duration(g.micros()+g.setUpMicros)*time.Microsecond + 20*time.Duration(unit.Steps)
}

func (g *group) unit(trial Trial) protocol.Unit {
	unit := g.tests[0].Class.Unit
	for _, test := range g.tests {
		unit.IDs = append(unit.IDs, test.ID)
	}
	own := stepFactor * g.steps
	if unit.Steps = stepFloor; !trial.Thrifty {
		unit.Steps = max(stepFloor, own)
	}
	for range trial.Attempt {
		unit.Steps = min(unit.Steps*stepGrowth, suite.HangSteps)
	}
	unit.Steps = max(unit.Steps, own)
	return unit
}
