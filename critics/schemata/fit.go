package schemata

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// fit parses the variant by itself. It returns nil unless the text means behind
// a switch what it would in the file: a stray brace, an open comment or a
// declaration reaches beyond its place. end is where the file goes on after it.
func (v *Variant) fit(end int) *java.Node {
	text := v.text
	if rest, _, _ := strings.Cut(v.Place.node.File.Text[end:], "\n"); strings.TrimSpace(rest) == "" {
		text += "\n" // So a comment at its end swallows nothing.
	}
	if v.Place.kind == condition || v.Place.kind == initializer {
		value := sole("x = ("+text+");").Covering(len("x = "), len("x = ()")+len(text))
		if !value.Is("parenthesized_expression") || value.Start != len("x = ") || v.Place.kind == condition && bindsVariable(value) {
			return nil
		}
		return value
	}
	block := sole("{" + text + "}")
	if !block.Is("block") || v.Place.kind != interior && !v.standsIn(block.Statements(), end) {
		return nil
	}
	return block
}

// sole returns the one statement that the code is, or an empty node.
func sole(code string) *java.Node {
	root := java.Parse("", code).Root
	if len(root.Children) != 1 || root.Children[0].End != len(code) {
		return &java.Node{}
	}
	for n := range root.Walk() {
		// An empty token is one that the parser has supplied.
		if n.Is("ERROR") || n.Start == n.End {
			return &java.Node{}
		}
	}
	return root.Children[0]
}

// standsIn reports whether the statements can take the place of one, or of none.
func (v *Variant) standsIn(statements []*java.Node, end int) bool {
	scope := v.Place.node
	if v.Place.kind == statement {
		scope = scope.Parent
	}
	if !scope.IsSequence() {
		return len(statements) == 1 && !strings.HasSuffix(statements[0].Kind, "_declaration") && !takesElse(statements[0], v.Place.node)
	}
	if scope.Is("switch_block_statement_group") {
		scope = scope.Parent
	}
	later := scope.File.Text[min(end, scope.End):scope.End]
	return !slices.ContainsFunc(statements, func(s *java.Node) bool {
		return leaksBinding(s) || strings.HasSuffix(s.Kind, "_declaration") && slices.ContainsFunc(s.DeclaredNames(), func(name string) bool {
			return slices.Contains(strings.FieldsFunc(later, partsWords), name)
		})
	})
}

func partsWords(r rune) bool {
	return r <= ' ' || strings.ContainsRune("()[]{}<>;:,.=+-*/%&|^!~?@\"'", r)
}

// takesElse reports whether a statement may end in an "if" that would take an "else" after the original.
func takesElse(s, original *java.Node) bool {
	if s.Is("block") || !s.Holds("if_statement") {
		return false
	}
	for n := original; n.Parent != nil && !n.Parent.IsSequence(); n = n.Parent {
		if n.Field == "consequence" && n.Parent.Child("alternative") != nil {
			return true
		}
	}
	return false
}

// endsInComment takes the white space and comments between two tokens, or the start of them.
func endsInComment(gap string) bool {
	for {
		_, comment, found := strings.Cut(gap, "/")
		if !found {
			return false
		}
		end := "\n"
		if strings.HasPrefix(comment, "*") {
			end = "*/"
		}
		if _, gap, found = strings.Cut(comment[min(1, len(comment)):], end); !found {
			return true
		}
	}
}

// Malformed reports whether the grammar rejects the edits of a member that it accepts without them.
func Malformed(file *java.File, edits []java.Edit) bool {
	member := file.Root.Covering(edits[0].Start, edits[len(edits)-1].End).Member()
	if member == file.Root {
		return false
	}
	parses := func(code string) bool { return java.Parses("class A {" + code + "\n}") }
	return !parses(java.ApplyWithin(file.Text, member.Start, member.End, edits)) && parses(member.Text())
}
