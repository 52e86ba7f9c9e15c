package patterns

import (
	"cmp"
	"slices"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/patterns/priors"
	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/internal/java"
)

// maxCandidates bounds a site's space at about a second of judging.
const maxCandidates = 2500

// rank turns choices into distinct candidates, the likeliest first. An edit
// that several choices reach gets the sum of their shares, and the name of the
// rule that gave most.
func rank(file *java.File, choices []*choice, total float64) []fixer.Candidate {
	count := 0
	for _, c := range choices {
		count += len(c.options)
	}
	candidates := make([]fixer.Candidate, 0, count)
	largest := make([]float64, 0, count)
	seen := make(map[java.Edit]int, count)
	for _, c := range choices {
		unit := c.rate / total / max(1, c.weight())
		for _, o := range c.options {
			key := canonical(file.Text, o.edits)
			if key.Start == key.End && key.Text == "" {
				continue
			}
			i, found := seen[key]
			if !found {
				i, seen[key] = len(candidates), len(candidates)
				candidates, largest = append(candidates, fixer.Candidate{File: file}), append(largest, 0)
			}
			merged, share := &candidates[i], unit*o.weight
			merged.Prior += share
			merged.Removes = merged.Removes || c.removes
			if share > largest[i] {
				largest[i], merged.Rule, merged.Edits, merged.Imports = share, c.rule, o.edits, distinct(o.imports)
			}
		}
	}
	return likeliestFirst(candidates)
}

// totalRate is that of all the changes that a fix might make at a site.
func totalRate(choices []*choice) float64 {
	total := priors.Rate("site", "other")
	for _, c := range choices {
		if len(c.options) > 0 {
			total += c.rate
		}
	}
	return total
}

// likeliestFirst sorts indexes, since candidates are too large to move about quickly.
func likeliestFirst(candidates []fixer.Candidate) []fixer.Candidate {
	order := make([]int, len(candidates))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(candidates[b].Prior, candidates[a].Prior), a-b) })
	sorted := make([]fixer.Candidate, 0, min(len(order), maxCandidates))
	for _, i := range scope.First(order, maxCandidates) {
		sorted = append(sorted, candidates[i])
	}
	return sorted
}

func (c *choice) weight() (sum float64) {
	for _, o := range c.options {
		sum += o.weight
	}
	return sum
}

func distinct(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// canonical returns the one edit that stands for all lists of edits with the
// same result: the shortest, as far to the right as it can be.
func canonical(text string, edits []java.Edit) java.Edit {
	e := edits[0]
	if len(edits) > 1 {
		e.End = edits[len(edits)-1].End
		e.Text = java.ApplyWithin(text, e.Start, e.End, edits)
	}
	for e.Text != "" && e.Start < e.End && e.Text[0] == text[e.Start] {
		e.Start, e.Text = e.Start+1, e.Text[1:]
	}
	for e.Text != "" && e.Start < e.End && e.Text[len(e.Text)-1] == text[e.End-1] {
		e.End, e.Text = e.End-1, e.Text[:len(e.Text)-1]
	}
	for e.Start == e.End && e.Text != "" && e.End < len(text) && text[e.End] == e.Text[0] {
		e.Start, e.End, e.Text = e.Start+1, e.End+1, e.Text[1:]+e.Text[:1]
	}
	for e.Start < e.End && e.Text == "" && e.End < len(text) && text[e.End] == text[e.Start] {
		e.Start, e.End = e.Start+1, e.End+1
	}
	return e
}
