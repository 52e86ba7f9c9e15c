package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// maxCases is how many members an adviser is asked about in one search.
const maxCases = 4

// counsel is the state of a search's advisers, under Search.mu. Their candidates
// pass the queue by, since each is awaited, and must come back with a reason.
type counsel struct {
	// working counts the advisers that have more to say.
	working int
	waiting []*Candidate
	// stop, once set, ends the search as soon as each adviser is through with its member.
	stop func()
}

func isGuest(f fixer.Fixer) bool {
	_, is := f.(fixer.Guest)
	return is
}

// isTyped reports whether a witness is given facts with its sites. An adviser has no use for either.
func isTyped(f fixer.Fixer) bool {
	_, advises := f.(fixer.Adviser)
	return isGuest(f) && !advises
}

// startAdvisers must come before any station takes a batch.
func (s *Search) startAdvisers(ctx context.Context, start func(func() error)) {
	for index, f := range s.Fixers {
		if adviser, ok := f.(fixer.Adviser); ok {
			s.update(func() { s.counsel.working++ })
			start(func() error {
				if err := s.consult(ctx, index, adviser); err != nil && ctx.Err() == nil {
					s.Warn(fmt.Sprintf("the %s fixer failed: %v", f.Name(), err))
				}
				s.update(func() {
					if s.counsel.working--; s.counsel.stop != nil && s.hopeless() {
						s.stopAfterAdvice(s.counsel.stop)
					}
				})
				return nil
			})
		}
	}
}

func (s *Search) consult(ctx context.Context, index int, adviser fixer.Adviser) error {
	for _, sites := range s.cases() {
		s.mu.Lock()
		wanted := s.wantsAdvice() && s.counsel.stop == nil
		s.mu.Unlock()
		if !wanted {
			break
		}
		// The first of those that most failing tests reach stands for the member.
		site := slices.MaxFunc(sites, func(a, b *Site) int { return len(a.Cover.Failing) - len(b.Cover.Failing) })
		facts, err := s.factsOf(ctx, site, sites)
		if err != nil {
			return err
		}
		c := fixer.Case{Facts: facts, Failing: site.Cover.Failing}
		for _, other := range sites {
			c.Sites = append(c.Sites, other.Node)
		}
		err = adviser.Consult(ctx, c, func(p fixer.Candidate) (critics.Judgement, error) { return s.submit(ctx, index, site, p) })
		if err != nil {
			return err
		}
	}
	return nil
}

// cases returns the sites of each of the likeliest members.
func (s *Search) cases() (cases [][]*Site) {
	for _, site := range s.Sites {
		beside := func(other *Site) bool { return other.Node.Member() == site.Node.Member() }
		if len(cases) == maxCases {
			break
		} else if site.Weight > 0 && !slices.ContainsFunc(cases, func(sites []*Site) bool { return beside(sites[0]) }) {
			cases = append(cases, lists.Where(s.byFile[site.Source], beside))
		}
	}
	return cases
}

// submit waits for a station to judge the candidate.
func (s *Search) submit(ctx context.Context, index int, site *Site, proposed fixer.Candidate) (critics.Judgement, error) {
	c := s.candidates(index, site, []fixer.Candidate{proposed})[0]
	c.print, c.answer = fingerprints([]*Candidate{c})[0], make(chan critics.Judgement, 1)
	s.update(func() { s.counsel.waiting = append(s.counsel.waiting, c) })
	select {
	case judgement := <-c.answer:
		return judgement, nil
	case <-ctx.Done():
		return critics.Judgement{}, ctx.Err()
	}
}

// advised judges an adviser's candidate to the end, and tells the adviser.
func (j judge) advised(ctx context.Context, c *Candidate) error {
	judged, err := j.follow(ctx, c)
	if err = j.unjudged(c, err); err == nil {
		c.answer <- judged.judgement
	}
	return err
}

// follow returns the candidate that has the verdict: c, or the part of it that passes too.
func (j judge) follow(ctx context.Context, c *Candidate) (*Candidate, error) {
	done := j.timed("compile")
	output, err := j.Compiler.Exact(ctx, &c.Change)
	if done(); err != nil {
		return c, err
	} else if output.Error != "" {
		j.settle(c, critics.Judgement{Verdict: protocol.DoesNotCompile, Detail: output.Error}, false)
		return c, nil
	}
	j.mu.Lock()
	trial := tests.Trial{Load: output.Load(), Plan: j.tests.Plan(c.site.Around())}
	j.mu.Unlock()
	for ; ; trial.Attempt++ {
		done := j.timed("test")
		result, err := j.tests.Judge(ctx, j.station, trial)
		switch done(); {
		case err != nil:
			return c, err
		case result.Verdict == protocol.Passes:
			least, trial, err := j.shrink(ctx, c, trial)
			if err != nil {
				return c, err
			}
			j.rate(j.job, least, trial)
			return least, j.confirm(least)
		case result.Verdict != protocol.TimedOut || trial.Attempt == tests.Attempts-1:
			j.settle(c, result.Judgement, result.Progress)
			return c, nil
		}
	}
}

// The methods below are called with s.mu held.

// wantsAdvice holds until a patch that nothing speaks against cures all of the Goal.
func (s *Search) wantsAdvice() bool {
	return s.Exhaustive || !slices.ContainsFunc(s.result.Patches, func(p Patch) bool { return p.targets >= s.Goal && !p.dubious() })
}

// awaitsAdvice keeps a search going in which the other fixers have run dry.
func (s *Search) awaitsAdvice() bool { return s.counsel.working > 0 && s.wantsAdvice() }

// takeAdvice returns a batch of one, or nil.
func (s *Search) takeAdvice() (batch []*Candidate) {
	if waiting := s.counsel.waiting; len(waiting) > 0 {
		batch, s.counsel.waiting = waiting[:1:1], waiting[1:]
	}
	return batch
}

// stopAfterAdvice lets the advisers finish with the members that they are at.
func (s *Search) stopAfterAdvice(stop func()) {
	if s.counsel.stop = stop; s.counsel.working == 0 {
		stop()
	}
}
