package abstract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/repaird/repaird/internal/lex"
)

// symbol is a distinct token of a window, with what the window says about it.
// The model copies names and literals by pointing at their symbols.
type symbol struct {
	text  string
	role  Role
	word  int
	parts []string
	// at is the occurrence nearest to the span, or -1 for a variant.
	at, distance          int
	before, inside, after int
	// declared is the type written before one of the occurrences.
	declared string
	assigned int
	// variant says how the symbol was made from the symbol source, if it was.
	variant, source int
	// follows and precedes list the symbol's neighbours; follows2 holds the two before.
	follows, precedes []int
	follows2          [][2]int
}

// collect fills the table of symbols from the span outwards, so that a full
// table lacks only far names, and the span's names get the first numbers.
func (in *Input) collect() {
	for i := in.start; i < in.end; i++ {
		in.note(i, 0).inside++
	}
	for distance := 1; distance <= max(in.start, len(in.tokens)-in.end); distance++ {
		if i := in.start - distance; i >= 0 {
			in.note(i, distance).before++
		}
		if i := in.end + distance - 1; i < len(in.tokens) {
			in.note(i, distance).after++
		}
	}
	for i, id := range in.symbolOf {
		if id >= 0 {
			s := in.symbols[id]
			s.follows = append(s.follows, in.symbolAt(i-1))
			s.follows2 = append(s.follows2, [2]int{in.symbolAt(i - 2), in.symbolAt(i - 1)})
			s.precedes = append(s.precedes, in.symbolAt(i+1))
		}
	}
}

// note records an occurrence. When the table is full, the symbol that it
// returns is in no table.
func (in *Input) note(i, distance int) *symbol {
	text := in.tokens[i].Text
	id, known := in.ids[text]
	if !known {
		if len(in.symbols) >= maxSymbols && distance > in.vocabulary.Context.Before {
			in.symbolOf[i] = -1
			return &symbol{}
		}
		id = in.add(&symbol{text: text, role: RoleAt(in.tokens, i), at: i, distance: distance})
	}
	in.symbolOf[i] = id
	s := in.symbols[id]
	if s.declared == "" && in.tokens[i].Kind == lex.Name {
		s.declared = typeBefore(in.tokens, i)
	}
	if next := textAt(in.tokens, i+1); distance > 0 && slices.Contains([]string{"=", "++", "--", "+=", "-="}, next) {
		s.assigned++
	}
	return s
}

func (in *Input) add(s *symbol) int {
	var idiom bool
	if s.word, idiom = in.vocabulary.ids[s.text]; !idiom {
		s.word = firstNumber + int(s.role)*numbersARole + min(in.numbered[s.role], numbersARole-1)
		in.numbered[s.role]++
	}
	if s.role != Syntax {
		s.parts = parts(strings.Trim(s.text, `"'`))
		for i, part := range s.parts {
			s.parts[i] = strings.ToLower(part)
		}
	}
	in.ids[s.text] = len(in.symbols)
	in.symbols = append(in.symbols, s)
	return len(in.symbols) - 1
}

func (in *Input) symbolAt(i int) int {
	if i < 0 || i >= len(in.symbolOf) {
		return -1
	}
	return in.symbolOf[i]
}

var primitives = strings.Fields("boolean byte char short int long float double void")

// typeBefore returns the type with which tokens[i] is declared there, or "".
func typeBefore(tokens []lex.Token, i int) string {
	switch previous := textAt(tokens, i-1); {
	case previous == "]" && textAt(tokens, i-2) == "[":
		return textAt(tokens, i-3) + "[]"
	case previous == ">":
		for j := i - 2; j > max(0, i-10) && (tokens[j].Kind == lex.Name || strings.Contains("<>,?.", tokens[j].Text)); j-- {
			if tokens[j].Text == "<" && RoleAt(tokens, j-1) == Type {
				return tokens[j-1].Text
			}
		}
	case previous != "" && (tokens[i-1].Kind == lex.Name || slices.Contains(primitives, previous)):
		return previous
	}
	return ""
}

// parts cuts text at punctuation, at digits and at the humps of camel case.
func parts(text string) []string {
	var found []string
	start, previous := -1, ' '
	for i, r := range text + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		hump := unicode.IsUpper(r) && unicode.IsLower(previous) || unicode.IsDigit(r) != unicode.IsDigit(previous)
		if start >= 0 && (!inWord || hump) {
			found, start = append(found, text[start:i]), -1
		}
		if start < 0 && inWord {
			start = i
		}
		previous = r
	}
	return found
}

// Likeness rates from 0 to 3 how many of their words two names share.
func Likeness(a, b string) int {
	lower := func(text string) []string { return strings.Fields(strings.ToLower(strings.Join(parts(text), " "))) }
	return likeness(lower(a), lower(b))
}

func likeness(a, b []string) int {
	shared := 0
	for _, part := range a {
		if slices.Contains(b, part) {
			shared++
		}
	}
	switch total := len(a) + len(b); {
	case shared == 0:
		return 0
	case 4*shared < total:
		return 1
	case 3*shared < total:
		return 2
	}
	return 3
}
