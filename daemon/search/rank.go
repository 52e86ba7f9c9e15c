package search

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/ranking"
	"github.com/repaird/repaird/fixer/review"
	"github.com/repaird/repaird/protocol"
)

const (
	// doubt is the prior that a fixer gives a change of which it knows nothing.
	doubt = 1e-6
	// usualSpread is how far a candidate's score tends to be above its merit.
	usualSpread = 5
)

// score orders the search: one fixer's word is enough to try a change.
func (c *Candidate) score() float64 {
	sum := 0.0
	for _, e := range c.evidence {
		sum += e
	}
	return c.witnessed + sum/float64(max(len(c.evidence), 1))
}

// likelihood is a geometric mean, since a change that passes by luck seldom looks natural to every fixer.
func (c *Candidate) likelihood() float64 {
	if len(c.evidence) == 0 {
		return 0
	}
	sum := 0.0
	for i, e := range c.evidence {
		if c.ratings != nil {
			e = max(e, c.ratings[i])
		}
		sum += math.Log(e + doubt*c.site.Weight)
	}
	return math.Exp(sum / float64(len(c.evidence)))
}

// merit orders the patches. What a witness says counts in full.
func (c *Candidate) merit() float64 {
	return c.witnessed + c.likelihood()*ranking.Discount(c.signals())
}

func (c *Candidate) signals() protocol.Signals {
	return protocol.Signals{Diverted: c.diverted, Site: c.site.tally}
}

func byScore(a, b *Candidate) int { return cmp.Compare(b.score(), a.score()) }

// dubious reports whether the candidate is of a kind that weak tests accept too readily.
func (c *Candidate) dubious() bool { return c.Removes || c.Caveat != "" || c.Doubts != nil }

// bar is the score that another candidate needs to be likely to outrank this one.
func (c *Candidate) bar() float64 {
	bar := min(c.score(), usualSpread*c.merit())
	if c.dubious() {
		return bar * removalOdds // Any other kind of patch would.
	}
	return bar
}

// weigh turns a fixer's prior into evidence.
func (c *Candidate) weigh(prior float64) float64 {
	if c.Removes {
		prior *= removalOdds
	}
	return c.site.Weight * prior
}

// rate reviews a passing candidate, and has each fixer that can say how likely it is, also one that did not propose it.
func (s *Search) rate(ctx context.Context, c *Candidate, trial tests.Trial) {
	ratings := make([]float64, len(c.evidence))
	for i, f := range s.Fixers[:len(ratings)] {
		scorer, ok := f.(fixer.Scorer)
		if !ok || len(ratings) == 1 {
			continue
		}
		scores, err := scorer.Score(ctx, fixer.Site{Node: c.site.Node}, []fixer.Candidate{{File: c.Source.File, Edits: c.Edits}})
		if err == nil && !math.IsNaN(scores[0]) {
			ratings[i] = c.weigh(math.Exp(scores[0]))
		} else if err != nil && ctx.Err() == nil {
			s.Warn(fmt.Sprintf("the %s fixer failed: %v", f.Name(), err))
		}
	}
	patch := review.Read(c.Source.File, c.Edits)
	meaning, caveat := c.Source.Path+patch.Meaning(), patch.Caveat(s.Quoted)
	s.update(func() {
		if c.ratings, c.meaning, c.trial = ratings, meaning, trial; c.witnessed == 0 {
			c.Caveat = caveat
		}
		if best := s.passed[meaning]; best == nil || best.verdict != protocol.Passes || byRank(c, best) < 0 {
			s.passed[meaning] = c
		}
	})
}

// confidence estimates the chance that a patch is the fix: its odds against those
// of the others that passed, and of a fix that is none of them. s.mu is held.
func (s *Search) confidence(p *Candidate) float64 {
	total := Total(s.Sites)
	own, others := ranking.Odds(p.merit()/total), 1.0
	for meaning, c := range s.passed {
		if meaning != p.meaning && c.verdict == protocol.Passes && c.targets >= p.targets {
			others += ranking.Odds(c.merit() / total)
		}
	}
	if p.Caveat != "" || p.Doubts != nil {
		own *= removalOdds
	}
	return own / (own + others)
}

// byRank orders patches: those that fix more tests first, dubious ones last, and otherwise by merit.
func byRank(a, b *Candidate) int {
	last := func(c *Candidate) int {
		if c.dubious() {
			return 1
		}
		return 0
	}
	return cmp.Or(b.targets-a.targets, last(a)-last(b), cmp.Compare(b.merit(), a.merit()))
}
