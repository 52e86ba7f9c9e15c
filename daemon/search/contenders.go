package search

import (
	"context"
	"maps"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/protocol"
)

// maxContenders bounds the candidates whose paths are followed for Contenders.
const maxContenders = 12

// Contenders returns the signals of the best candidates that passed all the failing tests in a
// search that has ended, and of a known fix if that is among the rest. They are what the ranking learns from.
func (s *Search) Contenders(ctx context.Context, is func(*critics.Change) bool) (contenders []protocol.Contender, err error) {
	fixes := s.meaningsOf(is)
	for _, c := range slices.SortedFunc(maps.Values(s.passed), byRank) {
		if c.verdict != protocol.Passes || c.targets < s.Goal || len(contenders) >= maxContenders && !fixes[c.meaning] {
			continue
		}
		if s.needsPaths(c) {
			if err := (judge{s, s.Stations[0], ctx}).followPaths(ctx, c); err != nil {
				return nil, err
			}
		}
		signals := c.signals()
		signals.Merit = c.likelihood() / Total(s.Sites)
		contenders = append(contenders, protocol.Contender{Signals: signals, Reference: fixes[c.meaning]})
	}
	return contenders, nil
}

// meaningsOf returns those of the passing candidates that are a known fix.
func (s *Search) meaningsOf(is func(*critics.Change) bool) map[string]bool {
	meanings := map[string]bool{}
	for _, c := range s.seen {
		if c != nil && c.verdict == protocol.Passes && is(&c.Change) {
			meanings[c.meaning] = true
		}
	}
	return meanings
}
