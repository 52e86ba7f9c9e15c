package pretrained

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/pretrained/decoder"
)

const (
	beamWidth = 6
	// branches is the number of next tokens that are tried for a hypothesis. Some end it.
	branches = 2 * beamWidth
	maxSteps = 48
	// A hypothesis whose probability is below unlikely is given up, and so is a beam with none above promising.
	unlikely  = 1e-4
	promising = 1e-3
)

// hypothesis is a text on its way into a hole.
type hypothesis struct {
	read decoder.Sequence
	// next is the last token of text, which the model has yet to read.
	next int32
	// owed is what must be written again before text goes on.
	owed, text  string
	probability float64
}

// search returns the likeliest texts of a shape that follow the tokens, which end in the text given, with their probabilities.
func (f *Fixer) search(ctx context.Context, tokens []int32, s shape, given string) (map[string]float64, error) {
	// The last token is taken back, since the model may know "(!" or " x" only as one.
	first := hypothesis{text: given, probability: 1}
	if first.owed = f.tokenizer.Texts[tokens[len(tokens)-1]]; first.owed != "" {
		tokens = tokens[:len(tokens)-1]
	}
	read, logits, err := f.decoder.Read(ctx, tokens, len(tokens)-1)
	first.read = read
	found, beam := map[string]float64{}, []hypothesis{first}
	for step := 1; err == nil; step++ {
		var longer []hypothesis
		for i, h := range beam {
			longer = append(longer, f.branch(h, f.probabilities(logits[i]))...)
		}
		beam = f.sift(longer, s, found)
		if len(beam) == 0 || beam[0].probability < promising || step == maxSteps || len(tokens)+step > f.decoder.Context {
			break
		}
		logits, err = f.advance(ctx, beam)
	}
	return found, err
}

// branch returns the likeliest ways for a hypothesis to go on, best first.
func (f *Fixer) branch(h hypothesis, probabilities []float32) (best []hypothesis) {
	allowed := 0.0
	for token, p := range probabilities {
		text := f.tokenizer.Texts[token]
		repaid := min(len(text), len(h.owed))
		if h.owed != "" && (repaid == 0 || text[:repaid] != h.owed[:repaid]) {
			continue
		}
		allowed += float64(p)
		if len(best) < branches || float64(p) > best[branches-1].probability {
			best = append(best[:min(len(best), branches-1)], hypothesis{h.read, int32(token), h.owed[repaid:], h.text + text[repaid:], float64(p)})
			slices.SortStableFunc(best, likeliestFirst)
		}
	}
	for i := range best {
		best[i].probability *= h.probability / allowed
	}
	return best
}

func likeliestFirst(a, b hypothesis) int { return cmp.Compare(b.probability, a.probability) }

// sift adds the hypotheses that have ended to found, and returns the best of the others.
func (f *Fixer) sift(all []hypothesis, s shape, found map[string]float64) (beam []hypothesis) {
	slices.SortStableFunc(all, likeliestFirst)
	for _, h := range all {
		if !(h.probability >= unlikely) { // Or no number, as when 16 bits overflow.
			break
		}
		text, state := s.cut(h.text)
		if state == unfinished && f.tokenizer.Texts[h.next] == "" {
			text, state = whole(h.text)
		}
		// Blank lines would fill the beam with one text.
		blankLine := strings.Contains(h.text, "\n") && strings.TrimSpace(h.text) == ""
		if state == finished {
			found[text] += h.probability
		} else if state == unfinished && !blankLine && len(beam) < beamWidth {
			beam = append(beam, h)
		}
	}
	return beam
}

// advance has the model read each hypothesis's last token.
func (f *Fixer) advance(ctx context.Context, beam []hypothesis) ([][]float32, error) {
	rows, tokens := make([]decoder.Sequence, len(beam)), make([]int32, len(beam))
	for i, h := range beam {
		rows[i], tokens[i] = h.read, h.next
	}
	rows, logits, err := f.decoder.Step(ctx, rows, tokens)
	for i, row := range rows {
		beam[i].read = row
	}
	return logits, err
}
