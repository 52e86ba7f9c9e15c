package abstract

import (
	"hash/crc32"
	"math/bits"
	"slices"

	"github.com/repaird/repaird/internal/lex"
)

// Limits, in tokens unless they say otherwise.
const (
	// MaxSpan is the longest span that the model reads at once.
	MaxSpan = 160
	// Tokens of the context that are next to the span know their exact place.
	nextBefore, nextAfter = 22, 10
	// What is beyond a vocabulary's Context gives only symbols and counts, which cost far less.
	farBefore, farAfter = 400, 200
	maxSymbols          = 88
	maxVariants         = 16
)

// Columns is the number of features of a token, and of a symbol.
const Columns = 12

// Window is a span in its context.
type Window struct {
	Before, Span, After []lex.Token
}

// Input is a window as the model reads it.
type Input struct {
	// Tokens has a row for each near token and for the two marks around the
	// span. Its last column is the row in Symbols, or -1.
	Tokens [][Columns + 1]int32
	// Symbols has a row for each symbol.
	Symbols [][Columns]int32

	vocabulary *Vocabulary
	tokens     []lex.Token
	start, end int // of the span in tokens
	firstGap   int // the row of the span's first token
	symbolOf   []int
	symbols    []*symbol
	ids        map[string]int
	numbered   [roles]int
}

// Span returns the tokens that a script edits.
func (in *Input) Span() []lex.Token { return in.tokens[in.start:in.end] }

// Encode abstracts a window, whose span has at most MaxSpan tokens.
func (v *Vocabulary) Encode(task Task, w Window) *Input {
	before, after := w.Before[max(0, len(w.Before)-farBefore):], w.After[:min(len(w.After), farAfter)]
	in := &Input{
		vocabulary: v, tokens: slices.Concat(before, w.Span, after), ids: map[string]int{},
		start: len(before), end: len(before) + len(w.Span),
	}
	in.symbolOf = make([]int, len(in.tokens))
	in.collect()
	in.addVariants()
	in.addTokens(max(0, in.start-v.Context.Before), in.start)
	in.addMark(firstTask + int(task))
	in.firstGap = len(in.Tokens)
	in.addTokens(in.start, in.end)
	in.addMark(wordClose)
	in.addTokens(in.end, min(len(in.tokens), in.end+v.Context.After))
	inSpan := in.symbols[:slices.IndexFunc(append(slices.Clip(in.symbols), &symbol{}), func(s *symbol) bool { return s.inside == 0 })]
	for _, s := range in.symbols {
		in.Symbols = append(in.Symbols, in.symbolRow(s, inSpan))
	}
	return in
}

// All features index one table of embeddings, in which each has a range.
// Index 0 means that a feature is absent.
const (
	hashedParts, hashedTypes, hashedNeighbours = 4096, 256, 256

	atRole      = 1
	atPlace     = atRole + 2*roles
	atRemaining = atPlace + nextBefore + nextAfter + 32
	atUse       = atRemaining + 16
	atPairs     = atUse + 5*3*3
	atDepth     = atPairs + 2*2*2*4
	atDistance  = atDepth + 8
	atVariant   = atDistance + 12
	atCounts    = atVariant + (len(variants)+1)*4
	atType      = atCounts + 5*5
	atPrevious  = atType + hashedTypes
	atNext      = atPrevious + hashedNeighbours
	atPart      = atNext + hashedNeighbours
	atWord      = atPart + hashedParts
)

// Features returns the size of the table of embeddings.
func (v *Vocabulary) Features() int { return atWord + v.Size() }

// For returns the same input with another task.
func (in *Input) For(task Task) *Input {
	other := *in
	other.Tokens = slices.Clone(in.Tokens)
	other.Tokens[in.firstGap-1][0] = int32(atWord + firstTask + int(task))
	return &other
}

func (in *Input) addMark(word int) {
	in.Tokens = append(in.Tokens, [Columns + 1]int32{0: int32(atWord + word), Columns: -1})
}

func (in *Input) addTokens(from, to int) {
	depth, closest := 0, slices.Repeat([]int{-1}, len(in.symbols))
	for i := from; i < to; i++ {
		id := in.symbolOf[i]
		s := in.symbols[id]
		if closest[id] < 0 {
			closest[id] = in.closest(s, in.symbols)
		}
		role := RoleAt(in.tokens, i)
		place, remaining := in.place(i)
		pairs := flag(count(s.follows, in.symbolAt(i-1)) > 1) + 2*flag(count(s.precedes, in.symbolAt(i+1)) > 1) +
			4*flag(in.tokens[i].OpensLine && i != in.start) + 8*closest[id]
		depth += min(0, lex.Nesting(s.text))
		row := s.row(atRole+int(role), atPlace+place, remaining, atPairs+pairs, atDepth+clamp(depth+2, 7), 0)
		depth += max(0, lex.Nesting(s.text))
		in.Tokens = append(in.Tokens, [Columns + 1]int32(append(row[:], int32(id))))
	}
}

func (in *Input) place(i int) (place, remaining int) {
	switch {
	case i < in.start-nextBefore:
		return nextBefore - 1, atDistance + min((in.start-nextBefore-i)/8, 11)
	case i < in.start:
		return in.start - 1 - i, 0
	case i >= in.end+nextAfter:
		return nextBefore + nextAfter - 1, atDistance + min((i-nextAfter-in.end)/8, 11)
	case i >= in.end:
		return nextBefore + i - in.end, 0
	}
	return nextBefore + nextAfter + min(i-in.start, 31), atRemaining + min(in.end-1-i, 15)
}

func (in *Input) symbolRow(s *symbol, inSpan []*symbol) [Columns]int32 {
	variant := atVariant + 4*s.variant + in.closest(s, inSpan)
	if s.at < 0 {
		return s.row(atRole+roles+int(s.role), variant, 0, 0, 0, 0)
	}
	return s.row(atRole+roles+int(s.role), variant, atDistance+magnitude(s.distance, 11),
		atCounts+5*magnitude(s.before, 4)+magnitude(s.after, 4),
		atPrevious+hash(in.shapeAt(s.at-1), hashedNeighbours), atNext+hash(in.shapeAt(s.at+1), hashedNeighbours))
}

// row joins six features of an occurrence to those of the symbol itself.
func (s *symbol) row(features ...int) (row [Columns]int32) {
	features = append(features, atWord+s.word, atUse+9*magnitude(s.before+s.after, 4)+3*min(s.inside, 2)+min(s.assigned, 2))
	if s.declared != "" {
		features = append(features, atType+hash(s.declared, hashedTypes))
	}
	for i, part := range s.parts {
		if i == 0 || i >= len(s.parts)-2 {
			features = append(features, atPart+hash(part, hashedParts))
		}
	}
	for i, feature := range features {
		row[i] = int32(feature)
	}
	return row
}

// closest returns the greatest likeness of s to another symbol of its role.
func (in *Input) closest(s *symbol, among []*symbol) (best int) {
	if s.role == Syntax {
		return 0
	}
	for _, other := range among {
		if other != s && other.role == s.role && other.at >= 0 {
			best = max(best, likeness(s.parts, other.parts))
		}
	}
	return best
}

// shapeAt returns the text of syntax, and the role of anything else.
func (in *Input) shapeAt(i int) string {
	if i < 0 || i >= len(in.tokens) || in.tokens[i].Kind == lex.Syntax {
		return textAt(in.tokens, i)
	}
	return roleNames[RoleAt(in.tokens, i)]
}

func hash(text string, size uint32) int { return int(crc32.ChecksumIEEE([]byte(text)) % size) }

func magnitude(n, most int) int { return min(bits.Len(uint(n)), most) }

func clamp(n, most int) int { return max(0, min(n, most)) }

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func count(list []int, value int) (n int) {
	for _, item := range list {
		n += flag(item == value)
	}
	return n
}
