package search

import (
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/protocol"
)

// confirm runs the whole suite with a candidate that has been rated, and settles it.
func (j judge) confirm(c *Candidate) error {
	done := j.timed("confirm")
	result, err := j.prove(c)
	done()
	j.update(func() {
		c.decided = true
		if result.Verdict == protocol.Passes || j.job.Err() != nil && result.Verdict == "" && result.CoveringPassed {
			if err == nil && len(result.Remaining) == 0 {
				c.targets = len(j.Baseline.Failing())
			}
			j.addPatch(Patch{Candidate: c, Result: result, WholeSuite: err == nil})
			result.Verdict, err = protocol.Passes, nil
		}
	})
	switch {
	case err != nil && j.job.Err() != nil:
		result.Judgement = critics.Judgement{Verdict: protocol.NotJudged, Detail: "it passes the tests that reach it in a warm JVM, but was not confirmed in time"}
	case err != nil:
		return j.unjudged(c, err)
	case result.Verdict == protocol.StillFails:
		result.Verdict = protocol.Unstable
	case result.Killer != nil && result.Killer.SetAside == "":
		j.tests.Learn(c.trial.Plan, result.Killer)
	}
	j.settle(c, result.Judgement, result.Verdict != protocol.Passes && result.Verdict != protocol.DoesNotCompile)
	return nil
}

func (j judge) prove(c *Candidate) (confirm.Result, error) {
	if veto, err := j.criticise(j.job, c); err != nil || veto.Verdict != "" {
		return confirm.Result{Judgement: veto}, err
	}
	if steady, err := j.tests.Steady(j.job, j.station, c.trial); err != nil {
		return confirm.Result{}, err
	} else if !steady {
		return confirm.Result{Judgement: critics.Judgement{Verdict: protocol.Unstable, Detail: "it passes the failing tests only at times"}}, nil
	}
	return j.Confirmer.Confirm(j.job, j.station, &c.Change, c.trial.Plan)
}

// addPatch is called with s.mu held.
func (s *Search) addPatch(p Patch) {
	patches, shown := append(s.result.Patches, p), map[string]bool{}
	sortPatches(patches)
	patches = slices.DeleteFunc(patches, func(p Patch) bool {
		again := shown[p.meaning]
		shown[p.meaning] = true
		return again
	})
	s.result.Patches = patches[:min(len(patches), MaxPatches)]
	s.queue.drop(s.overtaken)
}

func sortPatches(patches []Patch) {
	slices.SortStableFunc(patches, func(a, b Patch) int { return byRank(a.Candidate, b.Candidate) })
}
