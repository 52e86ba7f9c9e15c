package faultloc

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// Feeding returns the names of the methods and classes that a test calls on the way to
// the values on a line: there, or in earlier statements on a variable that flows there.
func Feeding(test *java.File, line int) (called []string) {
	anchors := test.AnchorsOn(line)
	if len(anchors) == 0 {
		return nil
	}
	var earlier []*java.Node
	for n := range anchors[0].Member().Walk() {
		if n.Start <= anchors[0].Start && n.Is("expression_statement", "local_variable_declaration") {
			earlier = append(earlier, n)
		}
	}
	wanted := map[string]bool{}
	for _, statement := range slices.Backward(append(earlier, anchors[0])) {
		if statement != anchors[0] && !slices.ContainsFunc(changedBy(statement), func(name string) bool { return wanted[name] }) {
			continue
		}
		for n := range statement.Walk() {
			switch {
			case n.Is("object_creation_expression"):
				called = append(called, n.Child("type").Tokens()[0])
			case n.Is("method_invocation"):
				called = append(called, n.Name())
			case n.Is("identifier") && (n.Field != "name" || !n.Parent.IsCall()):
				wanted[n.Text()] = true
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(called)))
}

// changedBy returns the variables that a statement declares, assigns or hands to a call. An assertion changes none.
func changedBy(statement *java.Node) []string {
	if statement.Is("local_variable_declaration") {
		return statement.DeclaredNames()
	}
	tokens := statement.Tokens()
	if call := statement.Children[0]; call.Is("method_invocation") && strings.HasPrefix(call.Name(), "assert") {
		return nil
	} else if call.Is("assignment_expression") {
		return call.Child("left").Tokens()
	}
	return tokens
}
