package job

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/fixer/history"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
)

const (
	// maxSuspects bounds the lines that are reported and searched.
	maxSuspects = 5000
	// partialOdds marks down a place that only some failing tests reach, since
	// no edit of it can fix the others.
	partialOdds = 0.05
)

// located is the outcome of localization. Files go by their names in coverage.
type located struct {
	failing  []*suite.Test
	covers   faultloc.Covers
	suspects []faultloc.Suspect
	// paths are absolute, and "" for a file that may not be edited.
	paths map[string]string
}

func (j *job) locate(failing []*suite.Test) *located {
	passing := suite.Indexes(j.baseline.Passing())
	l := &located{failing: failing, covers: j.baseline.Spectra.Invert(suite.Indexes(failing), passing), paths: map[string]string{}}
	for file := range l.covers {
		// Generated code has no source under the roots.
		if path := project.Locate(j.rig.SourceOf(file)); path != "" && j.settings.editable(j.relative(path)) {
			l.paths[file] = path
		}
	}
	l.suspects = faultloc.Rank(l.covers, len(failing), len(passing), j.formula())
	l.suspects = slices.DeleteFunc(l.suspects, func(s faultloc.Suspect) bool { return l.paths[s.File] == "" })
	return l
}

func (j *job) formula() faultloc.Formula { return faultloc.Formulas[j.settings.Text("formula")] }

func (j *job) relative(path string) string {
	relative, _ := filepath.Rel(j.project.Root, path) // Both are absolute.
	return relative
}

// siteSet gathers the places that suspect lines belong to.
type siteSet struct {
	*located
	job     *job
	sites   []*search.Site
	index   map[*java.Node]*search.Site
	onLine  map[faultloc.Line][]*search.Site
	changes *history.Fixer
	// constants is nil until it is needed.
	constants *constantFinder
}

// sites finds the places at which to search for a cure of these tests, best first.
func (j *job) sites(ctx context.Context, failing []*suite.Test) (*siteSet, error) {
	set := &siteSet{located: j.locate(failing), job: j, index: map[*java.Node]*search.Site{}, onLine: map[faultloc.Line][]*search.Site{}}
	if j.settings.Text("at") != "" {
		err := set.given()
		set.changes = j.readHistory(ctx, set.sites)
		return set, err
	}
	for _, s := range set.suspects[:min(len(set.suspects), maxSuspects)] {
		source, err := set.read(s.File)
		if err != nil {
			return nil, err
		}
		for _, node := range source.AnchorsOn(s.Number) {
			set.add(s.File, source, node, set.weight(s), *s.Cover)
			set.addConstants(s.File, source, node, s.Number, set.weight(s), *s.Cover)
			set.onLine[s.Line] = append(set.onLine[s.Line], set.index[node])
		}
	}
	set.changes = j.readHistory(ctx, set.sites)
	set.weighEvidence()
	slices.SortStableFunc(set.sites, func(a, b *search.Site) int { return cmp.Compare(b.Weight, a.Weight) })
	return set, nil
}

func (set *siteSet) read(file string) (*project.Source, error) {
	sourceSet, _ := set.job.rig.SourceOf(file)
	return set.job.sources.Read(set.paths[file], sourceSet)
}

// add keeps a node's highest weight. cover is that of one of its lines or uses.
func (set *siteSet) add(file string, source *project.Source, node *java.Node, weight float64, cover faultloc.Cover) {
	if site := set.index[node]; site != nil {
		site.Weight = max(site.Weight, weight)
		return
	}
	within := func(n *java.Node) faultloc.Cover {
		return set.covers.Between(file, n.Line(), source.Line(n.End))
	}
	site := &search.Site{Source: source, File: file, Node: node, Weight: weight, Cover: within(node)}
	if len(site.Cover.Failing) == 0 {
		passing := slices.Sorted(slices.Values(slices.Concat(cover.Passing, within(source.Root).Passing)))
		site.Cover = faultloc.Cover{Failing: cover.Failing, Passing: slices.Compact(passing)}
	}
	site.Around = func() faultloc.Cover {
		return faultloc.Cover{Failing: site.Cover.Failing, Passing: within(node.Member()).Passing}
	}
	set.sites, set.index[node] = append(set.sites, site), site
}

// given adds the places that the "at" option names.
func (set *siteSet) given() error {
	name, first, last := set.job.settings.At()
	files := set.named(name)
	if len(files) != 1 {
		return fmt.Errorf("at names %s, which matches %s that a failing test runs and that may be edited; `repair locate` lists them",
			name, count(len(files), "source file"))
	}
	source, err := set.read(files[0])
	if err != nil {
		return err
	}
	for line := first; line <= min(last, source.Lines()); line++ {
		for _, node := range source.AnchorsOn(line) {
			scope := node.Member()
			if scope.IsField() {
				scope = source.Root
			}
			if cover := set.covers.Between(files[0], scope.Line(), source.Line(scope.End)); len(cover.Failing) > 0 {
				set.add(files[0], source, node, 1, cover)
			}
		}
	}
	if len(set.sites) == 0 {
		return fmt.Errorf("at names %s, where there is no statement or field that a failing test runs; `repair locate` lists those lines",
			name+":"+strconv.Itoa(first))
	}
	return nil
}

// named returns the files whose path is name, or else ends in it.
func (set *siteSet) named(name string) (files []string) {
	given, _ := filepath.EvalSymlinks(set.job.settings.Abs(name))
	for _, file := range slices.Sorted(maps.Keys(set.paths)) {
		if set.paths[file] == given {
			return []string{file}
		}
		if strings.HasSuffix(set.paths[file], "/"+filepath.Clean(name)) {
			files = append(files, file)
		}
	}
	return files
}
