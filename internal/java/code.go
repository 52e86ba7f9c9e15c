package java

import (
	"strings"
	"unicode"
)

// Code is the text of an expression, and how tightly it binds. The functions
// that combine Code add parentheses only where Java needs them.
type Code struct {
	Text string
	// looseness is zero for a name, literal or call, and grows toward assignment.
	looseness int
}

const (
	primary = iota
	unary
	multiplicative
	additive
	shift
	relational
	equality
	bitAnd
	bitXor
	bitOr
	and
	or
	ternary
	assignment
)

var binaryLooseness = map[string]int{
	"*": multiplicative, "/": multiplicative, "%": multiplicative, "+": additive, "-": additive,
	"<<": shift, ">>": shift, ">>>": shift,
	"<": relational, "<=": relational, ">": relational, ">=": relational, "instanceof": relational,
	"==": equality, "!=": equality, "&": bitAnd, "^": bitXor, "|": bitOr, "&&": and, "||": or,
}

// Primary returns the code of a name, literal or call.
func Primary(text string) Code {
	if strings.HasPrefix(text, "-") {
		return Code{text, unary}
	}
	return Code{text, primary}
}

// Code returns the expression without the parentheses around it.
func (n *Node) Code() Code { return n.Unwrapped().CodeWith() }

// CodeWith returns the expression with edits that leave its outermost operator alone.
func (n *Node) CodeWith(edits ...Edit) Code {
	text := n.Text()
	if len(edits) > 0 {
		text = ApplyWithin(n.File.Text, n.Start, n.End, edits)
	}
	return Code{text, n.looseness()}
}

func (n *Node) looseness() int {
	switch n.Kind {
	case "binary_expression":
		return binaryLooseness[n.Operator()]
	case "instanceof_expression":
		return relational
	case "unary_expression", "update_expression", "cast_expression", "array_creation_expression", "switch_expression":
		return unary
	case "ternary_expression":
		return ternary
	case "assignment_expression", "lambda_expression":
		return assignment
	}
	return primary
}

func (c Code) within(looseness int) string {
	if c.looseness > looseness {
		return "(" + c.Text + ")"
	}
	return c.Text
}

// rightLooseness is the loosest right operand that an operator takes bare.
func rightLooseness(operator string) int {
	if operator == "&&" || operator == "||" {
		return binaryLooseness[operator]
	}
	return binaryLooseness[operator] - 1
}

// Binary returns "c operator right".
func (c Code) Binary(operator string, right Code) Code {
	looseness := binaryLooseness[operator]
	return Code{c.within(looseness) + " " + operator + " " + right.within(rightLooseness(operator)), looseness}
}

// Prefixed returns c under a unary operator, or a cast such as "(int) ".
func (c Code) Prefixed(prefix string) Code {
	if strings.HasPrefix(c.Text, "-") {
		return Code{prefix + c.within(primary), unary}
	}
	return Code{prefix + c.within(unary), unary}
}

// WithoutNot returns what c negates, if it is a negation.
func (c Code) WithoutNot() (operand Code, negated bool) {
	text, negated := strings.CutPrefix(c.Text, "!")
	return Code{text, unary}, negated && c.looseness == unary
}

// Followed returns c with a selector such as ".size()" or "[0]".
func (c Code) Followed(selector string) Code { return Code{c.within(primary) + selector, primary} }

// Choose returns "c ? yes : no".
func (c Code) Choose(yes, no Code) Code {
	return Code{c.within(or) + " ? " + yes.within(or) + " : " + no.within(ternary), ternary}
}

// Opposite maps each comparison to the one that holds when it does not.
var Opposite = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

// Negated returns the opposite of a boolean expression, as a person would write it.
func (n *Node) Negated() Code {
	n = n.Unwrapped()
	if n.HasOperator("!") {
		return n.Child("operand").Code()
	}
	if opposite, ok := Opposite[n.Operator()]; ok {
		return n.CodeWith(n.OperatorToken().Replace(opposite))
	}
	return n.Code().Prefixed("!")
}

// room returns the loosest code that can stand bare in the node's place.
func (n *Node) room() int {
	switch parent := n.Parent; {
	case n.Field == "object" || n.Field == "array":
		return primary
	case parent.Is("binary_expression") && n.Field == "right":
		return rightLooseness(parent.Operator())
	case parent.Is("binary_expression", "instanceof_expression", "unary_expression", "update_expression", "cast_expression"):
		return parent.looseness()
	case parent.Is("ternary_expression") && n.Field == "condition":
		return or
	case parent.Is("ternary_expression"):
		return ternary
	}
	return assignment
}

// Substitute returns the edit that puts c in the expression's place. It adds
// the parentheses that c needs there, and drops those that only n needed.
func (n *Node) Substitute(c Code) Edit {
	if p := n.Parent; p.Is("parenthesized_expression") && n.looseness() > p.room() && c.looseness <= p.room() {
		n = p
	}
	text := c.within(n.room())
	if n.Start > 0 && text != "" && fuses(n.File.Text[n.Start-1], text[0]) {
		text = " " + text
	}
	return n.Replace(text)
}

// fuses reports whether two bytes side by side would make one token of two.
func fuses(a, b byte) bool {
	isWord := func(c byte) bool { return unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) }
	return a == b && (a == '-' || a == '+') || isWord(a) && isWord(b)
}

// WithOperator returns the edit that gives a binary expression another
// operator and keeps the grouping of its operands.
func (n *Node) WithOperator(operator string) Edit {
	left, right, looseness := n.Child("left"), n.Child("right"), binaryLooseness[operator]
	if looseness == n.looseness() ||
		left.looseness() <= looseness && right.looseness() <= rightLooseness(operator) && looseness <= n.room() {
		return n.OperatorToken().Replace(operator)
	}
	return n.Substitute(left.CodeWith().Binary(operator, right.CodeWith()))
}
