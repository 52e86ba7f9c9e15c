package patterns

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

// Literal is the rule of that name.
var Literal = &Pattern{
	Name:    "literal",
	Doc:     "replaces a literal by a neighbour, by one from the file, or as the failure's message suggests",
	propose: proposeLiteral,
}

func proposeLiteral(s *site) {
	literals := where(s.values, (*java.Node).IsLiteral)
	for _, n := range literals {
		s.replaceLiteral(n, width(80, len(literals)), 1, n)
		if n.Text() == "1" && n.Parent.Is("unary_expression") && n.Parent.HasOperator("-") {
			s.choose("number", "step").add(0.5, n.Parent.Substitute(java.Primary("0")))
		}
		if twins := s.twins(n); twins != nil {
			s.replaceLiteral(n, 8, 0.3, twins...)
		}
	}
}

func (s *site) replaceLiteral(n *java.Node, limit int, factor float64, places ...*java.Node) {
	var own []scope.Term
	place := "number"
	switch {
	case n.Is("true", "false"):
		s.choose("boolean", "flip").times(factor).put(word(strconv.FormatBool(n.Is("false")), 1), places...)
		return
	case n.IsNumber():
		s.choose("number", "step").times(factor).putAll(steps(n), places...)
		own = s.numbersFor(n)
	case n.Is("string_literal") && !strings.HasPrefix(n.Text(), `"""`):
		place, own = "string", s.stringsFor(n)
	case n.Is("character_literal"):
		place, own = "character", s.charactersFor(n)
	default:
		return
	}
	for _, other := range slices.Concat(s.in(n).Literals(s.TypeOf(n)), s.in(n).TestLiterals(s.TypeOf(n))) {
		if other.Type == s.TypeOf(n) && other.Text != n.Text() && other.Text != "0" && other.Text != "1" {
			own = append(own, other.Scaled(usage.Likeness(other.Text, n.Text())/3))
		}
	}
	s.invent(place, "replace").times(factor).putAll(scope.Best(own, limit), places...)
}

func word(text string, weight float64) scope.Term { return term(java.Primary(text), weight) }

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\f", `\f`, "\b", `\b`)

// maxQuoted bounds, in bytes, what is copied from a message into a literal.
const maxQuoted = 60

func (s *site) stringsFor(n *java.Node) []scope.Term {
	old := strings.TrimSuffix(n.Text()[1:], `"`)
	var texts []scope.Term
	add := func(text string, weight float64) {
		if text != old {
			texts = append(texts, word(`"`+text+`"`, weight))
		}
	}
	for _, m := range s.mismatches() {
		switch want, got := escapes.Replace(m.want), escapes.Replace(m.got); {
		case len(want) > maxQuoted:
		case got == "":
			add(old+want, 0.5)
			add(want+old, 0.5)
		default:
			for at := range len(old) {
				if strings.HasPrefix(old[at:], got) && !strings.HasSuffix(old[:at], `\`) {
					add(old[:at]+want+old[at+len(got):], 1)
				}
			}
		}
	}
	// A string of signs is mostly a set of them, or a separator.
	for _, sign := range s.Clues.Characters {
		if sign = sign[1 : len(sign)-1]; !strings.Contains(old, sign) && sign != `"` && !strings.ContainsFunc(old, unicode.IsLetter) {
			add(old+sign, 0.03)
		}
	}
	add("", 0.03)
	add(strings.TrimSpace(old), 0.05)
	add(old+" ", 0.02)
	if !strings.Contains(old, `\`) && !strings.Contains(old, " ") {
		add(strings.ToLower(old), 0.03)
		add(strings.ToUpper(old), 0.02)
	}
	return texts
}

func (s *site) charactersFor(n *java.Node) []scope.Term {
	var characters []scope.Term
	for _, m := range s.mismatches() {
		if r := []rune(m.want); len(r) == 1 && utf16.RuneLen(r[0]) == 1 {
			text := strings.NewReplacer(`'`, `\'`, `\"`, `"`).Replace(escapes.Replace(m.want))
			characters = append(characters, word("'"+text+"'", 1))
		}
	}
	if n.Text() == "' '" || strings.HasPrefix(n.Text(), `'\`) {
		characters = append(characters, word(`'\n'`, 0.3), word(`'\r'`, 0.3), word(`'\t'`, 0.3), word(`'\f'`, 0.1), word("' '", 0.3))
	} else if len(n.Text()) == len("'a'") {
		characters = append(characters, word(strings.ToUpper(n.Text()), 0.3), word(strings.ToLower(n.Text()), 0.3))
	}
	return slices.DeleteFunc(characters, func(t scope.Term) bool { return t.Text == n.Text() })
}
