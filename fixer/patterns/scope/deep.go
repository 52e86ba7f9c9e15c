package scope

import (
	"slices"

	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

// The lists in this file are ten times as long as those of Terms and Conditions.
// They are for the few holes that verdicts have shown to bear on the failure.
const (
	maxDeep = 1500
	// deepSubjects bounds the values that they are built on, and pairSubjects those that are taken two at a time.
	deepSubjects, pairSubjects = 40, 14
)

// DeepTerms adds to Terms rarer members and arguments, a second call in a chain, and arithmetic.
func (s *Scope) DeepTerms(want *Type) []Term {
	if terms, ok := s.deepTerms[want]; ok {
		return terms
	}
	terms := slices.Concat(s.Terms(want), s.TestLiterals(want), s.membersOf(s.objects(), deepWidth, s.giving(want)))
	if want.IsNumeric() {
		terms = append(terms, s.arithmetic(want)...)
	}
	s.deepTerms[want] = Best(terms, maxDeep)
	return s.deepTerms[want]
}

// facets returns the scope's subjects, and what their methods answer when asked with no arguments.
func (s *Scope) facets() []Term {
	if s.facetTerms == nil {
		asked := s.membersOf(s.receivers(), usualWidth, s.answering)
		s.facetTerms = Best(append(s.subjects(), asked...), 2*deepSubjects)
	}
	return s.facetTerms
}

func (s *Scope) objects() []Term {
	return First(slices.DeleteFunc(slices.Clone(s.facets()), isPlain), deepSubjects)
}

func (s *Scope) numbers() []Term {
	return Best(slices.DeleteFunc(slices.Concat(s.facets(), s.Terms(s.Int)), func(t Term) bool { return !isQuantity(t) }), deepSubjects)
}

func (s *Scope) arithmetic(want *Type) (terms []Term) {
	add := func(code java.Code, weight float64, a, b Term) {
		terms = append(terms, Term{Code: code, Type: a.Type, Weight: weight * a.Weight * b.Weight, Imports: slices.Concat(a.Imports, b.Imports)})
	}
	numbers := First(slices.DeleteFunc(s.numbers(), func(t Term) bool { return !t.Type.Fits(want) }), pairSubjects)
	for i, a := range numbers {
		for _, step := range [][2]string{{"+", "1"}, {"-", "1"}, {"*", "2"}, {"/", "2"}} {
			add(a.Binary(step[0], java.Primary(step[1])), 0.1, a, literal(""))
		}
		for _, b := range numbers[i+1:] {
			add(a.Binary("+", b.Code), 0.1, a, b)
			add(a.Binary("*", b.Code), 0.02, a, b)
			add(java.Primary("Math.min("+a.Text+", "+b.Text+")"), 0.04, a, b)
			add(java.Primary("Math.max("+a.Text+", "+b.Text+")"), 0.04, a, b)
			for _, pair := range [][2]Term{{a, b}, {b, a}} {
				add(pair[0].Binary("-", pair[1].Code), 0.08, a, b)
				add(pair[0].Binary("/", pair[1].Code), 0.02, a, b)
				add(pair[0].Binary("%", pair[1].Code), 0.01, a, b)
			}
		}
	}
	return terms
}

// DeepConditions adds to Conditions tests of more values, tests against the
// literals of the file and the failing tests, and tests that allow for null.
func (s *Scope) DeepConditions() []Term {
	if s.deepConditions != nil {
		return s.deepConditions
	}
	numbers := s.numbers()
	tests := slices.Concat(s.predicates(s.DeepTerms(s.Boolean)), s.comparisons(First(numbers, pairSubjects)), s.bounds(numbers))
	for _, v := range First(s.facets(), deepSubjects) {
		tests = slices.Concat(tests, s.testsOf(v), s.matches(v), s.nullSafe(v))
	}
	s.deepConditions = Best(append(s.preferWritten(tests), s.Conditions()...), maxDeep)
	return s.deepConditions
}

// bounds sets numbers against the literals that the file and the tests use.
func (s *Scope) bounds(numbers []Term) (tests []Term) {
	limits := slices.Concat(First(s.Literals(s.Int), 5), First(s.TestLiterals(s.Int), 4))
	for _, n := range First(numbers, pairSubjects) {
		for _, limit := range limits {
			for _, operator := range comparers {
				if limit.Text != "0" && limit.Text != "1" {
					tests = append(tests, s.compare(n, operator, limit, 0.15))
				}
			}
		}
	}
	return tests
}

// matches compares a value with literals, and with the other values of its type.
func (s *Scope) matches(v Term) (tests []Term) {
	if v.Type.IsNumeric() || v.Type.IsBoolean() || !v.Type.Known() {
		return nil
	}
	for _, other := range Best(slices.Concat(s.Atoms(v.Type), s.TestLiterals(v.Type)), deepSubjects) {
		if other.Text == v.Text || other.Type != v.Type {
			continue
		}
		tests = append(tests, s.compare(v, "==", other, identity(v.Type)), s.compare(v, "!=", other, identity(v.Type)))
		for i, method := range []string{"equals", "startsWith", "endsWith", "contains", "equalsIgnoreCase"} {
			if v.Type.IsString() || i == 0 && v.Type.Kind == "class" {
				call := s.test(v.Followed("."+method+"("+other.Text+")"), 0.4*v.Weight*other.Weight/float64(1+2*min(i, 2)), other.Imports...)
				tests = append(tests, call, s.test(call.Prefixed("!"), call.Weight, call.Imports...))
			}
		}
	}
	return tests
}

// identity rates comparing values of a type with ==.
func identity(t *Type) float64 {
	switch {
	case t.IsString():
		return 0
	case t.Kind == "class" || t.Kind == "array":
		return 0.1
	}
	return 0.8
}

// nullSafe returns tests of a value that may be null as well as empty.
func (s *Scope) nullSafe(v Term) (tests []Term) {
	var empty, filled java.Code
	switch size, sized := s.Size(v); {
	case !sized || usage.IsCommand(v.Name):
		return nil
	case v.Type.Method("isEmpty", 0) != nil && (s.Usage.Has("isEmpty") || !v.Type.IsString()):
		empty = v.Followed(".isEmpty()")
		filled = empty.Prefixed("!")
	default:
		empty, filled = size.Binary("==", java.Primary("0")), size.Binary(">", java.Primary("0"))
	}
	null := java.Primary("null")
	return []Term{s.test(v.Binary("==", null).Binary("||", empty), 0.2*v.Weight), s.test(v.Binary("!=", null).Binary("&&", filled), 0.2*v.Weight)}
}
