package noise

import "github.com/repaird/repaird/internal/lex"

// maxBorrowed is the length of the longest expression that is moved.
const maxBorrowed = 16

// expression returns where the expression after token i ends, or -1 if none of a usable length follows.
func (l *line) expression(i int) int {
	opens := l.is(i, "return", "=", "+=", ",", "[", "&&", "||", "?") || l.is(i, "(") && !l.is(i-1, "for", "catch")
	end := l.reach(i+1, 1, conditionEnds...)
	if !opens || end == i+1 || end > i+maxBorrowed || end == l.end || l.declares(end-1) {
		return -1
	}
	return end
}

func (l *line) isCondition(i int) bool {
	return l.is(i, "&&", "||") || l.is(i, "(") && l.is(i-1, "if", "while")
}

// borrow returns another expression of the context, a condition if that after token i is one.
func (l *line) borrow(i int) (tokens []lex.Token) {
	l.near(i, func(j int) bool {
		donor := lineAround(l.code, j, l.random)
		if end := donor.expression(j); end >= 0 && j != i && donor.isCondition(j) == l.isCondition(i) {
			tokens = l.code[j+1 : end]
		}
		return tokens != nil
	})
	return tokens
}

// substitute puts another expression of the context in the place of one.
func substitute(l *line, i int) []lex.Token {
	if end := l.expression(i); end >= 0 {
		if other := l.borrow(i); other != nil {
			return l.replace(i+1, end, other...)
		}
	}
	return nil
}

// addOperand gives a condition another term, or a call another argument.
func addOperand(l *line, i int) []lex.Token {
	end, joint := l.expression(i), ","
	if l.isCondition(i) {
		joint = []string{"&&", "||"}[l.random.IntN(2)]
	} else if !l.is(i, "(") || l.code[i-1].Kind != lex.Name || l.random.IntN(4) > 0 {
		return nil
	}
	if end >= 0 {
		if other := l.borrow(i); other != nil {
			return l.replace(end, end, append([]lex.Token{lex.Of(joint)}, other...)...)
		}
	}
	return nil
}

// dropChoice leaves of "a ? b : c" only one branch.
func dropChoice(l *line, i int) []lex.Token {
	colon := l.reach(i+1, 1, ":")
	if !l.is(i, "?") || !l.is(colon, ":") {
		return nil
	}
	from, to := l.reach(i-1, -1, argumentEnds...)+1, l.reach(colon+1, 1, argumentEnds...)
	if to == l.end {
		return nil
	}
	if l.random.IntN(2) == 0 {
		return l.replace(from, to, l.code[i+1:colon]...)
	}
	return l.replace(from, colon+1)
}

// dropBrackets removes the brackets of a group, or a cast to a primitive type.
func dropBrackets(l *line, i int) []lex.Token {
	end := l.reach(i+1, 1)
	if !l.is(i, "(") || !l.is(end, ")") || !l.is(i-1, termEnds...) && !l.is(i-1, "(", "!") || l.is(end+1, "->") {
		return nil
	}
	if end == i+2 && l.is(i+1, "int", "long", "float", "double", "char", "byte") {
		return l.replace(i, end+1)
	}
	if !l.is(end+1, "*", "/", "%", "&&") && !l.is(i-1, "*", "/", "-", "!", "&&") || end < i+4 {
		return nil
	}
	return l.replace(i, end+1, l.code[i+1:end]...)
}
