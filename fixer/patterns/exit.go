package patterns

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
)

// Exit is the rule of that name.
var Exit = &Pattern{
	Name:    "exit",
	Doc:     "returns, continues, breaks or throws early under a condition, or at the end of a branch",
	propose: proposeExit,
}

func proposeExit(s *site) {
	for _, g := range s.gaps() {
		exits := slices.DeleteFunc(s.exits(g, 8), func(exit scope.Term) bool { return g.comesNext(exit.Text) })
		if g.next != nil || g.InLoop() {
			s.exitIf(g, exits)
		}
		if g.block != nil && mayEndInJump(g.block) {
			// The count is set against every statement, and few end a branch.
			c := s.choose("statement", "insert jump").times(10)
			if g.block.Is("switch_block_statement_group") {
				exits = append(exits, word("break;", 10))
			}
			for _, exit := range exits {
				g.offer(c, exit, exit.Text)
			}
		}
	}
}

// comesNext reports whether control would do the same as a jump anyway.
func (g gap) comesNext(jump string) bool {
	if g.next != nil {
		return g.next.Text() == jump
	}
	n := g.block
	for n.Neighbour(1) == nil && n.Parent.Is("block", "if_statement") {
		n = n.Parent
	}
	if next := n.Neighbour(1); next != nil {
		return next.Text() == jump
	}
	return jump == "continue;" && n.Parent.IsLoop() || jump == "return;" && n.Parent.Is("method_declaration", "constructor_declaration")
}

func (s *site) exitIf(g gap, exits []scope.Term) {
	var guards []scope.Term
	for i, exit := range exits {
		for _, test := range scope.First(g.Conditions(), 150/(i+1)) {
			guards = append(guards, combined(test, exit, java.Primary(java.Block("if ("+test.Text+")", exit.Text))))
		}
	}
	c := s.invent("statement", "exit").times(hidden)
	for _, t := range scope.Best(guards, 300) {
		g.offer(c, t, t.Text)
	}
}

// mayEndInJump reports whether the code after a block stays reachable if the block ends in a jump.
func mayEndInJump(block *java.Node) bool {
	branch := block
	if block.Is("block") {
		branch = block.Parent
	}
	return branch.Is("switch_block_statement_group", "catch_clause", "if_statement")
}

// exits returns the statements that leave from a gap, the most natural first.
func (s *site) exits(g gap, limit int) []scope.Term {
	exits := slices.Concat(s.returns(g.Scope), s.throws(g.Scope))
	if g.InLoop() {
		exits = append(exits, word("continue;", 1), word("break;", 0.8))
	}
	return scope.Best(exits, limit)
}

func (s *site) returns(here *scope.Scope) []scope.Term {
	if !here.Returns.Known() {
		return nil
	}
	if here.Returns.Kind == "void" {
		return []scope.Term{word("return;", 1)}
	}
	var returns []scope.Term
	add := func(t scope.Term) {
		if text := "return " + t.Text + ";"; strings.Contains(here.Member().Text(), text) {
			returns = append(returns, recoded(t, java.Primary(text)).Scaled(1.5))
		} else {
			returns = append(returns, recoded(t, java.Primary(text)))
		}
	}
	for _, t := range here.Defaults(here.Returns) {
		add(t.Scaled(1.6))
	}
	for _, t := range scope.First(here.Atoms(here.Returns), 5) {
		add(t.Scaled(0.35))
	}
	for _, loan := range here.Borrow("value of "+here.Returns.Name, 3) {
		add(term(loan.Code(), 0.3*loan.Weight))
	}
	return returns
}

func (s *site) throws(here *scope.Scope) []scope.Term {
	var throws []scope.Term
	expected := s.expectedExceptions()
	for _, name := range expected {
		throws = append(throws, recoded(name, java.Primary("throw new "+name.Text+"();")))
		if !slices.Contains(uncheckedExceptions, name.Text) { // A project's own exceptions mostly demand a message.
			throws = append(throws, recoded(name.Scaled(0.9), java.Primary("throw new "+name.Text+`("Invalid input");`)))
		}
	}
	for _, loan := range here.Borrow(usage.Throw, 2+4*len(expected)) {
		created := loan.Node.Children[1].Name()
		if s.expects(created) {
			throws = append(throws, word(loan.Statement(), 2*loan.Weight))
		} else if loan.Node.Member() == here.Member() || slices.Contains(uncheckedExceptions, created) {
			throws = append(throws, word(loan.Statement(), 0.3*loan.Weight))
		}
	}
	return append(throws, word("throw new IllegalArgumentException();", 0.1))
}
