package bench

import (
	"context"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// lostIn says where a search that has ended lost the reference.
func (r *reference) lostIn(ctx context.Context, s *search.Search) protocol.Loss {
	near := func(site *search.Site) bool {
		return slices.ContainsFunc(r.files, func(f patch.File) bool {
			return f.Path == site.Source.Path && slices.ContainsFunc(f.Lines, func(line int) bool {
				return line <= site.Source.Lines() && slices.Contains(site.Source.AnchorsOn(line), site.Node)
			})
		})
	}
	words := func(text []byte) []string { return lex.Texts(lex.Scan(string(text))) }
	want := words(r.files[0].After)
	growth := len(want) - len(words(r.files[0].Before))
	return s.Lost(ctx, near, func(c *critics.Change) bool {
		return len(r.files) == 1 && (c.Imports != nil || grownBy(c) == growth) && slices.Equal(words(c.Source.Patched(c.AllEdits())), want)
	})
}

// grownBy counts tokens on the edited lines alone, which rules out most candidates quickly.
func grownBy(c *critics.Change) int {
	start, end := c.Span()
	start, _ = c.Source.LineSpan(c.Source.Line(start))
	_, end = c.Source.LineSpan(c.Source.Line(end))
	return len(lex.Scan(java.ApplyWithin(c.Source.Text, start, end, c.Edits))) - len(lex.Scan(c.Source.Text[start:end]))
}
