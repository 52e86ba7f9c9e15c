package patterns

import (
	"slices"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

// Condition is the rule of that name.
var Condition = &Pattern{
	Name:    "condition",
	Doc:     "narrows or widens a condition by a clause, drops a clause, or replaces one",
	propose: proposeCondition,
}

func proposeCondition(s *site) {
	conditions := where(s.conditions(), func(n *java.Node) bool { return !n.Wrapped().Parent.HasOperator("!") })
	limit := width(360, len(conditions)+1)
	for _, n := range conditions {
		clauses := s.clausesFor(n, limit)
		s.join(n, "&&", "narrow", clauses)
		s.join(n, "||", "widen", clauses)
		if n.HasOperator("&&", "||") {
			s.dropClause(n)
		} else {
			s.invent("condition", "replace").times(0.5).putAll(scope.First(clauses, limit/2), n)
		}
	}
}

// clausesFor returns tests that the condition around n does not make yet.
func (s *site) clausesFor(n *java.Node, limit int) []scope.Term {
	return scope.Best(s.unmade(slices.Concat(s.variations(n), s.in(n).Conditions())), limit)
}

func (s *site) unmade(clauses []scope.Term) []scope.Term {
	made := map[string]bool{}
	for _, other := range s.conditions() {
		made[other.Text()], made[other.Negated().Text] = true, true
	}
	return slices.DeleteFunc(slices.Clone(clauses), func(t scope.Term) bool { return made[t.Text] })
}

// variations returns copies of a clause with one value changed, since a new
// clause is often the old one asked of something else.
func (s *site) variations(clause *java.Node) []scope.Term {
	if clause.HasOperator("&&", "||") {
		clause = clause.Child("right").Unwrapped()
	}
	var copies []scope.Term
	for _, n := range s.values {
		if n == clause || !clause.Contains(n.Start, n.End) || len(n.Children) > 0 && !n.Is("field_access") || n.Is("null_literal", "true", "false") {
			continue
		}
		values := scope.First(s.in(clause).Atoms(s.TypeOf(n)), 8)
		if n.Is("character_literal") {
			values = slices.Concat(values, s.charactersFor(n))
		}
		if n.IsLiteral() && !n.IsNumber() {
			values = slices.Concat(values, s.in(clause).TestLiterals(s.TypeOf(n)))
		}
		for _, t := range values {
			if t.Text != n.Text() && t.Type != s.Null && !mirrors(n, t.Text) && (t.Name == "") == n.IsLiteral() {
				copies = append(copies, recoded(t, clause.CodeWith(n.Substitute(t.Code))).Scaled(0.3*usage.Likeness(t.Name, n.Name())))
			}
		}
	}
	return copies
}

func (s *site) join(n *java.Node, operator, change string, clauses []scope.Term) {
	// In a chain of one operator, a clause at either end does for all places.
	if n.Wrapped().Parent.HasOperator(operator) {
		return
	}
	c := s.invent("condition", change)
	for i, t := range clauses {
		c.put(recoded(t, n.Code().Binary(operator, t.Code)), n)
		if i < len(clauses)/4 {
			c.put(recoded(t, t.Binary(operator, n.Code())).Scaled(0.3), n)
		}
	}
}

func (s *site) dropClause(n *java.Node) {
	left, right := n.Child("left"), n.Child("right")
	c := s.choose("junction", "drop")
	for _, kept := range []*java.Node{left, right} {
		c.only(n.Substitute(kept.Code()))
	}
	if !left.Unwrapped().HasOperator("&&", "||") {
		s.choose("junction", "swap").only(exchange(left, right)...)
	}
}
