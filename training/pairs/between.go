package pairs

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/lex"
)

// The lines of context that a pair has, where the file does.
const (
	LinesBefore = 40
	LinesAfter  = 20
)

// Between returns the pair for two versions of a file, from the first line that differs to the last.
func Between(buggy, fixed string) Pair {
	old, now := slices.Collect(strings.Lines(buggy)), slices.Collect(strings.Lines(fixed))
	head, tail := 0, 0
	for head < min(len(old), len(now)) && old[head] == now[head] {
		head++
	}
	for head+tail < min(len(old), len(now)) && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	// Join would return a single line as it is, which would keep the whole file in memory.
	span := func(lines []string) string { return strings.Clone(strings.Join(lines[head:len(lines)-tail], "")) }
	// The model is always shown some code, whichever way it learns the pair.
	for tail > 0 && (len(lex.Scan(span(old))) == 0 || len(lex.Scan(span(now))) == 0) {
		tail--
	}
	end := len(old) - tail
	return Pair{
		Before: strings.Join(old[max(0, head-LinesBefore):head], ""), Buggy: span(old), Fixed: span(now),
		After: strings.Join(old[end:min(len(old), end+LinesAfter)], ""),
	}
}
