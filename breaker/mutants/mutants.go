// Package mutants makes in source the changes that PIT's operators make in bytecode, so
// that the two can be timed on like work. It knows no types: javac rejects what is ill-typed.
package mutants

import (
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// Operators are PIT's names for what Of does: its defaults, apart from the one that needs types.
var Operators = []string{
	"CONDITIONALS_BOUNDARY", "NEGATE_CONDITIONALS", "MATH", "INCREMENTS", "INVERT_NEGS",
	"TRUE_RETURNS", "FALSE_RETURNS", "PRIMITIVE_RETURNS", "EMPTY_RETURNS", "NULL_RETURNS",
}

var (
	boundary = map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
	math     = map[string]string{
		"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "&": "|", "|": "&", "^": "&", "<<": ">>", ">>": "<<", ">>>": "<<",
		"++": "--", "--": "++",
	}
	// returned has what a method returns instead, by the name of its type. The rest return null.
	returned = map[string]string{
		"boolean": "true false", "Boolean": "true false", "String": `""`,
		"byte": "0", "short": "0", "char": "0", "int": "0", "long": "0", "float": "0", "double": "0",
		"Short": "0", "Character": "0", "Integer": "0", "Long": "0L", "Float": "0f", "Double": "0d",
		"List": "java.util.Collections.emptyList()", "Collection": "java.util.Collections.emptyList()",
		"Iterable": "java.util.Collections.emptyList()", "Set": "java.util.Collections.emptySet()",
		"Map": "java.util.Collections.emptyMap()", "Optional": "java.util.Optional.empty()", "Stream": "java.util.stream.Stream.empty()",
	}
)

// Of returns the distinct mutants of a file's methods and constructors, in source order.
func Of(file *java.File) (edits []java.Edit) {
	seen := map[java.Edit]bool{}
	for n := range file.Root.Walk() {
		if !n.Named || !n.Member().Is("method_declaration", "constructor_declaration") {
			continue
		}
		for _, edit := range at(n) {
			if key := edit.Narrowed(file.Text); !seen[key] && edit.Text != file.Text[edit.Start:edit.End] {
				seen[key], edits = true, append(edits, edit)
			}
		}
	}
	return edits
}

func at(n *java.Node) (edits []java.Edit) {
	operator := n.Operator()
	binary := n.Is("binary_expression")
	if binary && boundary[operator] != "" {
		edits = append(edits, n.WithOperator(boundary[operator]))
	}
	switch compound := math[strings.TrimSuffix(operator, "=")]; {
	case binary && java.Opposite[operator] != "":
		return append(edits, n.WithOperator(java.Opposite[operator]))
	case n.Is("return_statement"):
		return returns(n)
	case n.Field == "update" || strings.HasPrefix(operator, "+") && n.Holds("string_literal"):
		// PIT leaves a loop's counter alone, and joining strings is no arithmetic.
	case math[operator] != "" && binary:
		edits = append(edits, n.WithOperator(math[operator]))
	case n.Is("update_expression"):
		edits = append(edits, n.OperatorToken().Replace(math[operator]))
	case n.Is("assignment_expression") && compound != "":
		edits = append(edits, n.OperatorToken().Replace(compound+"="))
	case n.Is("unary_expression") && operator == "-" && !n.Child("operand").IsLiteral():
		edits = append(edits, n.Substitute(n.Child("operand").Code()))
	}
	if decidesJump(n) {
		edits = append(edits, n.Substitute(n.Negated()))
	}
	return edits
}

// decidesJump reports whether javac branches on the value of an expression that is no comparison.
func decidesJump(n *java.Node) bool {
	if !n.IsExpression() || n.IsLiteral() || n.HasOperator("&&", "||", "!") {
		return false
	}
	return n.IsTest() || n.Wrapped().Parent.HasOperator("&&", "||", "!")
}

func returns(statement *java.Node) (edits []java.Edit) {
	method, value := statement.Enclosing("method_declaration", "lambda_expression"), statement.NamedChildren()
	if !method.Is("method_declaration") || len(value) == 0 {
		return nil
	}
	name, _, _ := strings.Cut(method.Child("type").Text(), "<")
	values, known := returned[name[strings.LastIndex(name, ".")+1:]]
	if !known || method.Child("type").Is("array_type") {
		values = "null"
	}
	for text := range strings.FieldsSeq(values) {
		edits = append(edits, value[0].Unwrapped().Replace(text))
	}
	return edits
}
