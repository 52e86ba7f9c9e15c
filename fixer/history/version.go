package history

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/repaird/repaird/internal/lex"
)

// version is a file's text cut into phrases. Comparing those, and not lines,
// makes nothing of comments and layout.
type version struct {
	text    string
	tokens  []lex.Token
	phrases []phrase
}

// phrase is the tokens up to and with the next ";", "{" or "}".
type phrase struct{ from, to int }

func newVersion(text string) *version {
	v, from := &version{text: text, tokens: lex.Scan(text)}, 0
	for i, t := range v.tokens {
		if t.Text == ";" || t.Text == "{" || t.Text == "}" || i == len(v.tokens)-1 {
			v.phrases, from = append(v.phrases, phrase{from, i + 1}), i+1
		}
	}
	return v
}

func (v *version) words(p phrase) []string { return lex.Texts(v.tokens[p.from:p.to]) }

func (v *version) keys() []string {
	keys := make([]string, len(v.phrases))
	for i, p := range v.phrases {
		if keys[i] = strings.Join(v.words(p), " "); keys[i] == "}" {
			keys[i] = v.indent(p.from) + "}" // Only its place tells one from another.
		}
	}
	return keys
}

// lineStart returns the offset of the line that holds token i.
func (v *version) lineStart(i int) int {
	return strings.LastIndexAny(v.text[:v.tokens[i].Start], "\r\n") + 1
}

func (v *version) indent(i int) string {
	line := v.text[v.lineStart(i):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// opens reports whether nothing stands before token i on its line.
func (v *version) opens(i int) bool { return v.lineStart(i)+len(v.indent(i)) == v.tokens[i].Start }

// end returns the offset after the token before token i.
func (v *version) end(i int) int {
	if i == 0 {
		return 0
	}
	return v.tokens[i-1].End()
}

// nextLine returns the start of the line after that of the token before token i,
// or -1 if there is none, or code or a block comment comes first.
func (v *version) nextLine(i int) int {
	rest := v.text[v.end(i):]
	length := strings.IndexByte(rest, '\n') + 1
	if tail := strings.TrimSpace(rest[:length]); length == 0 || tail != "" && (!strings.HasPrefix(tail, "//") || strings.Contains(tail, "\r")) {
		return -1
	}
	return v.end(i) + length
}

// match is a phrase of the present with its earlier form. One of them is empty if the other was added or removed.
type match struct {
	now, old phrase
	// hunk numbers the stretches of changed phrases from 1, and is 0 for an unchanged one.
	hunk int
}

// align matches all the phrases of two versions, in order.
func align(now, old *version) (matches []match) {
	i, j := 0, 0
	unchanged := func(until int) {
		for ; i < until; i, j = i+1, j+1 {
			matches = append(matches, match{now.phrases[i], old.phrases[j], 0})
		}
	}
	for hunk, d := range hunks(now.keys(), old.keys()) {
		unchanged(d.Start)
		for _, pair := range pairUp(now, old, d) {
			m := match{now.slice(i, pair[0]), old.slice(j, pair[1]), hunk + 1}
			matches, i, j = append(matches, m), i+pair[0], j+pair[1]
		}
	}
	unchanged(len(now.phrases))
	return matches
}

// hunks moves each addition or removal past the closing braces that it begins with, where
// those that follow it are the same. It then holds whole blocks, and not the end of one and the start of the next.
func hunks(now, old []string) []lcs.Diff {
	diffs := lcs.DiffLines(now, old)
	for i, d := range diffs {
		limit := len(now)
		if i+1 < len(diffs) {
			limit = diffs[i+1].Start
		}
		run, from, to := now, d.Start, d.End
		if from == to {
			run, from, to = old, d.ReplStart, d.ReplEnd
		} else if d.ReplStart < d.ReplEnd {
			continue
		}
		for by := 1; d.End+by <= limit && from+by <= to && run[from+by-1] == run[to+by-1]; by++ {
			if strings.HasSuffix(run[from+by-1], "}") {
				diffs[i] = lcs.Diff{Start: d.Start + by, End: d.End + by, ReplStart: d.ReplStart + by, ReplEnd: d.ReplEnd + by}
			}
		}
	}
	return diffs
}

// slice returns phrase i or, if count is 0, the gap before it.
func (v *version) slice(i, count int) phrase {
	switch {
	case count > 0:
		return v.phrases[i]
	case i < len(v.phrases):
		return phrase{v.phrases[i].from, v.phrases[i].from}
	}
	return phrase{len(v.tokens), len(v.tokens)}
}

const (
	// alike is the share of their tokens that two forms of one phrase have in common.
	alike = 0.55
	// Larger hunks and longer phrases are replaced whole.
	maxPairs, maxPhrase = 40_000, 400
)

// pairUp returns the moves through a hunk that pair the most alike phrases: how
// many phrases each takes of the present and of the past, 0 or 1.
func pairUp(now, old *version, d lcs.Diff) (moves [][2]int) {
	a, b := now.phrases[d.Start:d.End], old.phrases[d.ReplStart:d.ReplEnd]
	best, paired := map[[2]int]float64{}, map[[2]int]bool{}
	for i := len(a) - 1; i >= 0 && len(a)*len(b) <= maxPairs; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			at, like := [2]int{i, j}, likeness(now.words(a[i]), old.words(b[j]))
			best[at] = max(best[[2]int{i + 1, j}], best[[2]int{i, j + 1}])
			if with := like + best[[2]int{i + 1, j + 1}]; like >= alike && with >= best[at] {
				best[at], paired[at] = with, true
			}
		}
	}
	for i, j := 0, 0; i < len(a) || j < len(b); {
		move := [2]int{1, 0}
		if paired[[2]int{i, j}] {
			move = [2]int{1, 1}
		} else if j < len(b) && best[[2]int{i, j + 1}] >= best[[2]int{i + 1, j}] {
			move = [2]int{0, 1}
		}
		moves, i, j = append(moves, move), i+move[0], j+move[1]
	}
	return moves
}

func likeness(a, b []string) float64 {
	if max(len(a), len(b)) > maxPhrase || a[len(a)-1] != b[len(b)-1] {
		return 0
	}
	left, shared := map[string]int{}, 0
	for _, word := range a {
		left[word]++
	}
	for _, word := range b {
		if left[word]--; left[word] >= 0 {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}
