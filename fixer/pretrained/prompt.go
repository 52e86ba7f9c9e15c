package pretrained

import (
	"math"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// The sizes of what the model is shown, in bytes.
const (
	// The prefix is at least prefixBytes long. It starts on a multiple of
	// prefixStep, so that sites near each other share it in the decoder's cache.
	prefixBytes = 1024
	prefixStep  = 512
	suffixBytes = 512
	// maxLine is the most of the lines that are changed.
	maxLine = 1000
)

// maxContext is in tokens. The prefix gets half of it, and the suffix an eighth.
const maxContext = 1024

var unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

// prompt is the code around a gap that opens a line.
type prompt struct {
	*Fixer
	head []int32
	// opening is text that the middle follows directly. A token may span the two, so
	// they are encoded together, and then lose the first dropped tokens.
	opening string
	dropped int
}

func lineStart(file *java.File, offset int) int {
	start, _ := file.LineSpan(file.Line(offset))
	return start
}

// following returns the start of the text after an offset.
func following(file *java.File, offset int) string {
	return strings.ToValidUTF8(file.Text[offset:min(offset+suffixBytes, len(file.Text))], "")
}

// newPrompt returns the prompt for a gap from the start of a line up to the suffix.
func (f *Fixer) newPrompt(file *java.File, start int, suffix string) prompt {
	from := max(0, start-prefixBytes) / prefixStep * prefixStep
	if from > 0 {
		_, from = file.LineSpan(file.Line(from - 1))
	}
	t, room := f.tokenizer, min(f.decoder.Context, maxContext)
	prefix := unixLines.Replace(file.Text[min(from, start):start])
	before := t.Encode(prefix)
	dropped := max(0, len(before)-room/2)
	if !f.fillsMiddle() {
		return prompt{f, t.Start, prefix, dropped}
	}
	after := t.Encode(unixLines.Replace(suffix))
	return prompt{Fixer: f, head: slices.Concat(t.Start, t.FIM[:1], before[dropped:], t.FIM[1:2], after[:min(len(after), room/8)], t.FIM[2:])}
}

// with returns the prompt's tokens, with that text in the gap.
func (p prompt) with(middle string) []int32 {
	return slices.Concat(p.head, p.tokenizer.Encode(p.opening + unixLines.Replace(middle))[p.dropped:])
}

// probabilities turns logits into probabilities, in place. The token end gets that of all the controls.
func (f *Fixer) probabilities(logits []float32) []float32 {
	logits = logits[:len(f.tokenizer.Texts)] // A graph may pad its vocabulary.
	top, sum := slices.Max(logits), 0.0
	for i, logit := range logits {
		p := math.Exp(float64(logit - top))
		logits[i], sum = float32(p), sum+p
	}
	for i := range logits {
		logits[i] /= float32(sum)
	}
	for _, control := range f.tokenizer.Controls {
		if end := f.end(); control != end {
			logits[end], logits[control] = logits[end]+logits[control], 0
		}
	}
	return logits
}
