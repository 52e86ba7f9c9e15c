package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/repaird/repaird/protocol"
)

const (
	// listedSuspects are shown in their source, in at most listedFiles files, with margin lines on each side.
	listedSuspects, listedFiles, margin = 300, 12, 4
	// shades is the number of strengths that the style sheet has.
	shades = 5
)

// listing is the suspect parts of a file.
type listing struct {
	File string
	// Parts are stretches of lines, with a gap between them.
	Parts [][]listedLine
}

type listedLine struct {
	row
	// Suspect is nil, and Shade 0, for a line that no failing test ran.
	Suspect *protocol.Suspect
	Shade   int
	Anchor  string
}

func anchor(rank int) string { return fmt.Sprintf("suspect-%d", rank+1) }

// listings come in the order of their best suspects. A file that cannot be read has none.
func (r *Result) listings() (all []listing) {
	var files []string
	for _, s := range first(listedSuspects, r.Suspects) {
		if !slices.Contains(files, s.File) && r.Read != nil {
			files = append(files, s.File)
		}
	}
	for _, file := range first(listedFiles, files) {
		if text, err := r.Read(file); err == nil {
			all = append(all, r.list(file, text))
		}
	}
	return all
}

// javaLineEnds are those by which javac numbers lines.
var javaLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r *Result) list(file, text string) listing {
	lines := strings.Split(strings.TrimSuffix(javaLineEnds.Replace(text), "\n"), "\n")
	ranks, wanted := map[int]int{}, map[int]bool{}
	for rank, s := range r.Suspects {
		if s.File != file {
			continue
		}
		ranks[s.Line] = rank
		for n := max(1, s.Line-margin); rank < listedSuspects && n <= min(len(lines), s.Line+margin); n++ {
			wanted[n] = true
		}
	}
	l := listing{File: file}
	var part []diffLine
	for _, n := range slices.Sorted(maps.Keys(wanted)) {
		if part = append(part, diffLine{New: n, text: r.show(lines[n-1])}); !wanted[n+1] {
			l.Parts, part = append(l.Parts, r.shade(highlight(part), ranks)), nil
		}
	}
	return l
}

// shade goes by a line's share of the best score, as some formulas have no upper bound.
func (r *Result) shade(rows []row, ranks map[int]int) []listedLine {
	lines := make([]listedLine, len(rows))
	for i, row := range rows {
		lines[i].row = row
		if rank, suspect := ranks[row.New]; suspect {
			share := r.Suspects[rank].Score / max(r.Suspects[0].Score, math.SmallestNonzeroFloat64)
			lines[i] = listedLine{row, &r.Suspects[rank], 1 + int(math.Sqrt(share)*(shades-1)), anchor(rank)}
		}
	}
	return lines
}
