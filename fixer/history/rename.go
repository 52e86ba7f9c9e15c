package history

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// withPresentNames returns an earlier version with the variables, fields and methods that
// have been renamed since under their new names. Undoing one line then needs no other.
func withPresentNames(now, old *version) *version {
	renamed := map[int]string{} // by the token that declares the name
	for _, m := range align(now, old) {
		if m.hunk == 0 || m.now.from == m.now.to || m.old.from == m.old.to {
			continue
		}
		for _, e := range abstract.Diff(old.words(m.old), now.words(m.now)) {
			if at := m.old.from + e.From; e.To == e.From+1 && len(e.Tokens) == 1 && lex.Of(e.Tokens[0]).Kind == lex.Name && old.tokens[at].Kind == lex.Name {
				renamed[at] = e.Tokens[0]
			}
		}
	}
	if len(renamed) == 0 {
		return old
	}
	file, names := java.Parse("", old.text), map[int]string{}
	for at, name := range renamed {
		t := old.tokens[at]
		for _, use := range usesOf(file.Root.Covering(t.Start, t.End())) {
			names[use.Start] = max(names[use.Start], name)
		}
	}
	var edits []java.Edit
	for _, t := range old.tokens {
		if name := names[t.Start]; name != "" {
			edits = append(edits, java.Edit{Start: t.Start, End: t.End(), Text: name})
		}
	}
	return newVersion(java.Apply(old.text, edits))
}

// usesOf returns the identifiers that mean what n declares, by their names alone, or nil if it declares nothing.
func usesOf(n *java.Node) (uses []*java.Node) {
	owner := n.Parent
	if n.Field != "name" || !owner.Is("variable_declarator", "formal_parameter", "catch_formal_parameter", "enhanced_for_statement", "method_declaration") {
		return nil
	}
	isMethod := func(n *java.Node) bool { return n.Field == "name" && strings.HasPrefix(n.Parent.Kind, "method_") }
	local, scope := !isMethod(n) && !owner.Parent.IsField(), n.File.Root
	if local {
		scope = owner.Enclosing("block", "constructor_body", "for_statement", "enhanced_for_statement", "catch_clause", "lambda_expression",
			"method_declaration", "constructor_declaration", "program")
	}
	if scope == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(scope.Walk()), func(use *java.Node) bool {
		return !use.Is("identifier") || use.Text() != n.Text() || isMethod(use) != isMethod(n) || local && use.Field == "field"
	})
}
