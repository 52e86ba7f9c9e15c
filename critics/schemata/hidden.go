package schemata

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// MayHideError reports whether javac may accept the variant only because the
// original stands beside it, and keeps some statement or catch clause reachable.
func (v *Variant) MayHideError() bool { return v.mayHideError }

// hides is given the variant's own tree.
func (v *Variant) hides(code *java.Node) bool {
	n := v.Place.node
	switch v.Place.kind {
	case insertion:
		return !surelyCompletes(code)
	case condition:
		return n.Parent.IsLoop() && mayBeConstant(code) || feedsCatch(n)
	case initializer:
		return feedsCatch(n)
	}
	return n.Completes() && !surelyCompletes(code) || !slices.Equal(exits(n), exits(code)) || feedsCatch(n)
}

// surelyCompletes is java.Node.Completes, erring toward no.
func surelyCompletes(n *java.Node) bool {
	switch {
	case n.IsSequence():
		statements := n.Statements()
		return len(statements) == 0 || surelyCompletes(statements[len(statements)-1])
	case n.Is("if_statement"):
		return n.Child("alternative") == nil || surelyCompletes(n.Child("consequence")) || surelyCompletes(n.Child("alternative"))
	case n.Is("while_statement", "for_statement"):
		return n.Child("condition") != nil && !mayBeConstant(n.Child("condition"))
	}
	return n.Is("expression_statement", "local_variable_declaration", "assert_statement", "enhanced_for_statement")
}

func mayBeConstant(n *java.Node) bool {
	return !n.Holds("method_invocation", "array_access", "null_literal", "update_expression", "assignment_expression", "instanceof_expression") &&
		!strings.Contains(n.Text(), ".length")
}

// exits returns the jumps that can make the code after some other statement reachable.
func exits(n *java.Node) (jumps []string) {
	for d := range n.Walk() {
		if d.Is("break_statement", "continue_statement") {
			jumps = append(jumps, d.Text())
		}
	}
	return jumps
}

// alwaysCatchable are common types that javac lets any try statement catch.
var alwaysCatchable = []string{
	"Throwable", "Exception", "Error", "RuntimeException", "IllegalArgumentException", "IllegalStateException", "NumberFormatException",
	"NullPointerException", "ClassCastException", "IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException", "SecurityException",
}

// feedsCatch reports whether the node may be all that throws what a clause around it catches.
func feedsCatch(n *java.Node) bool {
	for inner := n; inner.Parent != nil; inner = inner.Parent {
		if inner.Field != "body" || !inner.Parent.Is("try_statement", "try_with_resources_statement") {
			continue
		}
		for _, clause := range inner.Parent.Children {
			if clause.Is("catch_clause") && catchesChecked(clause) {
				return n.Holds("method_invocation", "object_creation_expression", "throw_statement", "resource")
			}
		}
	}
	return false
}

func catchesChecked(clause *java.Node) bool {
	for n := range clause.NamedChildren()[0].Walk() {
		if n.Is("type_identifier") && !slices.Contains(alwaysCatchable, n.Text()) {
			return true
		}
	}
	return false
}
