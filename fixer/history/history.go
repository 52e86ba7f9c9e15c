// Package history is the fixer that undoes parts of uncommitted and recent changes.
// It also says which places those changes touched.
package history

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
)

// Name is the fixer's name in options and reports.
const Name = "history"

const (
	// Priors of undoing one uncommitted step in a suspect's member, and elsewhere in its file.
	inMember, inFile = 0.5, 0.1
	// nearby is the suspicion that a change casts on the rest of its member.
	nearby = 0.15
)

// Fixer knows the changes to the files that it has been given.
type Fixer struct {
	changes map[*java.File][]*change
	// created has the base at which a file did not exist yet.
	created map[*java.File]base
	// offered holds the members, and the files, whose candidates are out.
	offered sync.Map
}

// New returns a fixer that knows no file.
func New() *Fixer {
	return &Fixer{changes: map[*java.File][]*change{}, created: map[*java.File]base{}}
}

// Add compares a file with its Past. It is not for use from several goroutines.
func (f *Fixer) Add(file *java.File, past [][]byte, decode func([]byte) string) {
	now, later, known := sync.OnceValue(func() *version { return newVersion(file.Text) }), file.Text, map[java.Edit]bool{}
	for i, raw := range past {
		if raw == nil {
			f.created[file] = bases[i]
			return
		}
		if old := decode(raw); old != later {
			f.changes[file], later = append(f.changes[file], newChange(bases[i], file, now(), old, known)), old
		}
	}
}

// Touch is how a change bears on a site.
type Touch struct {
	// Since completes "changed ...", and is the same for all that one base adds.
	Since string
	// Recency is 1 for uncommitted changes, and falls with age.
	Recency float64
	// Closeness is 1 if the site itself or its neighbour changed, and less if only its member did.
	Closeness float64
}

// Touches returns what has changed at or around a site, the youngest first.
func (f *Fixer) Touches(site *java.Node) (touches []Touch) {
	member := site.Member()
	for _, c := range f.changes[site.File] {
		closeness := 0.0
		for i, s := range c.steps {
			if c.fresh[i] && c.members[i] == member {
				if closeness = max(closeness, nearby); reaches(s.Edit, site) {
					closeness = 1
				}
			}
		}
		if closeness > 0 {
			touches = append(touches, Touch{c.since, c.recency, closeness})
		}
	}
	if b, ok := f.created[site.File]; ok {
		touches = append(touches, Touch{b.since, b.recency, 1})
	}
	return touches
}

// reaches reports whether the edit is on a line of the site's own. A line that is missing is held against both neighbours.
func reaches(e java.Edit, site *java.Node) bool {
	file := site.File
	start := e.End - len(strings.TrimLeft(file.Text[e.Start:e.End], "\r\n"))
	first, last := file.Line(start), file.Line(max(start, e.End-1))
	if e.Start == e.End && strings.HasSuffix(e.Text, "\n") {
		first = file.Line(len(strings.TrimRight(file.Text[:e.Start], " \t\r\n")))
		last = file.Line(len(file.Text) - len(strings.TrimLeft(file.Text[e.End:], " \t\r\n")))
	}
	for line := max(first, site.Line()); line <= min(last, file.Line(site.End)); line++ {
		if slices.Contains(file.AnchorsOn(line), site) {
			return true
		}
	}
	return false
}

// Name implements fixer.Fixer.
func (*Fixer) Name() string { return Name }

// Witnesses implements fixer.Witness.
func (*Fixer) Witnesses() {}

// Propose implements fixer.Fixer. A member's candidates all come with its first site, and so do a file's.
func (f *Fixer) Propose(_ context.Context, sites []fixer.Site) ([][]fixer.Candidate, error) {
	candidates := make([][]fixer.Candidate, len(sites))
	for i, site := range sites {
		file, member := site.Node.File, site.Node.Member()
		_, hadMember := f.offered.LoadOrStore(member, true)
		_, hadFile := f.offered.LoadOrStore(file, true)
		for _, c := range f.changes[file] {
			if !hadMember {
				candidates[i] = append(candidates[i], c.candidates(c.parts(c.within(member)), inMember)...)
			}
			if !hadFile {
				candidates[i] = append(candidates[i], c.candidates(append(c.hunkParts(c.all()), c.all()), inFile)...)
			}
		}
	}
	return candidates, nil
}
