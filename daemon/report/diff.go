package report

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/lists"
)

// kind is what a line of a diff is. It is also the line's class on the page.
type kind string

const (
	header  kind = "head"
	hunk    kind = "hunk"
	context kind = "same"
	removed kind = "del"
	added   kind = "add"
	// remark is "\ No newline at end of file".
	remark kind = "remark"
)

// diffLine is Marker, text and end, which together are the line as it was given.
type diffLine struct {
	Kind   kind
	Marker string
	text   string
	end    string
	// Old and New are the numbers of the next line of each side: this one, if it is on that side.
	Old, New int
	// changed is the part of text that differs from the line's counterpart.
	changed [2]int
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// readDiff takes any text, since a patch that is damaged or cut short must be shown too.
func readDiff(diff string) (lines []diffLine) {
	var before, after side
	for raw := range strings.Lines(diff) {
		text := strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")
		line := diffLine{Kind: header, text: text, end: raw[len(text):], Old: before.next, New: after.next}
		switch m := hunkHeader.FindStringSubmatch(text); {
		case m != nil:
			line.Kind, before, after = hunk, newSide(m[1], m[2]), newSide(m[3], m[4])
		case raw[0] == '\\':
			line.Kind = remark
		case raw[0] == '-' && before.take():
			line.Kind, line.Marker, line.text = removed, "-", text[1:]
		case raw[0] == '+' && after.take():
			line.Kind, line.Marker, line.text = added, "+", text[1:]
		case (raw[0] == ' ' || text == "") && before.take() && after.take():
			line.Kind, line.Marker, line.text = context, text[:min(1, len(text))], strings.TrimPrefix(text, " ")
		default:
			before, after = side{}, side{}
		}
		lines = append(lines, line)
	}
	return lines
}

// side is the old or the new half of a hunk.
type side struct{ next, left int }

func newSide(start, size string) (s side) {
	s.next, _ = strconv.Atoi(start)
	if s.left, _ = strconv.Atoi(size); size == "" {
		s.left = 1
	} else if s.left == 0 {
		s.next++ // An empty range is named by the line before it.
	}
	return s
}

func (s *side) take() bool {
	if s.left == 0 {
		return false
	}
	s.next, s.left = s.next+1, s.left-1
	return true
}

// changes returns each stretch of lines that are removed or added.
func changes(lines []diffLine) (stretches [][]diffLine) {
	isChange := func(l diffLine) bool { return l.Kind == removed || l.Kind == added || l.Kind == remark }
	for run := range lists.Runs(lines, isChange) {
		if isChange(run[0]) && run[0].Kind != remark {
			stretches = append(stretches, run)
		}
	}
	return stretches
}

// shownDiff reads a diff, passes each line's text through show, and marks what has changed within the lines.
func shownDiff(diff string, show func(string) string) []diffLine {
	lines := readDiff(diff)
	for i := range lines {
		lines[i].text = show(lines[i].text)
	}
	for _, stretch := range changes(lines) {
		byKind := map[kind][]*diffLine{}
		for i := range stretch {
			byKind[stretch[i].Kind] = append(byKind[stretch[i].Kind], &stretch[i])
		}
		if len(byKind[removed]) == len(byKind[added]) {
			for i, line := range byKind[removed] {
				markChange(line, byKind[added][i])
			}
		}
	}
	return lines
}

// markChange leaves out the tokens that two lines begin and end with. Lines with none in common get no mark.
func markChange(a, b *diffLine) {
	x, y := lex.Scan(a.text), lex.Scan(b.text)
	all := len(x)
	for len(x) > 0 && len(y) > 0 && x[0].Text == y[0].Text {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1].Text == y[len(y)-1].Text {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	if len(x) < all {
		a.changed, b.changed = extent(x), extent(y)
	}
}

func extent(tokens []lex.Token) [2]int {
	if len(tokens) == 0 {
		return [2]int{}
	}
	return [2]int{tokens[0].Start, tokens[len(tokens)-1].End()}
}
