package report

import (
	"fmt"
	"strings"

	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// These keep the text within the 65,536 characters of a comment on GitHub.
const (
	markdownItems, markdownVerdicts = 10, 30
	markdownDiff                    = 5000
	markdownLimit                   = 60000
)

// markdown is a summary in the making. Its blocks are whole, so that any of them can be the last.
type markdown struct {
	*Result
	blocks []string
}

// Markdown is a summary for a pull request.
func (r *Result) Markdown() ([]byte, error) {
	m := &markdown{Result: r}
	m.add("## repair %s: %s", r.Job, headline(r.Report))
	m.add("%s", prose(r.Message))
	m.patches()
	m.verdicts()
	m.corpus()
	list(m, "Failing tests, with no patch", markdownItems, r.FailingTests, func(t protocol.FailingTest) string {
		return code(t.Name) + " " + code(because("", t.Failure))
	})
	if len(r.Patches) == 0 {
		m.leads()
	}
	list(m, "Warnings", markdownItems, r.Warnings, prose)

	var b strings.Builder
	for _, block := range m.blocks {
		if b.Len()+len(block) > markdownLimit {
			b.WriteString("The rest is left out here.\n\n")
			break
		}
		b.WriteString(block + "\n\n")
	}
	fmt.Fprintf(&b, "repaird %s took %s. `%s` has the details.\n", protocol.Version, seconds(r.Stats.Seconds["total"]), Page)
	return []byte(b.String()), nil
}

func (m *markdown) add(format string, args ...any) {
	m.blocks = append(m.blocks, fmt.Sprintf(format, args...))
}

func list[T any](m *markdown, title string, limit int, items []T, describe func(T) string) {
	if len(items) == 0 {
		return
	}
	var lines []string
	for _, item := range first(limit, items) {
		lines = append(lines, "- "+describe(item))
	}
	if len(items) > limit {
		lines = append(lines, fmt.Sprintf("- and %d more", len(items)-limit))
	}
	m.add("### %s\n\n%s", title, strings.Join(lines, "\n"))
}

func (m *markdown) diff(diff string) string {
	var b strings.Builder
	for _, line := range readDiff(diff) {
		if b.Len() > markdownDiff {
			b.WriteString("…\n")
			break
		}
		b.WriteString(line.Marker + m.show(line.text) + "\n")
	}
	return fence(b.String(), 3) + "diff\n" + b.String() + fence(b.String(), 3)
}

func (m *markdown) patches() {
	for i, p := range m.Patches {
		lines := []string{fmt.Sprintf("- %s, by %s. %s", code(p.File), code(origin(p.Edit)), evidence(p))}
		for _, concern := range concerns(p) {
			lines = append(lines, "- **Warning:** "+concern+".")
		}
		for _, doubt := range doubts(p) {
			lines = append(lines, "- **Warning:** "+prose(doubt))
		}
		if len(p.StillFailing) > 0 {
			lines = append(lines, "- **Still failing:** "+code(strings.Join(p.StillFailing, ", ")))
		}
		body := m.diff(p.Diff) + "\n\n" + strings.Join(lines, "\n")
		if i == 0 {
			m.add("%s\n\n%s", body, caution)
		} else {
			m.add("<details><summary>Patch %d</summary>\n\n%s\n\n</details>", i+1, body)
		}
	}
}

func (m *markdown) counts(heading string, bars []bar) {
	if len(bars) == 0 {
		return
	}
	table := "| " + heading + " | Count |\n|---|---:|"
	for _, b := range bars {
		table += fmt.Sprintf("\n| %s | %s |", b.Name, b.Value)
	}
	m.add("%s", table)
}

func (m *markdown) verdicts() {
	if len(m.Verdicts) > 1 {
		m.counts("Verdict", verdictBars(tally(m.Verdicts)))
	}
	describe := func(v protocol.PatchVerdict) string {
		line := code(v.Patch) + " " + meaning(v.Verdict)
		if len(v.Flags) > 0 {
			line += " (**" + flags(v) + "**)"
		}
		return strings.TrimSuffix(line+": "+code(reason(v)), ": ")
	}
	passing, others := lists.Partition(byInterest(m.Verdicts), func(v protocol.PatchVerdict) bool { return v.Verdict == protocol.Passes })
	if list(m, "Patches that pass", markdownVerdicts, passing, describe); len(passing) > 0 {
		m.add(caution)
	}
	list(m, "Patches that do not", markdownVerdicts, others, describe)
}

func (m *markdown) corpus() {
	if m.Corpus == nil {
		return
	}
	m.counts("Discarded", countBars(m.Corpus.Discards))
	if n := m.Corpus.NotCovered; n > 0 {
		m.add("No test runs %s.", plain.Count(n, "statement"))
	}
	list(m, "Changes that no test caught", markdownItems, m.Corpus.Survivors, func(e protocol.Edit) string {
		return code(place(e.Source, e.Line)) + " by " + code(origin(e))
	})
}

func (m *markdown) leads() {
	list(m, "Suspects", markdownItems, m.Suspects, func(s protocol.Suspect) string {
		return code(place(s.File, s.Line)) + " " + prose(suspicion(s))
	})
	for _, miss := range first(shownMisses, m.NearMisses) {
		m.add("### Near miss\n\nIt passes a failing test, but %s: %s\n\n%s", meaning(miss.Verdict), code(because(miss.Test, miss.Detail)), m.diff(miss.Diff))
	}
}

func suspicion(s protocol.Suspect) string {
	return fmt.Sprintf("scores %.3f: run by %s and %s%s.", s.Score, plain.Count(s.Failing, "failing test"), plain.Count(s.Passing, "passing test"),
		strings.Join(append([]string{""}, s.Reasons...), "; "))
}
