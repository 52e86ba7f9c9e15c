package search

import (
	"slices"
	"time"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

// The favourite is the best candidate that has passed in a warm JVM and is worth confirming.
// That takes a run of the whole suite, so it waits until nothing is left that might
// outrank it, but no longer than this: for a first patch, and for a better one.
const firstWait, laterWait = 3 * time.Second, 15 * time.Second

// hold takes a candidate that has passed in a warm JVM.
func (j judge) hold(c *Candidate, trial tests.Trial) {
	j.rate(j.job, c, trial)
	j.settle(c, critics.Judgement{Verdict: protocol.Passes}, false)
	j.update(j.elect)
}

// advance takes the favourite one step on: its paths may cost it its place, and otherwise it is confirmed.
func (j judge) advance(c *Candidate) (err error) {
	defer j.update(func() {
		j.confirming = slices.DeleteFunc(j.confirming, func(o *Candidate) bool { return o == c })
		j.elect()
	})
	if !j.needsPaths(c) {
		return j.confirm(c)
	}
	if err = j.followPaths(j.job, c); j.job.Err() != nil {
		return nil // Its confirmation says that time ran out.
	}
	return j.unjudged(c, err)
}

func (s *Search) needsPaths(c *Candidate) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	needs := c.witnessed == 0 && !c.followed
	c.followed = true
	return needs
}

// advanceOverdue interrupts a batch for a favourite that has waited long enough.
func (j judge) advanceOverdue() error {
	var c *Candidate
	j.mu.Lock()
	if j.favourite != nil && j.overdue() {
		c = j.claim()
	}
	j.mu.Unlock()
	if c == nil {
		return nil
	}
	return j.advance(c)
}

// conclude confirms the favourite that a search was left with.
func (j judge) conclude() error {
	const maxSteps = 4
	for step := 1; step <= maxSteps; step++ {
		j.mu.Lock()
		c := j.claim()
		if c != nil && step == maxSteps {
			c.followed = true // Time is up for weighing rivals.
		}
		j.mu.Unlock()
		if c == nil {
			break
		} else if err := j.advance(c); err != nil {
			return err
		}
	}
	return nil
}

// The methods below are called with s.mu held.

func (s *Search) elect() {
	var best *Candidate
	for _, c := range s.passed {
		if c.verdict == protocol.Passes && !c.decided && (best == nil || byRank(c, best) < 0) && s.worthProving(c) {
			best = c
		}
	}
	if s.favourite = best; best == nil && len(s.confirming) == 0 {
		s.waitingSince = time.Time{}
	} else if s.waitingSince.IsZero() {
		s.waitingSince = time.Now()
	}
}

// overdue reports whether the favourite has waited long enough.
func (s *Search) overdue() bool {
	wait := firstWait
	if len(s.result.Patches) > 0 {
		wait = laterWait
	}
	return s.hurried || time.Since(s.waitingSince) > wait
}

// claim returns the favourite, or nil, for advance.
func (s *Search) claim() *Candidate {
	c := s.favourite
	if c != nil {
		s.confirming = append(s.confirming, c)
		s.elect()
	}
	return c
}

// worthProving reports whether the candidate is worth a run of the whole suite: it would
// be the best patch or, in an exhaustive search, among those reported.
func (s *Search) worthProving(c *Candidate) bool {
	wanted, better := 1, 0
	if s.Exhaustive {
		wanted = MaxPatches
	}
	rivals := slices.Clone(s.confirming)
	for _, p := range s.result.Patches {
		rivals = append(rivals, p.Candidate)
	}
	for _, rival := range rivals {
		if byRank(c, rival) < 0 {
			continue
		} else if better++; better == wanted || rival.meaning == c.meaning {
			return false
		}
	}
	return true
}
