package search

import (
	"context"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/opinion"
	"github.com/repaird/repaird/fixer/review"
	"github.com/repaird/repaird/protocol/kit"
)

// criticise notes what speaks against a candidate that is about to be confirmed.
// The judgement has a verdict only if one of the user's critics rejects it.
func (s *Search) criticise(ctx context.Context, c *Candidate) (critics.Judgement, error) {
	found, err := s.hear(ctx, c.Change)
	s.update(func() {
		if c.Doubts = found.Doubts; isGuest(s.Fixers[c.proposer]) {
			c.Caveat = review.Read(c.Source.File, c.Edits).Caveat(s.Quoted)
		}
	})
	return found.Judgement, err
}

func (s *Search) hear(ctx context.Context, changes ...critics.Change) (opinion.Finding, error) {
	if len(s.Critics) == 0 {
		return opinion.Finding{}, nil
	}
	var patch []kit.Change
	for _, c := range changes {
		patch = append(patch, opinion.Change(&c))
	}
	return s.Critics.Review(ctx, patch)
}
