// Package review reads a patch that passes the tests, as a colleague would: for
// the ways in which tests are fooled, and for what makes two patches the same.
package review

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Patch is the part of a file that edits change, before and after.
type Patch struct{ before, after *java.Node }

// Read takes edits that are sorted and compile.
func Read(file *java.File, edits []java.Edit) Patch {
	scope := file.Root.Covering(edits[0].Start, edits[len(edits)-1].End).Member()
	if scope == file.Root || scope.Is("enum_constant") {
		return Patch{file.Root, java.Parse("", java.Apply(file.Text, edits)).Root}
	}
	return Patch{scope, java.Parse("", "class A {"+java.ApplyWithin(file.Text, scope.Start, scope.End, edits)+"\n}").Root}
}

// Caveat returns how the patch may pass without being a fix, or "". quoted
// reports whether a literal is one that a failing test uses or complains of.
func (p Patch) Caveat(quoted func(literal string) bool) protocol.Caveat {
	switch {
	case p.gains(disables) || p.gains(isDeadStore):
		return protocol.DisablesCode
	case p.gains(swallows):
		return protocol.SwallowsException
	case p.gains(func(n *java.Node) bool { return p.singlesOut(n, quoted) }):
		return protocol.SpecialCasesTest
	}
	return ""
}

func (p Patch) gains(holds func(*java.Node) bool) bool {
	count := func(root *java.Node) (found int) {
		for n := range root.Walk() {
			if holds(n) {
				found++
			}
		}
		return found
	}
	return count(p.after) > count(p.before)
}

// disables finds a condition that is constant, and a guard that lets code run only where it would throw.
func disables(n *java.Node) bool {
	if n.HasOperator("==", "!=", "<", ">", "<=", ">=") && !n.Holds("method_invocation", "update_expression") {
		return normal(n.Child("left")) == normal(n.Child("right"))
	}
	if n.HasOperator("&&", "||") {
		left, right := n.Child("left").Unwrapped(), n.Child("right").Unwrapped()
		return left.Is("true", "false") || right.Is("true", "false") || n.HasOperator("&&") && usesNull(left, right)
	}
	if !n.Is("if_statement", "while_statement") {
		return false
	}
	test, body := n.Child("condition").Unwrapped(), n.Child("consequence")
	if body == nil {
		return test.Is("false")
	}
	if next := n.Neighbour(1); next != nil && !body.Completes() && test.HasOperator("!=") {
		return test.Child("right").Is("null_literal") && dereferences(next, test.Child("left"))
	}
	first := body.Statements()
	return test.Is("true", "false") || len(first) > 0 && usesNull(test, first[0])
}

// usesNull reports whether the test holds only for a null that the code then dereferences.
func usesNull(test, code *java.Node) bool {
	if test.HasOperator("&&") {
		return usesNull(test.Child("left").Unwrapped(), code) || usesNull(test.Child("right").Unwrapped(), code)
	}
	return test.HasOperator("==") && test.Child("right").Is("null_literal") && dereferences(code, test.Child("left"))
}

// dereferences reports whether code uses a value's members, with no test of its own that could spare it.
func dereferences(code, value *java.Node) bool {
	if code.Holds("if_statement", "ternary_expression") {
		return false
	}
	for n := range code.Walk() {
		if (n.Field == "object" || n.Field == "array") && n.Text() == value.Text() {
			return true
		}
	}
	return false
}

// isDeadStore finds a statement that sets a parameter or local variable which nothing reads afterwards.
func isDeadStore(n *java.Node) bool {
	if !n.Is("assignment_expression") || !n.IsDiscarded() || !n.Child("left").Is("identifier") || n.Holds("argument_list") ||
		n.Enclosing("for_statement", "enhanced_for_statement", "while_statement", "do_statement") != nil {
		return false
	}
	local := false
	for use := range n.Member().Walk() {
		if use.Is("identifier") && use.Text() == n.Child("left").Text() {
			if use.Start >= n.End {
				return false
			}
			local = local || use.Field == "name" && use.Parent.Is("formal_parameter", "variable_declarator")
		}
	}
	return local
}

func swallows(n *java.Node) bool { return n.Is("catch_clause") && !n.Holds("throw_statement") }

// singlesOut finds a test for equality with a literal that comes from a failing test, and from nowhere in the file.
func (p Patch) singlesOut(n *java.Node, quoted func(string) bool) bool {
	compared := n.HasOperator("==", "!=") || n.IsCall() && strings.HasPrefix(n.Name(), "equals")
	if !compared {
		return false
	}
	for literal := range n.Walk() {
		text := literal.Text()
		if (literal.IsNumber() || literal.Is("string_literal")) && !slices.Contains([]string{"0", "1", `""`}, text) && quoted(text) {
			return !slices.Contains(p.before.File.Root.Tokens(), text)
		}
	}
	return false
}
