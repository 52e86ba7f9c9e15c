package patterns

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

// Statement is the rule of that name.
var Statement = &Pattern{
	Name:    "statement",
	Doc:     "assigns, returns or throws a result that was ignored, or replaces a call or assignment by another",
	propose: proposeStatement,
}

func proposeStatement(s *site) {
	n := s.node
	if !n.Is("expression_statement") || !n.Children[0].IsDiscarded() {
		return
	}
	effect := n.Children[0]
	if effect.IsCall() && s.TypeOf(effect).Kind != "void" && usage.Verb(effect.Name()) != "append" {
		s.useResult(effect)
	}
	if s.initializes(n) {
		return
	}
	// Most replacements counted are rewrites of several lines.
	here, c := s.in(n), s.invent("statement", "replace").times(0.2)
	unrelated, names := s.invent("statement", "replace").times(0.1).removing(), usage.Identifiers(n)
	// What keeps none of several names is a deletion in disguise.
	choiceFor := func(code string) *choice {
		if len(names) > 1 && !slices.ContainsFunc(names, func(name string) bool { return hasWord(code, name) }) {
			return unrelated
		}
		return c
	}
	for _, t := range slices.Concat(here.Commands(40), s.assignments(here, 30)) {
		choiceFor(t.Text).use(t.Scaled(usage.Likeness(t.Text, effect.Text())), effect.Replace(t.Text))
	}
	for _, loan := range here.Borrow(usage.Statement, 30) {
		if loan.Node.Is("expression_statement") {
			choiceFor(loan.Statement()).add(loan.Weight*(1+5*overlap(loan.Node, n)), n.Replace(loan.Statement()))
		}
	}
}

func (s *site) useResult(call *java.Node) {
	here, result := s.in(call), s.TypeOf(call)
	// The count is set against every call and assignment, and few leave a result unused.
	c := s.choose("effect", "use").times(10)
	if !usage.IsCommand(call.Name()) {
		c.times(hidden)
	}
	for _, v := range scope.First(here.Targets, maxTargets) {
		weight := 0.2 * v.Weight
		if mentions(call, v.Name) {
			weight *= 5
		}
		c.add(weight*result.Affinity(v.Type), insertion(call.Start, v.Text+" = "))
	}
	if s.node.Neighbour(1) != nil || !mayEndInJump(s.node.Parent) {
		return
	}
	if here.Returns.Known() && here.Returns.Kind != "void" {
		c.add(result.Affinity(here.Returns), insertion(call.Start, "return "))
	}
	if strings.HasSuffix(cmp.Or(result.Class, call.Name()), "Exception") && here.CanThrow(result) {
		c.add(5, insertion(call.Start, "throw "))
	}
}
