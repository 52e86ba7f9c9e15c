package pretrained

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/neural/effect"
	"github.com/repaird/repaird/fixer/neural/typing"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// collector turns what the model wrote for a site into candidates, one for each sequence of tokens.
type collector struct {
	site       fixer.Site
	tokens     []lex.Token
	scope      *typing.Scope
	candidates []fixer.Candidate
	index      map[string]int
}

func newCollector(site fixer.Site) *collector {
	return &collector{site: site, tokens: lex.Scan(site.Node.File.Text), scope: typing.At(site.Node, site.Facts), index: map[string]int{}}
}

func (c *collector) add(h hole, text string, prior float64) {
	node, edit := c.site.Node, h.edit(text)
	start, end := min(node.Start, edit.Start), max(node.End, edit.End)
	result := java.ApplyWithin(node.File.Text, start, end, []java.Edit{edit})
	before, after := lex.Texts(lex.Scan(node.File.Text[start:end])), lex.Texts(lex.Scan(result))
	key := strings.Join(after, " ")
	if i, known := c.index[key]; known {
		c.candidates[i].Prior += prior
		return
	}
	// The grammar takes a few sites, such as an enum constant, only in their context.
	refuted := java.Parses(node.Text()) && (!java.Parses(result) || c.scope.Refutes(result))
	if refuted || slices.Equal(before, after) || !writable(text, node.File) {
		return
	}
	c.index[key] = len(c.candidates)
	c.candidates = append(c.candidates, fixer.Candidate{
		File: node.File, Edits: []java.Edit{edit}, Imports: effect.Imports(node.File.Text, c.tokens, after),
		Prior: prior, Rule: h.rule, Removes: effect.Removes(before, after),
	})
}

// writable reports whether the file's encoding is sure to have the text's characters, and none is hidden from a reader.
func writable(text string, file *java.File) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '\n' && r != '\t' && !unicode.IsPrint(r) || r > unicode.MaxASCII && !strings.ContainsRune(file.Text, r)
	})
}
