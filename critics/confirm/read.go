package confirm

import (
	"cmp"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// read compares a class's results with what its tests did before.
func (a *attempt) read(class *suite.Class, before []*suite.Test, results []*protocol.TestResult) {
	a.open = lists.Where(a.open, func(t *suite.Test) bool { return t.Class != class })
	now, cutShort := map[string]*protocol.TestResult{}, false
	for _, result := range results {
		now[result.ID], cutShort = result, cutShort || result.Status == protocol.Hung || result.Container && result.Status.Fails()
	}
	for _, test := range before {
		result, ran := now[test.ID]
		delete(now, test.ID)
		target := slices.Contains(a.Plan.Targets, test)
		switch {
		case ran && result.Status == protocol.Passed:
			a.Passed++
		case test.Flaky || a.flaky(suite.Key{Class: class, ID: test.ID}):
		case target && !ran && test.Container && slices.ContainsFunc(results, func(r *protocol.TestResult) bool { return r.Status == protocol.Passed }):
			// Its set-up no longer fails, and the tests in it speak for themselves.
		case target:
			a.dropped(result, cutShort)
			a.reject(protocol.StillFails, class, test, cmp.Or(result, &protocol.TestResult{Name: test.Name}))
		case test.Status.Fails():
			a.Remaining = append(a.Remaining, cmp.Or(result, &test.TestResult))
		case test.Status == protocol.Passed && a.dropped(result, cutShort):
		case test.Status == protocol.Passed || ran && result.Status.Fails():
			a.broke(class, test, cmp.Or(result, &protocol.TestResult{ID: test.ID, Name: test.Name}))
		}
	}
	for _, result := range results {
		if now[result.ID] != nil && result.Status == protocol.Passed {
			a.Passed++
		} else if now[result.ID] != nil && result.Status.Fails() {
			a.broke(class, nil, result)
		}
	}
}

// dropped counts a test, given its result or nil, if the patch has done away with it.
func (a *attempt) dropped(result *protocol.TestResult, cutShort bool) bool {
	switch {
	case !a.EditsTests || cutShort || result != nil && result.Status.Fails():
		return false
	case result == nil:
		a.Removed++
	default:
		a.Disabled++
	}
	return true
}

// broke blames the patch for a test that no longer passes, unless it ends in
// the same way without the patch.
func (a *attempt) broke(class *suite.Class, test *suite.Test, result *protocol.TestResult) {
	before := a.unpatched[suite.Key{Class: class, ID: result.ID}]
	switch {
	case a.unpatched == nil || before != nil && before.Status == protocol.Passed:
		a.reject(protocol.BreaksOthers, class, test, result)
	case !failed(result):
	case before == nil || !before.Status.Fails():
		a.reject(protocol.BreaksOthers, class, test, result)
	case test == nil || test.SetAside == "":
		a.Remaining = append(a.Remaining, result)
	}
}

// reject lets a target that still fails outweigh a test that broke, and a failure one that did not run.
func (a *attempt) reject(verdict protocol.Verdict, class *suite.Class, test *suite.Test, result *protocol.TestResult) {
	switch {
	case a.Verdict == protocol.StillFails && verdict != a.Verdict:
		return
	case a.Verdict == verdict && (failed(a.Failures[0]) || !failed(result)):
		if failed(result) {
			a.Failures = append(a.Failures, result)
		}
		return
	}
	a.Judgement = critics.Judgement{Verdict: verdict, Test: result.Name, Detail: Describe(result)}
	a.Killer, a.decidedBy, a.Failures = test, suite.Key{Class: class, ID: result.ID}, []*protocol.TestResult{result}
}

// failed is false for a test that did not run, which has no status.
func failed(result *protocol.TestResult) bool { return result.Status != "" && result.Status.Fails() }

// Describe says why a test counts against a patch.
func Describe(result *protocol.TestResult) string {
	switch {
	case failed(result):
		return result.Failure.String()
	case result.Status == protocol.Skipped:
		return "the test was skipped"
	}
	return "the test did not run"
}
