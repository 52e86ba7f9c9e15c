package search

import (
	"context"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// Lost says at which stage a search that has ended lost a known fix, which is at the sites that near accepts.
func (s *Search) Lost(ctx context.Context, near func(*Site) bool, is func(*critics.Change) bool) protocol.Loss {
	if len(s.meaningsOf(is)) > 0 {
		return protocol.Outranked
	}
	sites := lists.Where(s.Sites, near)
	if len(sites) == 0 {
		return protocol.NotLocalized
	}
	for index, f := range s.Fixers {
		proposals, _ := s.ask(ctx, f, sites) // A fixer that fails has not proposed it.
		for i, proposed := range proposals {
			candidates := s.candidates(index, sites[i], s.withSiblings(sites[i], proposed))
			if found := slices.IndexFunc(candidates, func(c *Candidate) bool { return is(&c.Change) }); found >= 0 {
				return s.lossOf(fingerprints(candidates[found : found+1])[0])
			}
		}
	}
	return protocol.NotProposed
}

func (s *Search) lossOf(print uint64) protocol.Loss {
	switch c, seen := s.seen[print]; {
	case seen && c == nil:
		return protocol.Rejected
	case s.complete():
		return protocol.Outranked
	}
	return protocol.NotReached
}
