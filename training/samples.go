package training

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/training/noise"
	"github.com/repaird/repaird/training/pairs"
)

// sample is something for the model to learn: for this task and window, write that.
type sample struct {
	task   abstract.Task
	window abstract.Window
	want   []lex.Token
}

// changesOf keeps the pairs whose spans the model can read, and that differ.
func changesOf(all []pairs.Pair) (changes []change) {
	for _, pair := range all {
		w, fixed := pair.Tokens()
		if max(len(w.Span), len(fixed)) > abstract.MaxSpan {
			continue
		}
		if script := abstract.Diff(lex.Texts(w.Span), lex.Texts(fixed)); len(script) > 0 {
			changes = append(changes, change{pair.Family, w, fixed, script})
		}
	}
	return changes
}

// withoutSweeps keeps only the first few repeats of a change to names within a
// family. One refactoring can touch hundreds of lines, and teaches no more than
// ten of them do.
func withoutSweeps(changes []change) []change {
	const repeats = 10
	seen := map[string]int{}
	return slices.DeleteFunc(changes, func(c change) bool {
		e := c.script[0]
		touched := append(lex.Texts(c.window.Span[e.From:e.To]), e.Tokens...)
		if !slices.ContainsFunc(touched, func(text string) bool { return lex.Of(text).Kind != lex.Syntax }) {
			return false
		}
		key := fmt.Sprint(c.family, touched)
		seen[key]++
		return seen[key] > repeats
	})
}

func fixes(task abstract.Task, changes []change) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		for _, c := range changes {
			if !yield(sample{task, c.window, c.fixed}) {
				return
			}
		}
	}
}

func breaks(changes []change) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		for _, c := range changes {
			if !yield(c.backwards()) {
				return
			}
		}
	}
}

func (c change) backwards() sample {
	return sample{abstract.Break, abstract.Window{Before: c.window.Before, Span: c.fixed, After: c.window.After}, c.window.Span}
}

func concat(sources ...iter.Seq[sample]) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		for _, source := range sources {
			for s := range source {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// derived yields what else the changes can teach: each backwards, and some with a span of several lines.
func derived(changes []change, random *rand.Rand) iter.Seq[sample] {
	return func(yield func(sample) bool) {
		for _, c := range changes {
			if !yield(c.backwards()) || random.IntN(4) == 0 && !yield(widened(c, random)) {
				return
			}
		}
	}
}

// expressible returns the samples that the model can read and write.
func expressible(v *abstract.Vocabulary, sources ...iter.Seq[sample]) (kept []sample) {
	all := slices.Collect(concat(sources...))
	for i, ok := range inParallel(len(all), func(i int) bool { in, _ := all[i].encode(v); return in != nil }) {
		if ok {
			kept = append(kept, all[i])
		}
	}
	return kept
}

// habitsOf learns from the changes of one edit.
func habitsOf(changes []change, v *abstract.Vocabulary) *noise.Habits {
	const common, margin = 800, 150
	var fixes []noise.Fix
	for _, c := range changes {
		if e, w := c.script[0], c.window; len(c.script) == 1 {
			c.window.Before, c.window.After = w.Before[max(0, len(w.Before)-margin):], w.After[:min(len(w.After), margin)]
			from := len(c.window.Before) + e.From
			fixes = append(fixes, noise.Fix{Code: c.code(), From: from, To: from + len(e.Tokens), Buggy: w.Span[e.From:e.To]})
		}
	}
	return noise.Learn(fixes, v.Idioms()[:min(common, len(v.Idioms()))])
}

// widened moves whole lines of the context into the span.
func widened(c change, random *rand.Rand) sample {
	w := c.window
	from, to := max(0, len(w.Before)-random.IntN(16)), min(len(w.After), random.IntN(16))
	for from > 0 && from < len(w.Before) && !w.Before[from].OpensLine {
		from--
	}
	for to < len(w.After) && !w.After[to].OpensLine {
		to++
	}
	return sample{
		abstract.Fix,
		abstract.Window{Before: w.Before[:from], Span: slices.Concat(w.Before[from:], w.Span, w.After[:to]), After: w.After[to:]},
		slices.Concat(w.Before[from:], c.fixed, w.After[:to]),
	}
}
