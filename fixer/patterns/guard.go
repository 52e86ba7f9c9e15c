package patterns

import (
	"strings"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/internal/java"
)

// Guard is the rule of that name.
var Guard = &Pattern{
	Name:    "guard",
	Doc:     "runs a statement only under a condition",
	propose: proposeGuard,
}

func proposeGuard(s *site) {
	s.guardWith(s.invent("statement", "guard").times(skipsAreLong), s.in(s.node).Conditions(), 300)
}

func (s *site) guardWith(c *choice, tests []scope.Term, budget int) {
	n := s.node
	// An if without an else is guarded by narrowing its condition.
	if !s.isOptional() || isElseIf(n) || n.Is("if_statement") && n.Child("alternative") == nil {
		return
	}
	layout, body := n.Layout(), n.Neutral()
	// Each option copies the statement, so a long one gets few.
	for _, test := range scope.First(tests, width(budget, 1+strings.Count(body, "\n"))) {
		c.use(test, layout.Instead(java.Block("if ("+test.Text+")", body)))
	}
}
