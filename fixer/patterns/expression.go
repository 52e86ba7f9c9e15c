package patterns

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

// Expression is the rule of that name.
var Expression = &Pattern{
	Name:    "expression",
	Doc:     "replaces an expression by one built from the scope, or by one that does the same job elsewhere in the file",
	propose: proposeExpression,
}

func proposeExpression(s *site) {
	limit := width(450, len(s.values))
	for _, n := range scope.First(s.values, 100) {
		if n.Is("assignment_expression") || n.Is("this") && n.Parent.Is("field_access") || n.Parent.Is("unary_expression") && n.IsLiteral() {
			continue
		}
		terms := scope.Best(slices.Concat(s.builtFor(n, limit), s.foundFor(n)), limit)
		keeps := keeps(n)
		computed, stub := s.invent("expression", "replace").times(keeps), s.invent("expression", "replace").times(keeps/20).removing()
		for _, t := range terms {
			if n.IsLiteral() || !isStub(t.Text) || n.Is("identifier") && !s.TypeOf(n).IsBoolean() {
				computed.put(t, n)
			} else if !n.IsTest() || !n.Wrapped().Parent.IsLoop() {
				stub.put(t, n)
			}
		}
		if twins := s.twins(n); twins != nil && !slices.ContainsFunc(twins, (*java.Node).IsWritten) {
			alike := slices.DeleteFunc(terms, func(t scope.Term) bool { return t.Type != s.TypeOf(n) || isStub(t.Text) })
			s.invent("expression", "replace").times(keeps/3).putAll(scope.First(alike, limit/3), twins...)
		}
	}
}

// keeps rates replacing an expression. A change seldom throws away much: the larger, the less likely.
func keeps(n *java.Node) float64 { return 2 / (1 + float64(len(n.Tokens()))/3) }

// isStub reports whether an expression is a value that stands for not computing one.
func isStub(text string) bool {
	return slices.Contains([]string{"true", "false", "null", "0", `""`}, text)
}

func (s *site) builtFor(n *java.Node, limit int) []scope.Term {
	here := s.in(n)
	want := here.Want(n)
	if want == s.Null || n.Parent.Is("throw_statement") {
		return nil
	}
	pool := scope.First(here.Terms(want), 2*limit)
	if own := s.TypeOf(n); own != want && own != s.Null {
		pool = slices.Concat(pool, scope.First(here.Terms(own), limit))
	}
	if want.IsBoolean() && n.IsLiteral() {
		pool = slices.Concat(pool, scope.First(here.Conditions(), limit))
	}
	var terms []scope.Term
	for _, t := range pool {
		if t.Text == n.Text() || mirrors(n, t.Text) || t.Type == s.Null && !takesNull(n) ||
			strings.HasPrefix(t.Text, "new ") && n.Wrapped().Parent.HasOperator("==", "!=") {
			continue
		}
		terms = append(terms, t.Scaled(here.Suits(t.Type, n)*s.likenessInPlace(t.Name, n)))
	}
	return terms
}

func takesNull(n *java.Node) bool {
	return n.Parent.Is("argument_list", "return_statement", "variable_declarator", "ternary_expression") || n.Parent.HasOperator("=", "==", "!=")
}

func (s *site) foundFor(n *java.Node) []scope.Term {
	role := usage.Role(n)
	if role == "" || role == usage.Condition {
		return nil
	}
	var terms []scope.Term
	for _, loan := range s.in(n).Borrow(role, 10) {
		if code := loan.Code(); code.Text != n.Text() && s.in(n).Suits(s.TypeOf(loan.Node), n) > 0 {
			terms = append(terms, term(code, 1.5*loan.Weight))
		}
	}
	return terms
}
