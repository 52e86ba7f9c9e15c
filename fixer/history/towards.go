package history

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
)

// Towards returns the change that gives a file the code of another version, as edits that leave its comments and
// layout alone, with Smaller set. It has no edits if the code is the same. text has the file's line ends.
func Towards(file *java.File, text string) fixer.Candidate {
	now, wanted := newVersion(file.Text), newVersion(text)
	whole := towards(file, now, wanted)
	if smaller := whole.Smaller; len(whole.Edits) > 0 {
		// A new name cannot be left out step by step, since it compiles only if it is everywhere.
		whole.Smaller = func() []fixer.Candidate {
			if unnamed := withPresentNames(now, wanted); unnamed.text != wanted.text {
				if less := towards(file, now, unnamed); len(less.Edits) > 0 {
					return append([]fixer.Candidate{less}, smaller()...)
				}
			}
			return smaller()
		}
	}
	return whole
}

func towards(file *java.File, now, wanted *version) fixer.Candidate {
	c := &change{file: file, difference: differenceOf(now, wanted)}
	if len(c.steps) == 0 {
		return fixer.Candidate{File: file}
	}
	headers := methodHeaders(wanted.text)
	for i, s := range c.steps {
		// Steps have no blank lines, and a new method needs one above it.
		if s.Start == s.End && slices.ContainsFunc(headers, func(line string) bool { return strings.HasPrefix(s.Text, line) }) {
			c.steps[i].Text = file.Newline(s.Start) + s.Text
		}
		c.members = append(c.members, memberAt(file, s.Edit))
	}
	return c.candidate(c.all(), 0)
}

// methodHeaders returns the first line of each method.
func methodHeaders(text string) (lines []string) {
	file := java.Parse("", text)
	for n := range file.Root.Walk() {
		if n.Is("method_declaration") && n.Member() == n {
			start, end := file.LineSpan(n.Line())
			lines = append(lines, text[start:end])
		}
	}
	return lines
}
