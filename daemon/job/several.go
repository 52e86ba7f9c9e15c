package job

import (
	"context"
	"slices"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/internal/lists"
)

// maxRounds bounds the searches for some of the failing tests.
const maxRounds = 8

// searchApart follows a search that found no one edit for all the failing tests. It
// searches for some of them at a time, and adds to r what cures most when combined.
func (j *job) searchApart(ctx context.Context, whole *search.Search, r *search.Result) error {
	var parts []search.Patch
	var hopeless []*suite.Test
	if len(r.Patches) > 0 {
		parts = r.Patches[:1:1]
	}
	for range maxRounds {
		open := lists.Where(search.Uncured(j.baseline.Failing(), parts), func(t *suite.Test) bool { return !slices.Contains(hopeless, t) })
		if len(open) == 0 {
			break
		} else if j.left() <= 0 || ctx.Err() != nil {
			r.Finished = false
			break
		}
		focus, budget := j.kin(open), j.left()
		if len(focus) < len(open) {
			budget /= 2
		}
		found, err := j.searchFor(ctx, whole, focus, budget)
		if r.Add(found); err != nil {
			return err
		}
		if len(found.Patches) == 0 {
			hopeless = append(hopeless, focus...)
		} else {
			parts = append(parts, found.Patches[0])
		}
	}
	if len(parts) == 0 {
		return nil
	}
	slices.SortStableFunc(parts, func(a, b search.Patch) int { return len(a.Remaining) - len(b.Remaining) })
	combined, err := whole.Combine(ctx, parts)
	if r.Patches = parts[:min(len(parts), search.MaxPatches)]; combined != nil && len(combined.Parts()) > 1 {
		r.Patches = []search.Patch{*combined}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (j *job) searchFor(ctx context.Context, whole *search.Search, focus []*suite.Test, budget time.Duration) (search.Result, error) {
	set, err := j.sites(ctx, focus)
	if err != nil || len(set.sites) == 0 {
		return search.Result{Finished: true}, err
	}
	fixers, err := j.openFixers(ctx, set)
	if err != nil {
		return search.Result{}, err
	}
	j.say("Searching %s for %s, such as %s", count(len(set.sites), "place"), count(len(focus), "test"), focus[0].Name)
	s := j.newSearch(set, fixers, whole.Confirmer)
	s.Exhaustive = false
	return j.runSearch(ctx, s, budget)
}

// kin returns the first of the tests, with those that run its likeliest line, unless that makes them all.
func (j *job) kin(open []*suite.Test) []*suite.Test {
	l := j.locate(open[:1])
	if len(l.suspects) == 0 {
		return open[:1]
	}
	top := l.suspects[0].Line
	cover := j.baseline.Spectra.Invert(suite.Indexes(open), nil)[top.File][top.Number]
	if len(cover.Failing) == len(j.baseline.Failing()) {
		return open[:1]
	}
	return lists.Where(open, func(t *suite.Test) bool { return slices.Contains(cover.Failing, t.Index) })
}
