package search

import (
	"container/heap"
	"slices"

	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Site is a place at which fixers propose.
type Site struct {
	Source *project.Source
	// File is the source's name in coverage.
	File string
	Node *java.Node
	// Weight is proportional to its chance of being at fault, before any verdict.
	Weight float64
	// Reasons say what besides spectra speaks against it.
	Reasons []string
	// Cover holds the tests that reach it. Around adds the passing tests that
	// reach its member, for edits that go beyond the site.
	Cover  faultloc.Cover
	Around func() faultloc.Cover

	plans [2]*tests.Plan
	// learned is the strongest of the findings below, and refuted the sum of the priors that changed no failing test.
	learned finding
	refuted float64
	tally   protocol.Tally
	// leads wait for their turn, of which the site has had so many rounds. partners are its likeliest candidates.
	leads, partners []*Candidate
	rounds          int
}

// finding is what the verdicts on a site's candidates say about it.
type finding struct {
	odds   float64
	reason string
}

var (
	sways = finding{4, "an edit here passes a failing test"}
	cures = finding{20, "an edit here passes the tests that reach it"}
	holds = finding{100, "a patch is here"}
)

// Suspect adds to the site's weight.
func (s *Site) Suspect(weight float64, reason string) {
	if s.Weight += weight; !slices.Contains(s.Reasons, reason) {
		s.Reasons = append(s.Reasons, reason)
	}
}

// Suspicion is Weight after the verdicts, and is for when no search runs.
func (s *Site) Suspicion() float64 {
	// At most this share of real fixes is among a site's candidates.
	const reach = 0.7
	return s.Weight * max(s.learned.odds, 1-reach*min(s.refuted, 1))
}

// haste brings forward the candidates of a site that has shown to bear on the failure.
func (s *Site) haste() float64 { return max(1, min(s.learned.odds, sways.odds)) }

// learn reports whether this is the first sign that the site bears on the failure. Search.mu is held.
func (s *Site) learn(f finding) (first bool) {
	if first = s.learned.odds == 0; f.odds > s.learned.odds {
		s.Reasons = append(slices.DeleteFunc(s.Reasons, func(r string) bool { return r == s.learned.reason }), f.reason)
		s.learned = f
	}
	return first
}

// learn takes a candidate's first verdict as evidence about its site. s.mu is held.
func (s *Search) learn(c *Candidate, verdict protocol.Verdict, near bool) {
	found := sways
	c.site.count(c, verdict, near)
	switch {
	case verdict == protocol.Passes && !c.dubious():
		found = cures
	case verdict != protocol.Passes && !near:
		c.site.refuted += c.score() / c.site.Weight
		return
	}
	if c.site.learn(found) {
		heap.Init(&s.queue)
	}
	// A removal that passes is no lead: any condition that is never true would pass as well.
	if verdict != protocol.Passes {
		s.noteLead(c)
	}
}

func (s *Site) count(c *Candidate, verdict protocol.Verdict, near bool) {
	if verdict == protocol.DoesNotCompile || c.followsLead {
		return
	}
	s.tally.Tried++
	if near || verdict == protocol.Passes {
		s.tally.Swayed++
	}
	if verdict == protocol.Passes && c.dubious() {
		s.tally.Removals++
	}
}

// Blame notes that the patch's sites hold the best patch. No search may be running.
func (p *Patch) Blame() {
	for _, c := range p.Parts() {
		c.site.learn(holds)
	}
}

// Total is the sum of the sites' weights.
func Total(sites []*Site) (total float64) {
	for _, site := range sites {
		total += site.Weight
	}
	return total
}
