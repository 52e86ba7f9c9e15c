package scope

import (
	"strings"

	"github.com/repaird/repaird/internal/java"
)

const maxAtoms = 40

// Atoms returns the variables, constants and literals that fit a type, the
// most natural first.
func (s *Scope) Atoms(want *Type) []Term {
	if atoms, ok := s.atoms[want]; ok {
		return atoms
	}
	var atoms []Term
	for _, v := range s.Variables {
		if affinity := v.Type.Affinity(want); affinity > 0 {
			atoms = append(atoms, v.Scaled(affinity))
		}
	}
	if s.This != nil {
		atoms = append(atoms, Term{Code: java.Primary("this"), Type: s.This, Weight: 0.4 * s.This.Affinity(want)})
	}
	atoms = append(atoms, s.Defaults(want)...)
	atoms = append(atoms, s.Literals(want)...)
	s.atoms[want] = Best(append(atoms, s.Constants(want)...), maxAtoms)
	return s.atoms[want]
}

// Defaults returns the values that stand for nothing, or for very little.
func (s *Scope) Defaults(want *Type) []Term {
	literal := func(text string, weight float64) Term {
		return Term{Code: java.Primary(text), Type: want, Weight: weight}
	}
	var values []Term
	switch {
	case want.IsBoolean():
		values = []Term{literal("false", 0.8), literal("true", 0.7)}
	case want.IsNumeric() && (want.Kind != "class" || want.Primitive() == "int"):
		values = []Term{literal("0", 0.6), literal("1", 0.35), literal("-1", 0.2)}
	case want.IsString():
		values = []Term{literal(`""`, 0.25)}
	case want.Kind == "array" && want.Name != "" && !strings.Contains(want.Name, "<") && s.Type(want.Element).Kind != "variable":
		empty := literal("new "+strings.Replace(want.Name, "[]", "[0]", 1), 0.1)
		empty.Imports = want.Imports
		values = []Term{empty}
	}
	if want.IsNullable() {
		values = append(values, Term{Code: java.Primary("null"), Type: s.Null, Weight: 0.35})
	}
	return values
}

// Literals returns the file's literals that suit a type.
func (s *Scope) Literals(want *Type) []Term {
	var literals []Term
	for _, n := range s.Usage.Literals() {
		if t := s.literalType(n); t.Affinity(want) >= 0.3 && t != s.Null && t != s.Boolean && want.Known() {
			near := s.Near(n.Text())
			literals = append(literals, Term{Code: n.Code(), Type: t, Weight: 0.3 * near * near})
		}
	}
	return Best(literals, maxAtoms/2)
}

// TestLiterals returns the literals of a type that the failing tests hold.
func (s *Scope) TestLiterals(of *Type) []Term {
	texts := map[string][]string{"char": s.Clues.Characters, "int": s.Clues.Numbers, "long": s.Clues.Numbers}[of.Primitive()]
	if of.IsString() {
		texts = s.Clues.Strings
	}
	literals := make([]Term, len(texts))
	for i, text := range texts {
		literals[i] = Term{Code: java.Primary(text), Type: of, Weight: 0.3 * s.Near(text) * s.Near(text)}
	}
	return Best(literals, len(literals))
}

// Constants returns a type's own static instances, such as an enum's.
func (s *Scope) Constants(of *Type) []Term {
	var constants []Term
	for _, m := range of.Members {
		if m.Kind == "field" && m.Static && s.Type(m.Type) == of && of.Name != "" && !s.Readable(m.Name) {
			code := java.Primary(of.SimpleName() + "." + m.Name)
			constants = append(constants, Term{code, of, m.Name, 0.15 + 0.4*s.Near(m.Name), of.Imports})
		}
	}
	return constants
}
