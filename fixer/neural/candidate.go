package neural

import (
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/fixer/neural/effect"
	"github.com/repaird/repaird/fixer/neural/typing"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// candidates turns the findings that can stand at the site into edits of its file.
func (p *place) candidates(share float64) (all []fixer.Candidate) {
	node, span := p.site.Node, lex.Texts(p.input.Span())
	// The grammar takes a few sites, such as an enum constant, only in their context.
	checked, scope := java.Parses(node.Text()), typing.At(node, p.site.Facts)
	for _, f := range p.findings {
		edits, result := p.source.Concretize(p.span, f.script), f.script.Apply(span)
		start, end := min(node.Start, edits[0].Start), max(node.End, edits[len(edits)-1].End)
		if text := java.ApplyWithin(node.File.Text, start, end, edits); checked && (!java.Parses(text) || scope.Refutes(text)) {
			continue
		}
		// Where only one statement may stand, a second would escape its branch or loop.
		if node.IsStatement() && !node.Parent.IsSequence() && effect.Statements(result) != effect.Statements(span) {
			continue
		}
		all = append(all, fixer.Candidate{
			File: node.File, Edits: edits, Imports: p.imports(f.script),
			Prior: share * f.probability, Rule: f.rule, Removes: effect.Removes(span, result),
		})
	}
	return all
}

// imports returns the classes that the script names and the file never has.
func (p *place) imports(script abstract.Script) []string {
	var written []string
	for _, e := range script {
		written = append(written, e.Tokens...)
	}
	return effect.Imports(p.source.File.Text, p.source.Tokens, written)
}
