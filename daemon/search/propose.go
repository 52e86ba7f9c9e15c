package search

import (
	"container/heap"
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

const (
	sitesAtOnce = 8
	// maxQueue bounds memory: stations no longer wait for a queue of this length, and
	// one of twice the length loses its less likely half.
	maxQueue = 150_000
	// removalOdds marks down what weak tests accept too readily.
	removalOdds = 0.1
	maxFailures = 5
)

// propose feeds the queue from one fixer, as far as the stations want.
func (s *Search) propose(ctx context.Context, index int) error {
	f := s.Fixers[index]
	for sites := s.wanted(index); sites != nil; sites = s.wanted(index) {
		start := time.Now()
		proposals, err := s.ask(ctx, f, sites)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			s.Warn(fmt.Sprintf("the %s fixer failed: %v", f.Name(), err))
		}
		bySite := make([][]*Candidate, len(proposals))
		for i, proposed := range proposals {
			if !isWitness(f) {
				proposed = s.withSiblings(sites[i], proposed)
			}
			bySite[i] = s.candidates(index, sites[i], proposed)
		}
		candidates := slices.Concat(bySite...)
		prints := fingerprints(candidates)
		s.update(func() {
			for i, own := range bySite {
				if !isWitness(f) {
					sites[i].partners = append(sites[i].partners, own[:min(len(own), partnersKept)]...)
				}
			}
			if s.enqueue(candidates, prints); s.isAide(index) {
				s.aided += time.Since(start).Seconds()
			}
			if s.next[index] += len(sites); err != nil && proposals == nil {
				s.next[index] = len(s.Sites) // The other fixers go on.
			}
		})
	}
	return nil
}

// wanted waits until a fixer's next sites are needed. It returns nil when the search is over.
func (s *Search) wanted(index int) []*Site {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; !s.over; s.changed.Wait() {
		if s.due(index) {
			rest := s.Sites[s.next[index]:]
			if _, slow := s.Fixers[index].(fixer.Slow); slow || s.isAide(index) {
				return rest[:1]
			}
			return rest[:min(len(rest), sitesAtOnce)]
		}
	}
	return nil
}

func (s *Search) ask(ctx context.Context, f fixer.Fixer, sites []*Site) (_ [][]fixer.Candidate, err error) {
	defer s.timed("propose")()
	defer catch(&err)
	asked := make([]fixer.Site, len(sites))
	for i, site := range sites {
		if asked[i] = (fixer.Site{Node: site.Node}); isWitness(f) && !isTyped(f) {
			continue
		}
		facts, err := s.factsOf(ctx, site, sites)
		if err != nil {
			return nil, err
		}
		asked[i] = s.question(site, facts)
	}
	return f.Propose(ctx, asked)
}

// catch, when deferred, turns a fixer's panic into an error.
func catch(err *error) {
	if panicked := recover(); panicked != nil {
		*err = fmt.Errorf("panic: %v", panicked)
	}
}

// question is what a fixer is told of a site.
func (s *Search) question(site *Site, facts *protocol.Facts) fixer.Site {
	asked := fixer.Site{Node: site.Node, Facts: facts, TestCode: s.TestCode}
	for _, test := range site.Cover.Failing[:min(len(site.Cover.Failing), maxFailures)] {
		if failure := s.Baseline.Tests[test].Failure; failure != nil {
			asked.Failures = append(asked.Failures, *failure)
		}
	}
	return asked
}

// factsCache holds the facts that cover each member.
type factsCache struct {
	mu       sync.Mutex
	byMember map[*java.Node]*protocol.Facts
	asked    map[*project.Source]bool
}

// factsOf asks first only about the sites at hand, which is quick, and when a
// file comes up again about all its sites, since javac reads it whole each time.
func (s *Search) factsOf(ctx context.Context, site *Site, atHand []*Site) (*protocol.Facts, error) {
	c := &s.facts
	c.mu.Lock()
	defer c.mu.Unlock()
	if facts := c.byMember[site.Node.Member()]; facts != nil {
		return facts, nil
	}
	if c.asked == nil {
		c.asked, c.byMember = map[*project.Source]bool{}, map[*java.Node]*protocol.Facts{}
	}
	if c.asked[site.Source] {
		atHand = s.Sites
	}
	c.asked[site.Source] = true
	sites := lists.Where(atHand, func(o *Site) bool { return o.Source == site.Source && c.byMember[o.Node.Member()] == nil })
	var spans []protocol.Span
	for _, o := range sites {
		spans = append(spans, protocol.Span{Start: o.Node.Start, End: o.Node.End})
	}
	facts, err := s.Compiler.Facts(ctx, site.Source, spans)
	if err != nil && ctx.Err() == nil {
		s.Warn(fmt.Sprintf("fixers have no types to go on in %s: %v", site.Source.Path, err))
		facts, err = &protocol.Facts{}, nil
	}
	for _, o := range sites {
		c.byMember[o.Node.Member()] = facts
	}
	return facts, err
}

func (s *Search) candidates(index int, site *Site, proposed []fixer.Candidate) []*Candidate {
	var candidates []*Candidate
	for _, p := range proposed {
		if c := s.candidate(index, site, p); len(c.Edits) > 0 && c.score() > 0 {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func (s *Search) candidate(index int, site *Site, p fixer.Candidate) *Candidate {
	c := &Candidate{
		Change: critics.Change{Source: site.Source, Edits: p.Edits, Imports: p.Imports},
		Fixer:  s.Fixers[index].Name(), Rule: p.Rule, Removes: p.Removes,
		evidence: make([]float64, s.judges), proposer: index, smaller: p.Smaller, site: site, targets: len(site.Cover.Failing), discount: 1, index: -1,
	}
	if index < s.judges {
		c.evidence[index] = c.weigh(p.Prior)
	} else {
		c.witnessed = c.weigh(p.Prior)
	}
	return c
}

var seed = maphash.MakeSeed()

// fingerprints gives equal numbers to changes with equal results, and 0 to one that changes nothing.
func fingerprints(candidates []*Candidate) []uint64 {
	prints := make([]uint64, len(candidates))
	for i, c := range candidates {
		start, end := c.Span()
		whole := java.Edit{Start: start, End: end, Text: java.ApplyWithin(c.Source.Text, start, end, c.Edits)}
		// From the start of its line, so that every way of writing the edit is narrowed alike.
		whole.Start, _ = c.Source.LineSpan(c.Source.Line(start))
		_, whole.End = c.Source.LineSpan(c.Source.Line(end))
		whole.Text = c.Source.Text[whole.Start:start] + whole.Text + c.Source.Text[end:whole.End]
		if e := whole.Narrowed(c.Source.Text); e.Start < e.End || e.Text != "" {
			prints[i] = maphash.Comparable(seed, struct {
				*project.Source
				java.Edit
			}{c.Source, e})
		}
	}
	return prints
}

// enqueue is called with s.mu held. A change that is proposed again becomes likelier.
func (s *Search) enqueue(candidates []*Candidate, prints []uint64) {
	for i, c := range candidates {
		switch twin, seen := s.seen[prints[i]]; {
		case prints[i] == 0 || seen && twin == nil:
		case !seen && s.overtaken(c):
		case !seen:
			c.print = prints[i]
			s.seen[c.print] = c
			heap.Push(&s.queue, c)
		case c.followsLead: // It may come from the same rule again, which is no second opinion.
		default:
			for f, e := range c.evidence {
				twin.evidence[f] += e
			}
			if c.witnessed > twin.witnessed {
				twin.witnessed = c.witnessed
				twin.Fixer, twin.Rule, twin.Removes, twin.Caveat, twin.proposer, twin.smaller = c.Fixer, c.Rule, c.Removes, "", c.proposer, c.smaller
			}
			if twin.index >= 0 {
				heap.Fix(&s.queue, twin.index)
			}
		}
	}
	if len(s.queue) > 2*maxQueue {
		priorities := make([]float64, len(s.queue))
		for i, c := range s.queue {
			priorities[i] = c.priority()
		}
		slices.Sort(priorities)
		s.queue.drop(func(c *Candidate) bool {
			unlikely := c.priority() < priorities[maxQueue]
			if unlikely {
				s.seen[c.print] = nil
			}
			return unlikely
		})
	}
}
