package review

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

// Meaning is equal for patches of one member that differ only in how they are written.
func (p Patch) Meaning() string { return normal(p.after) }

var (
	mirrored = map[string]string{">": "<", ">=": "<="}
	opposite = map[string]string{"==": "!=", "!=": "=="}
)

// normal writes code in one of its equivalent forms. It reorders only operands that have no effects.
func normal(n *java.Node) string {
	n = n.Unwrapped()
	switch {
	case len(n.Children) == 0:
		return n.Text()
	case n.Is("block") && len(n.Statements()) == 1 && n.IsStatement():
		return normal(n.Statements()[0])
	case n.Is("binary_expression"):
		return binary(n.Operator(), n.Child("left"), n.Child("right"))
	case n.HasOperator("!"):
		if inner := n.Child("operand").Unwrapped(); opposite[inner.Operator()] != "" {
			return binary(opposite[inner.Operator()], inner.Child("left"), inner.Child("right"))
		}
	case n.IsCall() && n.Child("object").Is("this"):
		return join(n.Children[2:])
	case n.Is("update_expression") && n.IsDiscarded():
		return "(" + normal(n.NamedChildren()[0]) + " " + n.Operator()[:1] + "= 1)"
	}
	return join(n.Children)
}

func join(nodes []*java.Node) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = normal(n)
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func binary(operator string, left, right *java.Node) string {
	operands := []string{normal(left), normal(right)}
	plain := func(n *java.Node) bool {
		return !n.Holds("method_invocation", "update_expression", "assignment_expression", "object_creation_expression")
	}
	switch {
	case !left.IsLiteral() && !right.IsLiteral() && (!plain(left) || !plain(right)):
	case mirrored[operator] != "":
		operator, operands[0], operands[1] = mirrored[operator], operands[1], operands[0]
	case slices.Contains([]string{"==", "!=", "*", "&", "|", "^"}, operator):
		slices.Sort(operands)
	}
	return "(" + operands[0] + " " + operator + " " + operands[1] + ")"
}
