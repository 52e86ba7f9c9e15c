package chat

import (
	"slices"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol/kit"
)

// editsFor replaces the member, and takes from beside its new version the fields that differ and the members that are new.
// Other methods are left alone: the model has not seen their bodies, and has made them up or left them out.
func editsFor(member, version *java.Node, beside []*java.Node) (edits []kit.Edit) {
	known, words := member.Parent.NamedChildren(), version.Tokens()
	var added []*java.Node
	for _, n := range lists.Where(beside, func(n *java.Node) bool { return n != version && n.DeclaredNames() != nil && parses(n) }) {
		at := slices.IndexFunc(known, func(k *java.Node) bool { return namesakes(k, n) && parameters(k) == parameters(n) })
		switch {
		case at < 0 && (n.IsField() || n.Is("method_declaration") && n.Child("body") != nil):
			known, added = append(known, n), append(added, n)
		case at >= 0 && n.IsField() && known[at].File == member.File && known[at] != member && len(known[at].Text()) <= maxField && !sameCode(known[at], n):
			edits, words = append(edits, kit.Edit{Start: known[at].Start, End: known[at].End, Text: laidOut(n, known[at])}), append(words, n.Tokens()...)
			known[at] = n
		}
	}
	text, newline := laidOut(version, member), member.File.Newline(member.Start)
	for _, n := range needed(added, words) {
		text += newline + newline + member.File.Indent(member.Start) + laidOut(n, member)
	}
	edits = append(edits, kit.Edit{Start: member.Start, End: member.End, Text: text})
	slices.SortFunc(edits, func(a, b kit.Edit) int { return a.Start - b.Start })
	return edits
}

// needed returns the members that the words name, directly or through others, and those that override.
// The rest are tests and demonstrations, which often do not compile.
func needed(members []*java.Node, words []string) (kept []*java.Node) {
	words = append(words, "equals", "hashCode", "toString")
	for before := -1; len(kept) > before; {
		before, kept = len(kept), lists.Where(members, func(n *java.Node) bool {
			return slices.Contains(n.Tokens(), "Override") || slices.ContainsFunc(n.DeclaredNames(), func(name string) bool { return slices.Contains(words, name) })
		})
		for _, n := range kept {
			words = append(words, n.Tokens()...)
		}
	}
	return kept
}
