package report

import (
	"fmt"
	"strings"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

const (
	shownSuspects, shownMisses, shownVerdicts = 10, 3, 40
	// shownReason is in bytes.
	shownReason = 200
)

// Styles, as the parameters of ANSI's "select graphic rendition".
const bold, red, green, yellow, cyan, inverse = "1", "31", "32", "33", "36", ";7"

type text struct {
	strings.Builder
	colour bool
}

// Text is what a job prints on standard output. For a patch, that is its diff and nothing else.
func Text(r *protocol.Report, colour bool) string {
	t := &text{colour: colour}
	switch {
	case len(r.Patches) > 0:
		t.diff(r.Patches[0].Diff)
	case len(r.Verdicts) > 0:
		t.verdicts(r.Verdicts)
	case r.Corpus != nil:
		t.corpus(r.Corpus)
	default:
		t.leads(r)
	}
	return t.String()
}

// Concerns are the warnings that go with the patch that Text shows.
func Concerns(r *protocol.Report) []string {
	if len(r.Patches) == 0 {
		return nil
	}
	return append(concerns(r.Patches[0]), doubts(r.Patches[0])...)
}

func (t *text) styled(style, s string) string {
	if !t.colour || style == "" || s == "" {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

var diffStyles = map[kind]string{header: bold, hunk: cyan, removed: red, added: green}

func (t *text) diff(diff string) {
	for _, line := range shownDiff(diff, plain.Line) {
		style, from, to := diffStyles[line.Kind], line.changed[0], line.changed[1]
		t.WriteString(t.styled(style, line.Marker+line.text[:from]) + t.styled(style+inverse, line.text[from:to]) + t.styled(style, line.text[to:]))
		t.WriteString(plain.Text(line.end))
	}
}

// leads shows what there is to go on when there is no patch.
func (t *text) leads(r *protocol.Report) {
	for i, s := range first(shownSuspects, r.Suspects) {
		if i == 0 {
			t.WriteString("Suspects (score, the failing and passing tests that run the line, and other reasons):\n")
		}
		fmt.Fprintf(t, "  %.3f %4d %5d  %s\n", s.Score, s.Failing, s.Passing, plain.Line(strings.TrimSpace(place(s.File, s.Line)+"  "+strings.Join(s.Reasons, "; "))))
	}
	for _, miss := range first(shownMisses, r.NearMisses) {
		fmt.Fprintf(t, "\nNear miss (%s): %s\n", miss.Verdict, plain.Line(because(miss.Test, miss.Detail)))
		t.diff(miss.Diff)
	}
}

func (t *text) corpus(c *protocol.CorpusSummary) {
	fmt.Fprintf(t, "Bugs: %d\n", c.Bugs)
	for _, b := range countBars(c.Discards) {
		fmt.Fprintf(t, "Discarded, %s: %s\n", b.Name, b.Value)
	}
	if c.NotCovered > 0 {
		fmt.Fprintf(t, "Statements that no test runs: %d\n", c.NotCovered)
	}
	for i, s := range first(shownSuspects, c.Survivors) {
		if i == 0 {
			t.WriteString("Changes that no test caught (the report has them all, with their diffs):\n")
		}
		fmt.Fprintf(t, "  %s\n", plain.Line(place(s.Source, s.Line)+"  "+s.Rule))
	}
}

func (t *text) verdicts(verdicts []protocol.PatchVerdict) {
	for _, v := range first(shownVerdicts, byInterest(verdicts)) {
		fmt.Fprintf(t, "%s  %s", t.styled(verdictStyle(v.Verdict), fmt.Sprintf("%-16s", v.Verdict)), plain.Line(v.Patch))
		if len(v.Flags) > 0 {
			t.WriteString("  " + t.styled(yellow, "["+flags(v)+"]"))
		}
		if why := reason(v); why != "" {
			t.WriteString("  " + plain.Clip(plain.Line(why), shownReason))
		}
		t.WriteString("\n")
	}
	if len(verdicts) > shownVerdicts {
		fmt.Fprintf(t, "... and %d more, which the report has. In all:\n", len(verdicts)-shownVerdicts)
		for _, b := range verdictBars(tally(verdicts)) {
			fmt.Fprintf(t, "%7s %s\n", b.Value, b.Name)
		}
	}
}

func verdictStyle(v protocol.Verdict) string {
	switch v {
	case protocol.Passes:
		return green
	case protocol.NotJudged, protocol.Unstable:
		return yellow
	}
	return red
}
