// Package schemata writes many candidates into one source file, each behind a
// switch that is set at run time, so that javac and the JVM see them once.
package schemata

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

type kind int

const (
	statement kind = iota
	// interior is a block's statements, after a constructor's call of another.
	interior
	insertion
	condition
	// initializer is the value in the declaration of one local variable.
	initializer
)

// Place is the smallest part of a file that can be switched and that holds a
// candidate's edits. Candidates with equal places share a switch.
type Place struct {
	kind       kind
	node       *java.Node
	start, end int
}

// Variant is what a candidate puts in a place.
type Variant struct {
	Place Place
	// Site and Number select the variant at run time. They are set by Render's
	// caller: one site, from 1, for each place, and rising numbers.
	Site, Number int

	edits []java.Edit
	// text stands for the file's own from the offset start.
	text         string
	start        int
	mayHideError bool
}

// Locate returns nil for edits that no switch can hold, such as those of
// fields, constants and signatures.
func Locate(file *java.File, edits []java.Edit, imports []string) *Variant {
	edits = qualified(edits, imports)
	start, end := edits[0].Start, edits[len(edits)-1].End
	if start == end && len(edits) == 1 {
		if sequence := sequenceAt(file, start); sequence != nil && isStatements(edits[0].Text) {
			if v := variantAt(Place{insertion, sequence, start, end}, edits); v != nil {
				return v
			}
		}
	}
	from, to := trimSpace(file.Text, start, end)
	for n := file.Root.Covering(from, to); n != nil; n = n.Parent {
		if place, ok := placeAt(n); ok && place.start <= from && to <= place.end {
			if v := variantAt(place, edits); v != nil {
				return v
			}
		}
	}
	return nil
}

// variantAt returns nil if the edits need a wider place.
func variantAt(place Place, edits []java.Edit) *Variant {
	start, end := min(edits[0].Start, place.start), max(edits[len(edits)-1].End, place.end)
	v := &Variant{Place: place, edits: edits, text: java.ApplyWithin(place.node.File.Text, start, end, edits), start: start}
	code := v.fit(end)
	if code == nil {
		return nil
	}
	v.mayHideError = v.hides(code)
	return v
}

// qualified spells out imported names, since an import would change the
// meaning of the other candidates in the file.
func qualified(edits []java.Edit, imports []string) []java.Edit {
	for _, class := range imports {
		simple := regexp.MustCompile(`(^|[^\w."])` + regexp.QuoteMeta(class[strings.LastIndex(class, ".")+1:]) + `\b`)
		edits = slices.Clone(edits)
		for i := range edits {
			edits[i].Text = simple.ReplaceAllString(edits[i].Text, "${1}"+class)
		}
	}
	return edits
}

func trimSpace(text string, start, end int) (from, to int) {
	inner := strings.TrimSpace(text[start:end])
	if inner == "" {
		return start, end
	}
	from = start + strings.Index(text[start:end], inner)
	return from, from + len(inner)
}

var wholeStatements = regexp.MustCompile(`(?s)^\s*(\S.*)?[;}]\s*$`)
var continuation = regexp.MustCompile(`^\s*(else|catch|finally|case|default)\b`)

func isStatements(text string) bool {
	return wholeStatements.MatchString(text) && !continuation.MatchString(text)
}

// sequenceAt returns the sequence in which a statement inserted at the offset would stand.
func sequenceAt(file *java.File, offset int) *java.Node {
	for n := file.Root.Covering(offset, offset); n != nil; n = n.Parent {
		if n.IsSequence() && n.Start < offset && (offset < n.End || n.Is("switch_block_statement_group")) {
			gap := n.Start
			for _, c := range n.Children {
				if c.Start < offset {
					gap = c.End
				}
			}
			if gap > offset || endsInComment(file.Text[gap:offset]) {
				return nil
			}
			return n
		}
	}
	return nil
}

func placeAt(n *java.Node) (Place, bool) {
	switch {
	case n.Field == "condition" && !n.Parent.Is("ternary_expression", "switch_expression"):
		return conditionPlace(n)
	case n.Field == "value" && n.Parent.Is("variable_declarator"):
		return Place{initializer, n, n.Start, n.End}, isAssignable(n)
	case n.Is("block", "constructor_body"):
		first := n.Children[0]
		if len(n.Children) > 1 && n.Children[1].Is("explicit_constructor_invocation") {
			first = n.Children[1]
		}
		return Place{interior, n, first.End, n.End - 1}, true
	}
	// A declaration would go out of scope, and "continue" needs its label on the loop itself.
	switchable := n.IsStatement() && !strings.HasSuffix(n.Kind, "_declaration") &&
		!n.Is("explicit_constructor_invocation") && !n.Parent.Is("labeled_statement") && !leaksBinding(n)
	return Place{statement, n, n.Start, n.End}, switchable
}

// conditionPlace refuses a condition whose being constant, or whose pattern
// variables, matter to the code around it.
func conditionPlace(n *java.Node) (Place, bool) {
	place := Place{condition, n, n.Start, n.End}
	if !n.Parent.Is("for_statement") {
		place.start, place.end = n.Start+1, n.End-1
	}
	return place, !n.Unwrapped().Is("true") && !bindsVariable(n)
}

func bindsVariable(n *java.Node) bool {
	for d := range n.Walk() {
		if d.Is("instanceof_expression") && (d.Child("name") != nil || d.Child("pattern") != nil) {
			return true
		}
	}
	return false
}

// leaksBinding reports whether a pattern variable of the statement may be in scope after it.
func leaksBinding(n *java.Node) bool {
	return n.Child("condition") != nil && bindsVariable(n.Child("condition")) && strings.Contains(n.Child("condition").Text(), "!")
}

// isAssignable reports whether the declaration of a value's variable can be
// split into a declaration and an assignment.
func isAssignable(value *java.Node) bool {
	declaration := value.Parent.Parent
	return declaration.Is("local_variable_declaration") && declaration.IsStatement() && len(declaration.DeclaredNames()) == 1 &&
		!slices.Contains([]string{"var", "val"}, declaration.Child("type").Text()) && !value.Is("array_initializer") &&
		(!value.IsLiteral() || !slices.Contains(declaration.Tokens(), "final"))
}

// Member returns the method, constructor, initializer or field that holds the variant.
func (v *Variant) Member() *java.Node { return v.Place.node.Member() }

// Size estimates the variant's bytes of bytecode, from above.
func (v *Variant) Size() int { return 12 + len(v.text)/2 }
