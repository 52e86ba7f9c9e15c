package validation

import (
	"cmp"
	"context"
	"strings"

	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

// judgeFresh runs the whole suite on the exact patch, as fix does to confirm one.
func (r *Run) judgeFresh(ctx context.Context, station *suite.Station, c *candidate) error {
	contained := c.change != nil && compiler.Contained(c.change)
	output, err := r.compile(ctx, station, c, contained)
	if err != nil {
		return r.unlessUnproven(c, err)
	}
	if output.Error != "" {
		r.settle(c.index, protocol.ByFreshJVM, protocol.DoesNotCompile, output.Error)
		return nil
	}
	defer r.timed("confirm")()
	trial := confirm.Trial{Output: output, Plan: r.plans.everything, EditsTests: c.editsTests, Once: r.Mode == Fresh}
	if contained {
		trial.Plan = r.plans.plan(c.change)
	}
	result, err := r.Confirmer.Judge(ctx, station, trial)
	if err == nil && result.Verdict == protocol.BreaksOthers && result.Failures[0].Status == protocol.Failed && r.Mode != Fresh {
		// A test that watches the clock can fail once on a busy machine.
		var again confirm.Result
		if again, err = r.Confirmer.Judge(ctx, station, trial); again.Verdict == protocol.Passes {
			result.Verdict = protocol.Unstable
		}
	}
	if err == nil && result.Verdict == protocol.Passes && len(result.Remaining) > 0 {
		result.Verdict, result.Failures = protocol.StillFails, result.Remaining
	}
	if err == nil && result.Verdict == protocol.Passes && r.Mode != Fresh {
		var steady bool
		if steady, err = r.steady(ctx, station, trial, contained); !steady {
			result.Verdict = protocol.Unstable
		}
	}
	if err != nil {
		return r.unlessUnproven(c, err)
	}
	r.record(c, result)
	return nil
}

func (r *Run) compile(ctx context.Context, station *suite.Station, c *candidate, contained bool) (*compiler.Output, error) {
	defer r.timed("compile")()
	if contained {
		return r.Compiler.Exact(ctx, c.change)
	}
	output, err := r.Compiler.Rebuild(ctx, station.Sandbox, c.files)
	return output, cmp.Or(err, station.Reset())
}

// steady rules out that the failing tests have passed by luck.
func (r *Run) steady(ctx context.Context, station *suite.Station, trial confirm.Trial, contained bool) (bool, error) {
	if len(trial.Plan.Targets) == 0 {
		return true, nil
	}
	if contained {
		if steady, err := r.tests.Steady(ctx, station, tests.Trial{Load: trial.Output.Load(), Plan: trial.Plan, Attempt: tests.Attempts - 1}); steady || err != nil {
			return steady, err
		}
	}
	// A warm JVM cannot hold the patch, or may itself be at fault.
	return r.Confirmer.Repeat(ctx, station, trial)
}

func (r *Run) record(c *candidate, result confirm.Result) {
	r.flag(c.index, protocol.DisablesTests, result.Disabled > 0)
	r.flag(c.index, protocol.RemovesTests, result.Removed > 0)
	var failing []protocol.FailingTest
	for _, test := range result.Failures {
		failing = append(failing, protocol.FailingTest{Name: test.Name, Failure: confirm.Describe(test)})
	}
	verdict, detail := result.Verdict, ""
	switch {
	case verdict == protocol.Unstable:
		detail = "it passes only at times"
	case len(failing) > 0 && result.Failures[0].Status.Endless():
		verdict = protocol.TimedOut
	case verdict == protocol.Passes && result.Passed == 0:
		verdict, detail = protocol.NotJudged, "the patched project runs no test"
	}
	r.settle(c.index, protocol.ByFreshJVM, verdict, detail, failing...)
}

// needsBuild opens the reason why a patch goes to the real build.
const needsBuild = "only the real build can judge it, since "

func (r *Run) judgeBuilt(ctx context.Context, _ *suite.Station, c *candidate) error {
	defer r.timed("build")()
	why := needsBuild + cmp.Or(c.foreign, strings.TrimPrefix(r.verdicts[c.index].Detail, needsBuild))
	result, err := r.Builder.Judge(ctx, c.files, c.editsTests)
	if err != nil {
		return err
	}
	r.flag(c.index, protocol.DisablesTests, result.Disabled > 0)
	r.flag(c.index, protocol.RemovesTests, result.Removed > 0)
	if result.Verdict == protocol.NotJudged {
		r.settle(c.index, "", result.Verdict, why+"; but "+result.Detail)
		return nil
	}
	r.settle(c.index, protocol.ByBuild, result.Verdict, result.Detail, result.Failing...)
	return nil
}
