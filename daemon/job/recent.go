package job

import (
	"context"
	"slices"

	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/fixer/history"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
)

// changeOdds is the weight of uncommitted changes against all of the spectra's. The build was most likely green before them.
const changeOdds = 8

// readHistory compares the sites' files with their past, unless the history fixer is off.
func (j *job) readHistory(ctx context.Context, sites []*search.Site) *history.Fixer {
	changes, top := history.New(), patch.RepositoryRoot(j.project.Root)
	if !j.uses(history.Name) {
		return changes
	}
	sources, paths := map[string]*project.Source{}, []string{}
	for _, site := range sites {
		// The files of a submodule would all seem new.
		if path := j.inRepository(site.Source.Abs); sources[path] == nil && patch.RepositoryRoot(site.Source.Abs) == top {
			sources[path], paths = site.Source, append(paths, path)
		}
	}
	for path, past := range history.Past(ctx, top, j.request.Env, paths) {
		changes.Add(sources[path].File, past, sources[path].Decode)
	}
	return changes
}

// weighChanges shares each base's weight among the sites that it touched, by their weights so far.
func weighChanges(sites []*search.Site, changes *history.Fixer) {
	type touched struct {
		history.Touch
		site   *search.Site
		weight float64
	}
	var all []touched
	for _, site := range sites {
		for _, touch := range changes.Touches(site.Node) {
			all = append(all, touched{touch, site, site.Weight * touch.Closeness})
		}
	}
	slices.SortStableFunc(all, func(a, b touched) int { return int(1000 * (b.Recency - a.Recency)) })
	total := search.Total(sites)
	for same := range lists.Runs(all, func(t touched) string { return t.Since }) {
		sum, closest := 0.0, 0.0
		for _, t := range same {
			sum, closest = sum+t.weight, max(closest, t.Closeness)
		}
		for _, t := range same {
			reason := "changed " + t.Since
			if t.Closeness < 1 {
				reason = "near code that " + reason
			}
			t.site.Suspect(total*changeOdds*t.Recency*closest*t.weight/sum, reason)
		}
	}
}
