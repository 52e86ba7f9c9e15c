package search

import (
	"container/heap"
	"context"
	"fmt"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// A lead is a candidate that passes a failing test, but fails another test.
// The second round of the search builds on leads.
const (
	// A site's leads are followed so many times at most, and so many of them each time.
	leadRounds, leadsAtOnce = 3, 6
	// leadPromise is about the highest prior that following a lead gives.
	leadPromise = 2e-3
	// leadHaste brings forward what follows from a lead, which passes far more often than its prior says.
	leadHaste = 5
	// Each site keeps so many of each fixer's candidates, as second edits for the leads in its member.
	partnersKept = 12
	// pairOdds is the chance that a fix makes a second edit in the same member.
	pairOdds = 0.15
	maxPairs = 60
)

// mayLead reports whether a candidate is likely enough to be tried on other failing tests after it has failed one.
func (s *Search) mayLead(c *Candidate) bool {
	const likely = 0.002
	s.mu.Lock()
	defer s.mu.Unlock()
	return c.targets > 1 && !c.followsLead && c.score() > likely*c.site.Weight
}

// noteLead queues a turn for the site's leads, at the priority of what they promise. s.mu is held.
func (s *Search) noteLead(c *Candidate) {
	site := c.site
	if c.followsLead || c.proposer >= s.judges || site.rounds == leadRounds {
		return
	}
	if site.leads = append(site.leads, c); len(site.leads) == 1 {
		turn := s.candidate(c.proposer, site, fixer.Candidate{Prior: leadPromise * float64(s.judges) / float64(1+site.rounds)})
		turn.alone, turn.discount = true, leadHaste
		heap.Push(&s.queue, turn)
	}
}

// isTurn reports whether the candidate only stands in the queue for its site's leads.
func (c *Candidate) isTurn() bool { return c.Edits == nil }

// followLeads adds to the queue what follows from a site's best leads.
func (s *Search) followLeads(ctx context.Context, site *Site) error {
	defer s.timed("propose")()
	var leads []fixer.Candidate
	var found []*Candidate
	s.update(func() {
		slices.SortStableFunc(site.leads, byScore)
		for _, c := range site.leads[:min(len(site.leads), leadsAtOnce)] {
			leads = append(leads, fixer.Candidate{File: site.Source.File, Edits: c.Edits, Imports: c.Imports, Prior: slices.Max(c.evidence) / site.Weight})
			found = append(found, s.pairsWith(c)...)
		}
		site.leads, site.rounds = nil, site.rounds+1
	})
	slices.SortStableFunc(found, byScore)
	found = found[:min(len(found), maxPairs)]
	for index, f := range s.Fixers {
		refiner, ok := f.(fixer.Refiner)
		if !ok {
			continue
		}
		refined, err := s.refine(ctx, refiner, site, leads)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			s.Warn(fmt.Sprintf("the %s fixer failed: %v", f.Name(), err))
		}
		found = append(found, s.candidates(index, site, refined)...)
	}
	for _, c := range found {
		c.followsLead, c.discount = true, leadHaste
	}
	prints := fingerprints(found)
	s.update(func() { s.enqueue(found, prints) })
	return nil
}

func (s *Search) refine(ctx context.Context, refiner fixer.Refiner, site *Site, leads []fixer.Candidate) (_ []fixer.Candidate, err error) {
	defer catch(&err)
	facts, err := s.Compiler.DeepFacts(ctx, site.Source, protocol.Span{Start: site.Node.Start, End: site.Node.End})
	if err != nil {
		return nil, err
	}
	return refiner.Refine(ctx, s.question(site, facts), leads)
}

// pairsWith joins a lead with the likeliest other edits in its member. s.mu is held.
func (s *Search) pairsWith(lead *Candidate) (pairs []*Candidate) {
	if lead.dubious() {
		return nil
	}
	var near []*Site
	for _, site := range s.byFile[lead.Source] {
		if site.Node.Member() == lead.site.Node.Member() {
			near = append(near, site)
		}
	}
	total := Total(near)
	for _, site := range near {
		for _, second := range site.partners {
			if second.Removes || overlap(&lead.Change, &second.Change) {
				continue
			}
			pair := s.candidate(lead.proposer, lead.site, fixer.Candidate{
				Edits: java.Sorted(lead.Edits, second.Edits), Imports: joined(lead.Imports, second.Imports), Rule: lead.Rule + " and " + second.Rule,
			})
			for i, e := range lead.evidence {
				pair.evidence[i] = e * pairOdds * second.score() / total
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// overlap reports whether two changes touch.
func overlap(a, b *critics.Change) bool {
	aStart, aEnd := a.Span()
	bStart, bEnd := b.Span()
	return aStart <= bEnd && bStart <= aEnd
}
