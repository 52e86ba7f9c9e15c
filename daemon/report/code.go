package report

import (
	"strings"
	"unicode"

	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/plain"
)

// maxLine is in bytes. Longer lines are generated, and are cut.
const maxLine = 1000

// show prepares one line of source for a file that others will read.
func (r *Result) show(line string) string {
	// The mask comes before the last cut, which might leave too little of a secret to recognize.
	return plain.Clip(plain.Line(r.Secrets.Scrub(plain.Clip(line, 2*maxLine))), maxLine)
}

// span is a piece of a line in one style.
type span struct {
	Class, Text string
	Changed     bool
}

// row is a line of code on the page.
type row struct {
	diffLine
	Spans []span
}

// classes has the style of each byte of Java text: k for a keyword, s for a
// string, n for a number, c for a comment, and a space for the rest.
func classes(text string) []byte {
	styles := []byte(strings.Repeat("c", len(text)))
	for _, token := range lex.ScanFragment(text) {
		style := byte(' ')
		switch {
		case token.Kind == lex.String || token.Kind == lex.Char:
			style = 's'
		case token.Kind == lex.Number:
			style = 'n'
		case token.Kind == lex.Syntax && unicode.IsLower(rune(token.Text[0])) && len(token.Text) > 1:
			style = 'k'
		}
		for i := token.Start; i < token.End(); i++ {
			styles[i] = style
		}
	}
	// White space joins what it follows, which keeps the spans few.
	for i := range styles {
		if i == 0 && text[i] <= ' ' || i > 0 && text[i-1] == '\n' && text[i] <= ' ' {
			styles[i] = ' '
		} else if text[i] <= ' ' {
			styles[i] = styles[i-1]
		}
	}
	return styles
}

// highlight takes lines that follow each other, since a comment may span them.
func highlight(lines []diffLine) []row {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.text + "\n")
	}
	styles := classes(text.String())
	rows := make([]row, len(lines))
	for i, line := range lines {
		rows[i], styles = row{line, spans(line, styles)}, styles[len(line.text)+1:]
	}
	return rows
}

func spans(line diffLine, styles []byte) (all []span) {
	at := func(i int) span {
		return span{Class: strings.TrimSpace(string(styles[i])), Changed: line.changed[0] <= i && i < line.changed[1]}
	}
	start := 0
	for i := range line.text {
		if at(i) != at(start) {
			all, start = append(all, span{at(start).Class, line.text[start:i], at(start).Changed}), i
		}
	}
	return append(all, span{at(start).Class, line.text[start:], at(start).Changed})
}

// diffRows highlights the hunks of Java files, and leaves other lines as they are.
func (r *Result) diffRows(diff string) (rows []row) {
	java := false
	for run := range lists.Runs(shownDiff(diff, r.show), func(l diffLine) bool { return l.Kind == header || l.Kind == hunk }) {
		if java && run[0].Kind != header && run[0].Kind != hunk {
			rows = append(rows, highlight(run)...)
			continue
		}
		for _, line := range run {
			if line.Kind == header && strings.HasPrefix(line.text, "+++ ") {
				java = strings.Contains(line.text, ".java")
			}
			rows = append(rows, row{line, []span{{Text: line.text}}})
		}
	}
	return rows
}
