package noise

import (
	"slices"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
)

// maxDropped keeps a statement within what one script can write.
const maxDropped = abstract.MaxSteps - 4

// statement widens the span to the statement that opens it, with its body if it has one.
func (l *line) statement() bool {
	if !slices.Contains([]string{";", "{", "}", ":"}, l.code[l.start-1].Text) {
		return false
	}
	l.end = len(l.code)
	end := l.reach(l.start, 1, ";", "{")
	if l.is(end, "{") {
		end = l.reach(end+1, 1)
	}
	whole := l.is(end, ";", "}") && end-l.start < maxDropped && end+1 < len(l.code) && !l.is(end+1, "else")
	l.end = min(end+1, len(l.code))
	return whole
}

// effect reports whether the span opens with a statement that code can lack and still compile.
func (l *line) effect() bool {
	return l.is(l.start, "if", "break", "continue", "this", "super") || abstract.RoleAt(l.code, l.start) == abstract.Variable
}

// dropStatement removes a statement, and makes the next line the span.
func dropStatement(l *line, _ int) []lex.Token {
	if !l.effect() || !l.is(l.start, "if") && l.random.IntN(2) > 0 || !l.statement() {
		return nil
	}
	end := l.end
	l.extend()
	return l.replace(l.start, end)
}

// dropGuard leaves of an if only its one statement.
func dropGuard(l *line, _ int) []lex.Token {
	if !l.is(l.start, "if") || !l.statement() {
		return nil
	}
	from, to := l.reach(l.start+2, 1)+1, l.end
	if l.is(from, "{") {
		from, to = from+1, to-1
	}
	if from >= to || l.reach(from, 1, ";") != to-1 || l.is(from, "return", "throw", "break", "continue") {
		return nil
	}
	return l.replace(l.start, l.end, l.code[from:to]...)
}

// addStatement puts a copy of a near statement before the span.
func addStatement(l *line, i int) []lex.Token {
	var donor *line
	found := l.near(i, func(j int) bool {
		donor = lineAround(l.code, j, l.random)
		return donor.start > 0 && donor.start != l.start && donor.effect() && donor.statement()
	})
	if found < 0 || !slices.Contains([]string{";", "{"}, l.code[l.start-1].Text) {
		return nil
	}
	l.end = l.start
	return l.replace(l.start, l.start, l.code[donor.start:donor.end]...)
}
