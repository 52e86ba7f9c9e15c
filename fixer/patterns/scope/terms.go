package scope

import (
	"slices"

	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

const maxTerms = 100

// Terms returns expressions that fit a type, the most natural first: atoms,
// one call or selection on them, and what the member already computes.
func (s *Scope) Terms(want *Type) []Term {
	if terms, ok := s.terms[want]; ok {
		return terms
	}
	terms := slices.Concat(s.members(s.giving(want)), s.Atoms(want), s.elements(want), s.Creations(want), s.computed(want))
	s.terms[want] = Best(terms, maxTerms)
	return s.terms[want]
}

// giving rates members as sources of a value of a type.
func (s *Scope) giving(want *Type) func(*protocol.Member) float64 {
	return func(m *protocol.Member) float64 {
		affinity := s.Type(m.Type).Affinity(want)
		if affinity > 0 && m.Kind == "method" && usage.IsCommand(m.Name) {
			return 0.1 * affinity
		}
		return 0.5 * affinity
	}
}

// answering rates members as things to ask about a value, with no arguments and no effect.
func (s *Scope) answering(m *protocol.Member) float64 {
	if len(m.Params) > 0 || s.Type(m.Type).Kind == "void" || s.Type(m.Type).IsBoolean() || usage.IsCommand(m.Name) || usage.IsPlumbing(m.Name) {
		return 0
	}
	return 0.4
}

// elements returns the sizes of containers and the elements of arrays.
func (s *Scope) elements(want *Type) []Term {
	var terms []Term
	for _, v := range s.receivers() {
		if size, ok := s.Size(v); ok {
			terms = append(terms, size.Scaled(0.5*s.Int.Affinity(want)))
		}
		element := s.Type(v.Type.Element)
		if v.Type.Kind != "array" || !element.Fits(want) {
			continue
		}
		for _, index := range First(s.Atoms(s.Int), 5) {
			weight := 0.2 * v.Weight * min(1, index.Weight) * element.Affinity(want)
			terms = append(terms, Term{Code: v.Followed("[" + index.Text + "]"), Type: element, Name: v.Name, Weight: weight})
		}
	}
	return terms
}

// reach is how many lines from the site its member's expressions are looked for.
const reach = 60

// computed returns the member's compound expressions that are valid here too.
func (s *Scope) computed(want *Type) []Term {
	if s.nearby == nil {
		s.nearby = []Term{}
		for n := range s.member.Walk() {
			if len(n.Children) > 0 && n.End-n.Start < 80 && n.IsExpression() && s.isReusable(n) {
				s.nearby = append(s.nearby, s.TermOf(n).Scaled(0.5*usage.Closeness(n.Line()-s.line)))
			}
		}
	}
	var terms []Term
	for _, t := range s.nearby {
		terms = append(terms, t.Scaled(t.Type.Affinity(want)))
	}
	return terms
}

func (s *Scope) isReusable(n *java.Node) bool {
	if distance := n.Line() - s.line; distance > reach || distance < -reach || n.IsDiscarded() || s.NamesType(n) ||
		!s.TypeOf(n).Known() || n.Holds("assignment_expression", "update_expression", "lambda_expression", "method_reference") {
		return false
	}
	for part := range n.Walk() {
		if s.readsTooEarly(part) || part.Kind == "identifier" && part.IsExpression() && !s.NamesType(part) &&
			(!s.Readable(part.Text()) || s.visible[part.Text()].Type != s.TypeOf(part)) {
			return false
		}
	}
	return true
}

// readsTooEarly reports whether n is a field of this that has no value here yet.
func (s *Scope) readsTooEarly(n *java.Node) bool {
	return n.Is("field_access") && n.Child("object").Is("this") && !n.IsWritten() && s.Lacks(n.Name())
}
