package patterns

import (
	"context"
	"errors"
	"slices"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/internal/java"
)

const (
	// deepReach is the share of an open choice's rate that goes to the options which the first round left out.
	deepReach = 0.25
	// sureLead is the prior from which a lead is taken to be what a fix of its kind would do.
	sureLead = 0.02
)

// synthesis stands in the catalogue's place in errors and reports.
const synthesis = "synthesis"

// Refine implements fixer.Refiner. A lead shows what a fix might do and where,
// so it is tried under each of many conditions, and its hole is filled in many more ways.
func (c catalogue) Refine(ctx context.Context, suspect fixer.Site, leads []fixer.Candidate) ([]fixer.Candidate, error) {
	s := newSite(suspect, newIndexes().of(suspect))
	failures := c.applyTo(s)
	first := s.choices
	s.choices = nil
	failures = append(failures, s.apply(&Pattern{Name: synthesis, propose: func(s *site) {
		filled := map[any]bool{}
		for _, lead := range leads {
			if ctx.Err() == nil {
				s.follow(lead, filled)
			}
		}
	}}))
	return rank(s.node.File, s.choices, totalRate(first)), errors.Join(append(failures, ctx.Err())...)
}

// follow offers the refinements of one lead. filled has the holes that earlier leads have shown.
func (s *site) follow(lead fixer.Candidate, filled map[any]bool) {
	once := func(hole any) bool {
		done := filled[hole]
		filled[hole] = true
		return !done
	}
	share := min(1, lead.Prior/sureLead)
	if n := s.valueHolding(lead.Edits); n != nil {
		if test := s.conditionAround(n); test != nil && once(test) {
			s.refineCondition(test)
		} else if test == nil {
			s.chooseBetween(n, lead, share)
		}
		if !s.TypeOf(n).IsBoolean() && once(n) {
			s.refineValue(n)
		}
		return
	}
	switch g, added, ok := s.addition(lead.Edits); {
	case ok && once([2]any{g.insert(""), added.Text()}):
		s.insertIf(g, added, lead, share)
	case !ok && s.node.Is("if_statement") && once(s.node.Child("condition").Unwrapped()):
		s.refineCondition(s.node.Child("condition").Unwrapped())
	case !ok && once(s.node):
		s.guardWith(s.deepen("statement", "guard").times(skipsAreLong), s.in(s.node).DeepConditions(), 3000)
	}
}

// deepen starts a choice of the second round.
func (s *site) deepen(place, change string) *choice { return s.choose(place, change).times(deepReach) }

// valueHolding returns the smallest value of the site that holds all the edits, or nil.
func (s *site) valueHolding(edits []java.Edit) (found *java.Node) {
	for _, n := range s.values {
		if n.Contains(edits[0].Start, edits[len(edits)-1].End) && expressionOf(n.CodeWith(edits...).Text) != nil {
			found = n
		}
	}
	return found
}

// conditionAround returns the outermost condition that n is part of, or nil.
func (s *site) conditionAround(n *java.Node) *java.Node {
	for _, test := range s.conditions() {
		if test.Contains(n.Start, n.End) {
			return test
		}
	}
	return nil
}

func (s *site) refineCondition(n *java.Node) {
	clauses := s.unmade(s.in(n).DeepConditions())
	narrow, widen := s.deepen("condition", "narrow"), s.deepen("condition", "widen")
	for _, t := range clauses {
		narrow.put(recoded(t, n.Code().Binary("&&", t.Code)), n)
		widen.put(recoded(t, n.Code().Binary("||", t.Code)), n)
	}
	leaves := where(s.conditions(), func(leaf *java.Node) bool {
		return n.Contains(leaf.Start, leaf.End) && !leaf.HasOperator("&&", "||") && !leaf.Wrapped().Parent.HasOperator("!")
	})
	for _, leaf := range leaves {
		s.deepen("condition", "replace").times(0.5).putAll(resembling(clauses, leaf), leaf)
	}
}

func (s *site) refineValue(n *java.Node) {
	here := s.in(n)
	var terms []scope.Term
	for _, t := range here.DeepTerms(here.Want(n)) {
		if t.Type != s.Null && !mirrors(n, t.Text) {
			terms = append(terms, t.Scaled(here.Suits(t.Type, n)))
		}
	}
	s.deepen("expression", "replace").times(keeps(n)).putAll(resembling(terms, n), n)
}

// resembling favours the terms that keep the names of what they replace.
func resembling(terms []scope.Term, old *java.Node) []scope.Term {
	names, scaled := where(slices.Collect(old.Walk()), func(n *java.Node) bool { return n.Is("identifier") }), slices.Clone(terms)
	for i, t := range terms {
		for _, name := range names {
			if hasWord(t.Text, name.Text()) {
				scaled[i].Weight *= 1 + 4/float64(len(names))
			}
		}
	}
	return scaled
}

// chooseBetween gives n the lead's value under a condition, and its own otherwise.
func (s *site) chooseBetween(n *java.Node, lead fixer.Candidate, share float64) {
	other := expressionOf(n.CodeWith(lead.Edits...).Text).Code()
	g, canLeave := s.before()
	if canLeave && n.Wrapped().Parent == s.node && s.node.Is("return_statement") {
		s.conditionally(s.deepen("statement", "exit").times(hidden*share), g, "return "+other.Text+";", lead.Imports)
		return
	}
	c := s.deepen("expression", "conditional").times(share * float64(len(s.values)))
	for _, test := range s.in(n).DeepConditions() {
		code := test.Choose(other, n.Code())
		if positive, negated := test.WithoutNot(); negated {
			code = positive.Choose(n.Code(), other)
		}
		c.put(combined(test, scope.Term{Weight: 1, Imports: lead.Imports}, code), n)
	}
}

// insertIf puts the statement that a lead adds under a condition.
func (s *site) insertIf(g gap, added *java.Node, lead fixer.Candidate, share float64) {
	c := s.deepen("statement", "insert if").times(2 * share)
	if added.IsJump() {
		// A jump comes under some condition already, whose small chance is in the lead's prior.
		c = s.deepen("statement", "exit").times(hidden * min(1, 100*share))
	}
	s.conditionally(c, g, added.Text(), lead.Imports)
}

func (s *site) conditionally(c *choice, g gap, statement string, imports []string) {
	for _, test := range g.DeepConditions() {
		test.Imports = slices.Concat(test.Imports, imports)
		g.offer(c, test, java.Block("if ("+test.Text+")", statement))
	}
}
