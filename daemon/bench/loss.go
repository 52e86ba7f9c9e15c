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
				return slices.Contains(nearest(site.Source.File, line, -1), site.Node) || slices.Contains(nearest(site.Source.File, line, 1), site.Node)
			})
		})
	}
	return s.Lost(ctx, near, r.recognizer())
}

// nearest returns the places on a line, or else on the next one up or down that has
// any. A statement may be missing between lines of braces and comments.
func nearest(file *java.File, line, step int) []*java.Node {
	for ; 0 < line && line <= file.Lines(); line += step {
		if anchors := file.AnchorsOn(line); len(anchors) > 0 {
			return anchors
		}
	}
	return nil
}

// recognizer returns a test of whether a change is the reference, token for token.
func (r *reference) recognizer() func(*critics.Change) bool {
	words := func(text []byte) []string { return lex.Texts(lex.Scan(string(text))) }
	want := words(r.files[0].After)
	growth := len(want) - len(words(r.files[0].Before))
	return func(c *critics.Change) bool {
		return len(r.files) == 1 && (c.Imports != nil || grownBy(c) == growth) && slices.Equal(words(c.Source.Patched(c.AllEdits())), want)
	}
}

// grownBy counts tokens on the edited lines alone, which rules out most candidates quickly.
func grownBy(c *critics.Change) int {
	start, end := c.Span()
	start, _ = c.Source.LineSpan(c.Source.Line(start))
	_, end = c.Source.LineSpan(c.Source.Line(end))
	return len(lex.Scan(java.ApplyWithin(c.Source.Text, start, end, c.Edits))) - len(lex.Scan(c.Source.Text[start:end]))
}
