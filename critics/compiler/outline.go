package compiler

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/java"
)

// Contained reports whether Exact finds every file that must be compiled again for
// a change. It does unless other files can see more of it than one field's value.
func Contained(change *critics.Change) bool {
	member := change.Source.Root.Covering(change.Span()).Member()
	after := java.Parse("", java.Apply(change.Source.Text, change.AllEdits()))
	values := !member.IsField()
	return slices.Equal(outline(change.Source.File, values), outline(after, values))
}

// outline returns the tokens on which the compilation of other files can depend,
// with or without the values of fields.
func outline(file *java.File, values bool) (tokens []string) {
	var imports []*java.Node
	var visit func(*java.Node)
	visit = func(n *java.Node) {
		switch {
		case n.Is("import_declaration"):
			imports = append(imports, n)
		case n.Is("block", "constructor_body"):
		case n.Is("method_declaration") && n.Children[0].Is("modifiers") && n.Children[0].Holds("private"):
		case n.Field == "value" && n.Parent.Is("variable_declarator") && (!values || n.Holds("argument_list", "array_initializer")):
		case len(n.Children) == 0:
			tokens = append(tokens, n.Text())
		default:
			for _, c := range n.Children {
				visit(c)
			}
		}
	}
	visit(file.Root)
	for _, n := range imports {
		if words := n.Tokens(); n.Holds("asterisk") || slices.Contains(tokens, words[max(0, len(words)-2)]) {
			tokens = append(tokens, strings.Join(words, " "))
		}
	}
	return tokens
}
