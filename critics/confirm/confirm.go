// Package confirm is the critic that decides: it runs the exact patch on the
// whole suite, in a fresh JVM with nothing of ours in the project's classes.
package confirm

import (
	"context"
	"sync"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

// Critic confirms for one job. Goroutines may share it.
type Critic struct {
	Rig      *suite.Rig
	Baseline *suite.Baseline
	Compiler *compiler.Critic

	mu sync.Mutex
	// unpatched is how the whole suite ends when it runs as confirmation does.
	// It is found only once a patch seems to break something.
	unpatched suite.Results
	// flaky has the name of each test that has been probed and is, and "" for the others.
	flaky map[suite.Key]string
	// surveying is held by survey, and guards surveyed.
	surveying sync.Mutex
	surveyed  bool
}

// Result is a confirmation's judgement.
type Result struct {
	critics.Judgement
	// Killer is the baseline's test that rejected the patch, if it is one.
	Killer *suite.Test
	// Failures are the tests behind the verdict, with the one that decided first.
	Failures []*protocol.TestResult
	// Disabled and Removed count the tests that ran before, and that a patch to the tests skips or has lost.
	Disabled, Removed int
	// Passed counts the tests that passed.
	Passed int
	// Remaining are the tests that fail with the patch as they do without it.
	Remaining []*protocol.TestResult
	// CoveringPassed is set once the classes with tests that reach the edit have
	// passed. It is also meaningful with an error.
	CoveringPassed bool
}

// Confirm judges a change that must turn the plan's targets green and leave
// every passing test passing.
func (c *Critic) Confirm(ctx context.Context, station *suite.Station, change *critics.Change, plan *tests.Plan) (Result, error) {
	output, err := c.Compiler.Exact(ctx, change)
	if err != nil {
		return Result{}, err
	}
	if output.Error != "" {
		return Result{Judgement: critics.Judgement{Verdict: protocol.DoesNotCompile, Detail: output.Error}}, nil
	}
	return c.Judge(ctx, station, Trial{Output: output, Plan: plan})
}

// Trial is a patch that has compiled.
type Trial struct {
	Output *compiler.Output
	Plan   *tests.Plan
	// EditsTests lets it add tests, and drop or skip those that pass.
	EditsTests bool
	// Once believes a rejection by a test that reaches the change, without asking whether that is flaky.
	Once bool
}

// Judge is Confirm for any patch.
func (c *Critic) Judge(ctx context.Context, station *suite.Station, trial Trial) (Result, error) {
	for {
		a := &attempt{Trial: &trial, unpatched: c.known(), flaky: c.isFlaky, open: trial.Plan.Targets}
		if err := c.run(ctx, station, a); err != nil || a.Verdict != protocol.BreaksOthers || trial.Once && !a.byStranger() {
			return a.Result, err
		}
		if excused, err := c.excuse(ctx, station, a); err != nil {
			return Result{}, err
		} else if !excused {
			return a.Result, nil
		}
	}
}

// excuse reports whether it has learned that the test which rejected a patch can fail without it too.
func (c *Critic) excuse(ctx context.Context, station *suite.Station, a *attempt) (bool, error) {
	if a.byStranger() {
		if err := c.survey(ctx, station); err != nil {
			return false, err
		}
	}
	if flaky, err := c.probe(ctx, station, a.decidedBy); err != nil || flaky || a.unpatched != nil {
		return flaky, err
	}
	// It may also fail only when the suite runs in one JVM.
	if c.known() == nil {
		if _, err := c.findUnpatched(ctx, station); err != nil {
			return false, err
		}
	}
	before := c.known()[a.decidedBy]
	return before == nil || before.Status != protocol.Passed, nil
}

func (c *Critic) known() suite.Results {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.unpatched
}

func (c *Critic) findUnpatched(ctx context.Context, station *suite.Station) (suite.Results, error) {
	unpatched, err := c.Rig.RunAll(ctx, station, suite.Plain, c.Baseline)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unpatched = unpatched
	return unpatched, err
}
