package pretrained

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
)

const (
	// placeChance stands for the probability that a change is at one particular place of its site.
	placeChance = 0.1
	// maxTail is the number of tokens after a change that bear on its score.
	maxTail = 16
	// maxRelief bounds what a change gains by making that tail likelier. After a glaring fault, any change would.
	maxRelief = 10
)

// scoreLimit is how long a patch may wait for its score. What was read by then speeds up the next call.
var scoreLimit = 15 * time.Second

// Score implements fixer.Scorer, on the scale of the fixer's own priors.
func (f *Fixer) Score(ctx context.Context, _ fixer.Site, candidates []fixer.Candidate) ([]float64, error) {
	scores := slices.Repeat([]float64{math.NaN()}, len(candidates))
	limited, cancel := context.WithTimeout(ctx, scoreLimit)
	defer cancel()
	for i, c := range candidates {
		score, err := f.score(limited, c)
		if limited.Err() != nil {
			return scores, ctx.Err()
		} else if err != nil {
			return nil, err
		}
		scores[i] = score
	}
	return scores, nil
}

// score takes the tokens that change as a hole. The probability of the whole line would
// punish its length, and a ratio to the old line's would reward deleting. So the odds
// are P(new tokens) x P(tail after the new) / P(tail after the old).
func (f *Fixer) score(ctx context.Context, c fixer.Candidate) (float64, error) {
	old, changed := f.versions(c)
	lead, tail := 0, 0
	for lead < min(len(old), len(changed)) && old[lead] == changed[lead] {
		lead++
	}
	for lead+tail < min(len(old), len(changed)) && old[len(old)-1-tail] == changed[len(changed)-1-tail] {
		tail++
	}
	unread := max(0, tail-maxTail)
	if lead == 0 || lead == len(old) && lead == len(changed) || max(len(old), len(changed))-unread > f.decoder.Context {
		return math.NaN(), nil
	}
	written, after, err := f.likelihoods(ctx, changed[:len(changed)-unread], lead, len(changed)-tail)
	if err != nil {
		return 0, err
	}
	_, before, err := f.likelihoods(ctx, old[:len(old)-unread], len(old)-tail, len(old)-tail)
	odds := written + min(after-before, math.Log(maxRelief))
	return math.Log(placeChance / (1 + math.Exp(-odds))), err
}

// versions returns one prompt with the candidate's lines as they are and as they would be, or nil if those are too long.
func (f *Fixer) versions(c fixer.Candidate) (old, changed []int32) {
	if len(c.Edits) == 0 {
		return nil, nil
	}
	text, last := c.File.Text, c.Edits[len(c.Edits)-1].End
	start := lineStart(c.File, c.Edits[0].Start)
	end := last + strings.IndexAny(text[last:]+"\n", "\r\n")
	edited, suffix := java.ApplyWithin(text, start, end, c.Edits), following(c.File, end)
	if max(end-start, len(edited)) > maxLine {
		return nil, nil
	}
	p := f.newPrompt(c.File, start, suffix)
	if f.fillsMiddle() {
		return append(p.with(text[start:end]), f.end()), append(p.with(edited), f.end())
	}
	return p.with(text[start:end] + suffix), p.with(edited + suffix)
}

// likelihoods returns the natural logarithms of the probabilities of tokens[from:split] and of the rest, each given all before it.
func (f *Fixer) likelihoods(ctx context.Context, tokens []int32, from, split int) (first, rest float64, err error) {
	_, logits, err := f.decoder.Read(ctx, tokens[:len(tokens)-1], from-1)
	for i, row := range logits {
		if p := math.Log(float64(f.probabilities(row)[tokens[from+i]])); from+i < split {
			first += p
		} else {
			rest += p
		}
	}
	return first, rest, err
}
