package pretrained

import (
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// maxArguments bounds the holes of a site that are arguments.
const maxArguments = 4

// hole is a place for text that the model writes.
type hole struct {
	rule string
	// weight is proportional to the chance that the fix is of this kind.
	weight float64
	shape  shape
	// given is the start of the text, which the model goes on from.
	given string
	// edit puts a text there. Its lines end in "\n", and are indented as if the first were not.
	edit func(text string) java.Edit
}

// holesOf returns the holes of a site.
func holesOf(site *java.Node) []hole {
	if site.IsSequence() {
		if inner := site.Statements(); len(inner) > 0 {
			return insertions(inner[len(inner)-1].Layout().After)
		}
		return insertions(site.Layout().Inside)
	}
	holes := expressionHoles(site)
	if !site.IsStatement() {
		return holes
	}
	if site.Is("expression_statement", "local_variable_declaration") || site.IsJump() {
		holes = append(holes, hole{"rewritten statement", 3, statement, "", func(text string) java.Edit {
			// With no braces around it, a new "if" could take an "else" that follows.
			if site.Parent.IsSequence() || strings.Contains(text, "if") || strings.Contains(text, "\n") {
				return site.Layout().Instead(text)
			}
			return site.Replace(text)
		}})
	}
	return append(holes, insertions(site.Layout().Before)...)
}

func insertions(edit func(string) java.Edit) []hole {
	return []hole{{"written statement", 1, statement, "", edit}, {"written guard", 1, statement, "if (", edit}}
}

// expressionHoles leaves out the inner statements, which are sites of their own.
func expressionHoles(site *java.Node) (holes []hole) {
	add := func(rule string, weight float64, s shape, start, end int) {
		holes = append(holes, hole{rule, weight, s, "", func(text string) java.Edit {
			return java.Edit{Start: start, End: end, Text: strings.ReplaceAll(text, "\n", site.File.Newline(start)+site.File.Indent(start))}
		}})
	}
	arguments := 0
	for n := range site.Walk() {
		switch {
		case !n.Named || n.Anchor() != site:
		case n.Field == "condition" && n.Parent == site:
			add("rewritten condition", 3, expression, n.Unwrapped().Start, n.Unwrapped().End)
		case n.Is("for_statement"):
			if body := n.Child("body"); body != nil && len(n.Children) > 3 {
				add("rewritten loop header", 2, header, n.Children[1].End, n.Children[len(n.Children)-2].Start)
			}
		case n.Parent.Is("return_statement", "throw_statement", "yield_statement"),
			n.Parent.Is("variable_declarator") && n.Field == "value", n.Parent.Is("assignment_expression") && n.Field == "right":
			add("rewritten value", 2, expression, n.Start, n.End)
		case n.Parent.Is("argument_list") && arguments < maxArguments:
			arguments++
			add("rewritten argument", 1, expression, n.Start, n.End)
		}
	}
	return holes
}

// around returns where the hole's line starts, and the text on either side of the hole from there on.
func (h hole) around(file *java.File) (start int, lead, suffix string) {
	const mark = "\x00"
	e := h.edit(mark)
	before, after, _ := strings.Cut(e.Text, mark)
	start = lineStart(file, e.Start)
	return start, file.Text[start:e.Start] + before, after + following(file, e.End)
}
