package search

import (
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

func (j judge) confirm(c *Candidate, trial tests.Trial) error {
	if j.rate(j.job, c); j.contends(c) {
		if err := j.weighPaths(j.job, c, trial); err != nil && j.job.Err() == nil {
			return j.unjudged(c, err)
		}
	}
	if !j.admit(c) {
		j.settle(c, critics.Judgement{Verdict: protocol.Passes}, false)
		return nil
	}
	done := j.timed("confirm")
	result, err := j.prove(c, trial)
	done()
	j.update(func() {
		j.confirming = slices.DeleteFunc(j.confirming, func(o *Candidate) bool { return o == c })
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
		j.tests.Learn(trial.Plan, result.Killer)
	}
	j.settle(c, result.Judgement, result.Verdict != protocol.Passes && result.Verdict != protocol.DoesNotCompile)
	return nil
}

func (j judge) prove(c *Candidate, trial tests.Trial) (confirm.Result, error) {
	if veto, err := j.criticise(j.job, c); err != nil || veto.Verdict != "" {
		return confirm.Result{Judgement: veto}, err
	}
	if steady, err := j.tests.Steady(j.job, j.station, trial); err != nil {
		return confirm.Result{}, err
	} else if !steady {
		return confirm.Result{Judgement: critics.Judgement{Verdict: protocol.Unstable, Detail: "it passes the failing tests only at times"}}, nil
	}
	return j.Confirmer.Confirm(j.job, j.station, &c.Change, trial.Plan)
}

// contends reports whether the candidate's paths can decide its rank.
func (s *Search) contends(c *Candidate) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return c.witnessed == 0 && s.worthProving(c)
}

// admit reports whether the candidate is to be confirmed, and notes that it is.
func (s *Search) admit(c *Candidate) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	worth := s.worthProving(c)
	if worth {
		s.confirming = append(s.confirming, c)
	}
	return worth
}

// worthProving reports whether the candidate is worth a run of the whole suite: it would
// be the best patch or, in an exhaustive search, among those reported. s.mu is held.
func (s *Search) worthProving(c *Candidate) bool {
	patches, wanted := s.result.Patches, 1
	if s.Exhaustive {
		wanted = MaxPatches
	}
	if len(patches) >= wanted && byRank(c, patches[wanted-1].Candidate) >= 0 {
		return false
	}
	same := func(other *Candidate) bool { return other.meaning == c.meaning && byRank(c, other) >= 0 }
	return !slices.ContainsFunc(s.confirming, same) && !slices.ContainsFunc(patches, func(p Patch) bool { return same(p.Candidate) })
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
