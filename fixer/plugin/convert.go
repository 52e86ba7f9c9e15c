// Package plugin runs a fixer in a process of its own, so that a crash in native
// code cannot take the daemon with it. It translates to and from the kit's values.
package plugin

import (
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

func siteToKit(s fixer.Site) kit.Site {
	n := s.Node
	return kit.Site{
		File: &kit.File{Path: n.File.Path, Text: n.File.Text}, Span: protocol.Span{Start: n.Start, End: n.End},
		Kind: n.Kind, Facts: s.Facts, Failures: s.Failures,
	}
}

func toKit(candidates []fixer.Candidate) []kit.Candidate {
	converted := make([]kit.Candidate, len(candidates))
	for i, c := range candidates {
		converted[i] = kit.Candidate{Imports: c.Imports, Prior: c.Prior, Rule: c.Rule, Removes: c.Removes}
		for _, e := range c.Edits {
			converted[i].Edits = append(converted[i].Edits, kit.Edit(e))
		}
	}
	return converted
}

func fromKit(candidates []kit.Candidate, file *java.File) []fixer.Candidate {
	converted := make([]fixer.Candidate, len(candidates))
	for i, c := range candidates {
		converted[i] = fixer.Candidate{File: file, Edits: Edits(c.Edits), Imports: c.Imports, Prior: c.Prior, Rule: c.Rule, Removes: c.Removes}
	}
	return converted
}

// Edits converts a plugin's edits.
func Edits(edits []kit.Edit) []java.Edit {
	converted := make([]java.Edit, len(edits))
	for i, e := range edits {
		converted[i] = java.Edit(e)
	}
	return converted
}
