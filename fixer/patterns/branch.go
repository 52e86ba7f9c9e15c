package patterns

import (
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// Branch is the rule of that name.
var Branch = &Pattern{
	Name:    "branch",
	Doc:     "turns an if into a while or back, joins or parts an else-if, or replaces a jump by another",
	propose: proposeBranch,
}

func proposeBranch(s *site) {
	switch n := s.node; {
	case n.Is("while_statement") && n.Completes() && !n.Holds("break_statement", "continue_statement") && !n.Parent.Is("labeled_statement"):
		s.choose("while", "keyword").only(n.Children[0].Replace("if"))
	case n.Is("if_statement"):
		s.rechain(n)
		if n.Child("alternative") == nil && n.Child("consequence").Completes() {
			// The same slip as a while for an if, so as likely.
			s.choose("while", "keyword").only(n.Children[0].Replace("while"))
		}
	case n.Is("break_statement", "continue_statement", "throw_statement") || n.Is("return_statement") && (len(n.Children) == 2 || s.in(n).InLoop() || len(s.expectedExceptions()) > 0):
		s.replaceJump(n)
	}
}

func (s *site) rechain(n *java.Node) {
	if isElseIf(n) && n.Parent.Parent.IsSequence() && n.Parent.Completes() && !s.initializes(n.Parent) {
		separator := n.File.Newline(n.Start) + n.File.Indent(n.Parent.Start)
		s.choose("while", "keyword").only(java.Edit{Start: n.Parent.Child("consequence").End, End: n.Start, Text: separator})
	}
	previous := n.Neighbour(-1)
	for previous.Child("alternative").Is("if_statement") {
		previous = previous.Child("alternative")
	}
	if !previous.Is("if_statement") || previous.Child("alternative") != nil || !previous.Child("consequence").Completes() || !s.isOptional() {
		return
	}
	edit := insertion(n.Start, "else ")
	if previous.Child("consequence").Is("block") && strings.TrimSpace(n.File.Text[previous.End:n.Start]) == "" {
		edit = java.Edit{Start: previous.End, End: n.Start, Text: " else "}
	}
	s.choose("while", "keyword").only(edit)
}

func (s *site) replaceJump(n *java.Node) {
	g, ok := s.before()
	if !ok {
		return
	}
	c := s.choose("jump", "replace")
	c.removes = n.Is("throw_statement")
	if n.Is("throw_statement", "return_statement") {
		c.times(0.3)
	}
	for _, exit := range s.exits(g, 6) {
		if !strings.HasPrefix(exit.Text, n.Children[0].Kind) {
			c.use(exit, n.Replace(exit.Text))
		}
	}
}
