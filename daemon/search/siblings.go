package search

import (
	"slices"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
)

const (
	// A site's likeliest candidates are also made in the places that have the same code.
	siblingCandidates, maxSiblings = 20, 6
	// siblingOdds is the chance that copied code needs a fix in every copy.
	siblingOdds = 0.3
)

// withSiblings adds to a site's candidates, which come best first, the same edits at all its likes in the file.
func (s *Search) withSiblings(site *Site, proposed []fixer.Candidate) []fixer.Candidate {
	likes := map[*java.Node][]*java.Node{}
	for _, c := range proposed[:min(len(proposed), siblingCandidates)] {
		node := edited(site.Node, c.Edits)
		if node == nil {
			continue
		}
		if _, known := likes[node]; !known {
			likes[node] = s.likesOf(site, node)
		}
		if len(likes[node]) < 2 || len(likes[node]) > maxSiblings {
			continue
		}
		all := c
		all.Edits, all.Prior, all.Rule = nil, c.Prior*siblingOdds, c.Rule+", in like places"
		for _, like := range likes[node] {
			for _, e := range c.Edits {
				all.Edits = append(all.Edits, java.Edit{Start: e.Start + like.Start - node.Start, End: e.End + like.Start - node.Start, Text: e.Text})
			}
		}
		proposed = append(proposed, all)
	}
	return proposed
}

// edited returns the smallest part of a site that holds the edits and is long enough to be known again, or nil.
func edited(site *java.Node, edits []java.Edit) *java.Node {
	if len(edits) == 0 || !site.Contains(edits[0].Start, edits[len(edits)-1].End) {
		return nil
	}
	n := site.Covering(edits[0].Start, edits[len(edits)-1].End)
	for n != site && (len(n.Tokens()) < 3 || !n.IsExpression()) {
		n = n.Parent
	}
	return n
}

// likesOf returns, in order, the nodes with the same text that belong to sites of the same file.
func (s *Search) likesOf(site *Site, node *java.Node) (likes []*java.Node) {
	for _, other := range s.byFile[site.Source] {
		for n := range other.Node.Walk() {
			if n.Kind == node.Kind && n.Text() == node.Text() && n.Anchor() == other.Node {
				likes = append(likes, n)
			}
		}
	}
	slices.SortFunc(likes, func(a, b *java.Node) int { return a.Start - b.Start })
	return likes
}
