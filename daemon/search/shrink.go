package search

import (
	"context"

	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/protocol"
)

// shrink returns the least of a passing candidate that passes too, with its trial.
// When ctx ends, that is the least so far.
func (j judge) shrink(ctx context.Context, c *Candidate, trial tests.Trial) (*Candidate, tests.Trial, error) {
	j.mu.Lock()
	smaller, proposer := c.smaller, c.proposer
	j.mu.Unlock()
	if smaller == nil {
		return c, trial, nil
	}
	for _, part := range smaller() {
		less := j.partOf(proposer, c.site, part)
		if less == nil {
			continue
		}
		attempt, passes, err := j.try(ctx, less, trial)
		if err != nil {
			return c, trial, ignoreEnd(ctx, err)
		}
		if passes {
			return j.shrink(ctx, less, attempt)
		}
	}
	return c, trial, nil
}

// partOf returns nil for a change that has been rejected before.
func (s *Search) partOf(proposer int, site *Site, part fixer.Candidate) *Candidate {
	less := s.candidates(proposer, site, []fixer.Candidate{part})[0]
	less.print = fingerprints([]*Candidate{less})[0]
	s.mu.Lock()
	defer s.mu.Unlock()
	if twin, seen := s.seen[less.print]; seen && twin == nil {
		return nil
	}
	return less
}

func (j judge) try(ctx context.Context, c *Candidate, like tests.Trial) (trial tests.Trial, passes bool, err error) {
	output, err := j.Compiler.Exact(ctx, &c.Change)
	if err != nil || output.Error != "" {
		return trial, false, err
	}
	trial = tests.Trial{Load: output.Load(), Plan: like.Plan, Attempt: like.Attempt}
	result, err := j.tests.Judge(ctx, j.station, trial)
	if err == nil && result.Verdict != protocol.Passes {
		j.settle(c, result.Judgement, false)
	}
	return trial, result.Verdict == protocol.Passes, err
}
