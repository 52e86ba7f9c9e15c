// Package noise corrupts lines of Java at random, so that a model can learn from
// any code how to restore it. It sees only tokens, since the context of a pair
// need not parse, and it does not check that a result compiles or is wrong.
package noise

import (
	"math/rand/v2"
	"slices"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
)

// line is a span to corrupt: code[start:end].
type line struct {
	code       []lex.Token
	start, end int
	random     *rand.Rand
}

// A corruption returns the corrupted span, or nil if it does not apply at token i.
type corruption func(l *line, i int) []lex.Token

var corruptions = []struct {
	weight int
	apply  corruption
}{
	{20, rename(abstract.Variable)},
	{2, rename(abstract.Number)},
	{1, rename(abstract.String)},
	{1, rename(abstract.Char)},
	{9, substitute},
	{3, addOperand},
	{3, dropChoice},
	{3, dropBrackets},
	{4, dropGuard},
	{2, addStatement},
	{9, rename(abstract.Method)},
	{2, rename(abstract.Constant)},
	{2, rename(abstract.Type)},
	{14, exchange},
	{4, flatten},
	{7, dropArgument},
	{9, dropTerm("&&", "||")},
	{7, dropTerm("+", "-", "*", "/")},
	{5, dropCall},
	{3, dropNegation},
	{5, unwrap},
	{6, swap},
	{4, addOffset},
	{1, addNegation},
	{10, dropStatement},
}

// replayed is the share of corruptions that undo a real fix.
const replayed = 0.3

// Corrupt picks a line of code and a way to spoil it. It returns the result in
// its context, and the line as it was. It fails when no line takes that way.
func (h *Habits) Corrupt(code []lex.Token, random *rand.Rand) (w abstract.Window, original []lex.Token, ok bool) {
	spoil := byRule
	if random.Float64() < replayed {
		spoil = h.replay
	}
	l, span := spoil(code, random)
	if len(span) == 0 {
		return w, nil, false
	}
	return abstract.Window{Before: code[:l.start], Span: span, After: code[l.end:]}, code[l.start:l.end], true
}

// Sound picks a line of code to leave as it is, so that a model learns to tell those from spoiled ones.
func Sound(code []lex.Token, random *rand.Rand) (w abstract.Window, ok bool) {
	if len(code) == 0 {
		return w, false
	}
	l := lineAround(code, random.IntN(len(code)), random)
	if l.end < len(code) && random.IntN(3) == 0 { // Short lines are sound too.
		l = lineAround(code, l.end, random)
	}
	return abstract.Window{Before: code[:l.start], Span: code[l.start:l.end], After: code[l.end:]}, l.usable()
}

func byRule(code []lex.Token, random *rand.Rand) (*line, []lex.Token) {
	apply := pick(random)
	for range min(len(code), 200) {
		i := random.IntN(len(code))
		if l := lineAround(code, i, random); l.usable() {
			if span := apply(l, i); span != nil {
				return l, span
			}
		}
	}
	return nil, nil
}

func (l *line) usable() bool {
	return l.start >= 12 && l.end-l.start <= 60 && !l.is(l.start, "import", "package")
}

// around draws a token near token i, or returns -1.
func (l *line) around(i int) int {
	if j := i - 90 + l.random.IntN(130); 0 < j && j < len(l.code) {
		return j
	}
	return -1
}

// near draws tokens near token i, and returns the first that suits, or -1.
func (l *line) near(i int, suits func(j int) bool) int {
	for range 40 {
		if j := l.around(i); j >= 0 && suits(j) {
			return j
		}
	}
	return -1
}

func pick(random *rand.Rand) corruption {
	total := 0
	for _, c := range corruptions {
		total += c.weight
	}
	for i, n := 0, random.IntN(total); ; i++ {
		if n -= corruptions[i].weight; n < 0 {
			return corruptions[i].apply
		}
	}
}

func lineAround(code []lex.Token, i int, random *rand.Rand) *line {
	l := &line{code: code, start: i, end: i, random: random}
	for l.start > 0 && !code[l.start].OpensLine {
		l.start--
	}
	l.extend()
	return l
}

// extend adds the rest of the line that starts at the span's end.
func (l *line) extend() {
	for first := true; l.end < len(l.code) && (first || !l.code[l.end].OpensLine); first = false {
		l.end++
	}
}

// is reports whether token i is in the span and has one of the texts.
func (l *line) is(i int, texts ...string) bool {
	return l.start <= i && i < l.end && slices.Contains(texts, l.code[i].Text)
}

// replace returns the span with other tokens in place of code[from:to].
func (l *line) replace(from, to int, with ...lex.Token) []lex.Token {
	return slices.Concat(l.code[l.start:from], with, l.code[to:l.end])
}

// reach returns the first index from i on, in the direction step, that holds
// one of the stops or a bracket that closes outside what was passed, or that is
// just beyond the span.
func (l *line) reach(i, step int, stops ...string) int {
	for depth := 0; l.start <= i && i < l.end; i += step {
		if depth == 0 && l.is(i, stops...) {
			break
		}
		if depth += step * lex.Nesting(l.code[i].Text); depth < 0 {
			break
		}
	}
	return i
}
