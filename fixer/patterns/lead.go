package patterns

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// A lead may come from any fixer, so what it does is read from its text.

// expressionOf parses an expression, and returns nil for other text.
func expressionOf(text string) *java.Node {
	statements := statementsOf("return " + text + ";")
	if len(statements) != 1 || len(statements[0].NamedChildren()) != 1 {
		return nil
	}
	return statements[0].NamedChildren()[0]
}

// statementsOf parses statements, and returns nil for other text.
func statementsOf(text string) []*java.Node {
	root := java.Parse("", "{"+text+"\n}").Root
	if root.Holds("ERROR") || len(root.Children) != 1 {
		return nil
	}
	return root.Children[0].Statements()
}

// addition returns the one simple statement that edits put beside the site, without any
// condition around it, and its gap. A jump in place of the site counts as one before it.
func (s *site) addition(edits []java.Edit) (g gap, added *java.Node, ok bool) {
	statements := statementsOf(edits[0].Text)
	own := slices.IndexFunc(statements, s.isCopy)
	if len(statements) == 1 && statements[0].Is("block") { // The site stood where only one statement may.
		statements = statements[0].Statements()
		own = slices.IndexFunc(statements, s.isCopy)
	}
	if own >= 0 {
		statements = slices.Delete(statements, own, own+1)
	}
	if len(edits) > 1 || len(statements) != 1 {
		return gap{}, nil, false
	}
	if added = statements[0]; added.Is("if_statement") && added.Child("alternative") == nil && len(added.Child("consequence").Statements()) == 1 {
		added = added.Child("consequence").Statements()[0]
	}
	if !added.IsJump() && !added.Is("expression_statement") || s.isCopy(added) || strings.ContainsAny(added.Text(), "\r\n") {
		return gap{}, nil, false
	}
	for _, g := range s.gaps() {
		place := g.insert("")
		if inserts := place.Start == edits[0].Start && place.End == edits[0].End; inserts && (own < 0 || (own == 0) == (g.next == nil)) ||
			own < 0 && added.IsJump() && g.next == s.node && edits[0].Start == s.node.Start {
			return g, added, true
		}
	}
	return gap{}, nil, false
}

func (s *site) isCopy(n *java.Node) bool { return slices.Equal(n.Tokens(), s.node.Tokens()) }

func hasWord(code, word string) bool {
	return strings.Contains(code, word) && slices.Contains(lex.Texts(lex.Scan(code)), word)
}
