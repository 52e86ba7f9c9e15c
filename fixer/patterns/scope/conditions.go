package scope

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

const (
	maxConditions = 200
	// maxSubjects bounds the values of each kind that conditions are about.
	maxSubjects = 8
)

// Conditions returns tests that could be made here, the most natural first.
func (s *Scope) Conditions() []Term {
	if s.conditions != nil {
		return s.conditions
	}
	numbers := slices.DeleteFunc(slices.Concat(s.Terms(s.Int), s.Variables), func(t Term) bool { return !isQuantity(t) })
	tests := slices.Concat(s.predicates(s.Terms(s.Boolean)), s.comparisons(Best(numbers, maxSubjects)), s.borrowedConditions())
	for _, v := range Best(s.subjects(), 2*maxSubjects) {
		tests = append(tests, s.testsOf(v)...)
	}
	s.conditions = Best(s.preferWritten(tests), maxConditions)
	return s.conditions
}

// preferWritten favours the tests that the file makes somewhere.
func (s *Scope) preferWritten(tests []Term) []Term {
	for i, test := range tests {
		if s.Usage.Has(test.Text) {
			tests[i].Weight *= 2
		}
	}
	return tests
}

func (s *Scope) test(code java.Code, weight float64, imports ...string) Term {
	return Term{Code: code, Type: s.Boolean, Weight: weight, Imports: imports}
}

func (s *Scope) compare(a Term, operator string, b Term, weight float64) Term {
	return s.test(a.Binary(operator, b.Code), weight*a.Weight*b.Weight, slices.Concat(a.Imports, b.Imports)...)
}

func literal(text string) Term { return Term{Code: java.Primary(text), Weight: 1} }

// predicates returns the boolean variables and calls, each way round.
func (s *Scope) predicates(booleans []Term) []Term {
	var tests []Term
	for _, t := range booleans {
		if t.Name != "" {
			tests = append(tests, t, s.test(t.Prefixed("!"), t.Weight, t.Imports...))
		}
	}
	return tests
}

// subjects returns the variables and nearby expressions that new code might be about.
func (s *Scope) subjects() []Term {
	subjects := slices.Clone(s.Variables)
	for _, t := range s.computed(s.Unknown) {
		if t.Name != "" && !usage.IsCommand(t.Name) && !strings.HasPrefix(t.Text, "new ") {
			subjects = append(subjects, t)
		}
	}
	return subjects
}

// testsOf returns the tests that a value's type invites.
func (s *Scope) testsOf(v Term) []Term {
	var tests []Term
	both := func(other Term, weight float64) {
		tests = append(tests, s.compare(v, "==", other, weight), s.compare(v, "!=", other, weight))
	}
	if v.Type.IsNullable() {
		both(literal("null"), 0.7)
	}
	if size, ok := s.Size(v); ok {
		tests = append(tests, s.compare(size, "==", literal("0"), 0.25), s.compare(size, ">", literal("0"), 0.25))
	}
	if v.Type.Kind == "char" || v.Type.Kind == "enum" {
		for _, other := range First(s.Atoms(v.Type), maxSubjects) {
			if other.Text != v.Text && other.Type != s.Null {
				both(other, 0.8)
			}
		}
	}
	if v.Type.Kind == "char" {
		for _, class := range []string{"Whitespace", "Digit", "Letter"} {
			call := java.Primary("Character.is" + class + "(" + v.Text + ")")
			tests = append(tests, s.test(call, 0.04*v.Weight), s.test(call.Prefixed("!"), 0.04*v.Weight))
		}
	}
	if v.Type.Kind == "double" || v.Type.Kind == "float" {
		call := java.Primary("Double.isNaN(" + v.Text + ")")
		tests = append(tests, s.test(call, 0.05*v.Weight), s.test(call.Prefixed("!"), 0.05*v.Weight))
	}
	for _, sub := range First(s.Subtypes(v.Type), 3) {
		is := v.Binary("instanceof", sub.Code)
		tests = append(tests, s.test(is, 0.15*v.Weight*sub.Weight), s.test(is.Prefixed("!"), 0.1*v.Weight*sub.Weight))
	}
	return tests
}

// Subtypes returns the names of the classes below a type that the file mentions.
func (s *Scope) Subtypes(of *Type) []Term {
	var names []Term
	for _, t := range s.Types {
		if name := t.SimpleName(); t.Kind == "class" && of.Known() && of.IsNullable() && t.Class != of.Class && t.Fits(of) &&
			t.Imports == nil && s.Usage.Has(name) {
			names = append(names, Term{Code: java.Primary(name), Type: t, Name: name, Weight: s.Near(name)})
		}
	}
	return Best(names, maxSubjects)
}

func isQuantity(t Term) bool { return t.Name != "" && t.Type.IsNumeric() && !usage.IsCommand(t.Name) }

var comparers = []string{"<", ">", ">=", "==", "!=", "<="}

// comparisons sets numbers against zero, one and each other.
func (s *Scope) comparisons(numbers []Term) []Term {
	var tests []Term
	for i, a := range numbers {
		for _, c := range []struct {
			operator, bound string
			weight          float64
		}{{">", "0", 0.35}, {"==", "0", 0.3}, {"<", "0", 0.2}, {">=", "0", 0.2}, {"!=", "0", 0.18}, {"<=", "0", 0.14},
			{">", "1", 0.07}, {"==", "1", 0.07}, {"<=", "1", 0.04}, {"==", "-1", 0.04}, {"!=", "-1", 0.04}} {
			if !isSize(a) || c.bound == "1" || c.bound == "0" && (c.operator == ">" || c.operator == "==") {
				tests = append(tests, s.compare(a, c.operator, literal(c.bound), c.weight))
			}
		}
		for _, b := range numbers[i+1:] {
			for _, operator := range comparers {
				tests = append(tests, s.compare(a, operator, b, 0.1))
			}
		}
	}
	return tests
}

// isSize reports whether a number is never negative, which leaves few tests worth making.
func isSize(t Term) bool { return (t.Name == "size" || t.Name == "length") && t.Text != t.Name }

func (s *Scope) borrowedConditions() []Term {
	var tests []Term
	for _, loan := range s.Borrow(usage.Condition, 30) {
		tests = append(tests, s.test(loan.Code(), 0.5*loan.Weight))
		if loan.Edits == nil && !loan.Node.HasOperator("&&", "||") {
			tests = append(tests, s.test(loan.Node.Negated(), 0.25*loan.Weight))
		}
	}
	return tests
}
