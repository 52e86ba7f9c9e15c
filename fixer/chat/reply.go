package chat

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol/kit"
)

// maxReply is in bytes. Code that is further from a reply's end is not looked for.
const maxReply = 256 << 10

var (
	importLine  = regexp.MustCompile(`(?m)^[ \t]*import\s+(static\s+)?([\pL\pN_$]+(?:\.[\pL\pN_$]+)*(?:\.\*)?)\s*;`)
	packageLine = regexp.MustCompile(`(?m)^[ \t]*package\s+[^;\n]+;`)
)

// read returns the edits that a reply makes, or the problem with it. Of several
// versions of the member it takes the last that differs, since models often quote the old one.
func read(reply string, member *java.Node) (edits []kit.Edit, imports []string, problem string) {
	var chosen *java.Node
	var loose []*java.Node
	problem = "the reply has no whole " + strings.TrimSpace(noun(member)+" "+strings.Join(member.DeclaredNames(), ", "))
	for _, block := range blocks(reply[max(0, len(reply)-maxReply):]) {
		for _, found := range importLine.FindAllStringSubmatch(block, -1) {
			imports = append(imports, strings.TrimSpace(strings.TrimSpace(found[1])+" "+found[2]))
		}
		// Inside a class, a whole class parses as well as a lone constructor does.
		file := java.Parse("", "class Reply {\n"+packageLine.ReplaceAllString(importLine.ReplaceAllString(block, ""), "")+"\n}")
		switch version := versionOf(member, file.Root); {
		case version == nil:
			if java.Parses(file.Text) && !strings.Contains(block, "@Test") {
				loose = append(loose, file.Root.Children[0].Child("body").NamedChildren()...)
			}
		case !parses(version):
			problem = "the " + noun(member) + " in the reply is not valid Java"
		case chosen == nil || !sameCode(version, member):
			chosen = version
		}
	}
	if chosen == nil {
		return nil, nil, problem
	}
	return editsFor(member, chosen, append(chosen.Parent.NamedChildren(), loose...)), imports, ""
}

// versionOf prefers the overload with the same parameters, and then one in a class of the same name.
func versionOf(member, root *java.Node) (best *java.Node) {
	likeness := func(n *java.Node) (points int) {
		if parameters(n) == parameters(member) {
			points += 2
		}
		if slices.Equal(owner(n), owner(member)) {
			points++
		}
		return points
	}
	for n := range root.Walk() {
		if n.Parent != nil && n.Member() == n && namesakes(n, member) && (n.Child("body") == nil) == (member.Child("body") == nil) && (best == nil || likeness(n) >= likeness(best)) {
			best = n
		}
	}
	return best
}

func owner(n *java.Node) []string {
	for ; n != nil; n = n.Parent {
		if isType(n) {
			return n.DeclaredNames()
		}
	}
	return nil
}

func namesakes(a, b *java.Node) bool {
	return (a.Kind == b.Kind || a.IsField() && b.IsField()) && slices.Equal(a.DeclaredNames(), b.DeclaredNames())
}

// parameters returns their types.
func parameters(n *java.Node) (types string) {
	if list := n.Child("parameters"); list != nil {
		for _, p := range list.NamedChildren() {
			if types += ","; p.Child("type") != nil {
				types += strings.Join(p.Child("type").Tokens(), "")
			}
		}
	}
	return types
}

func parses(member *java.Node) bool { return java.Parses("class A {" + member.Text() + "\n}") }

func sameCode(a, b *java.Node) bool { return slices.Equal(a.Tokens(), b.Tokens()) }

// editsFor replaces the member, and takes from beside its new version the members that are new and the fields that differ.
// Other methods are left alone: the model has not seen their bodies, and has made them up or left them out.
func editsFor(member, version *java.Node, beside []*java.Node) (edits []kit.Edit) {
	text, known := laidOut(version, member), member.Parent.NamedChildren()
	for _, n := range lists.Where(beside, func(n *java.Node) bool { return n != version && n.DeclaredNames() != nil && parses(n) }) {
		at := slices.IndexFunc(known, func(k *java.Node) bool { return namesakes(k, n) && parameters(k) == parameters(n) })
		switch {
		case at < 0 && (n.IsField() || n.Is("method_declaration") && n.Child("body") != nil):
			newline := member.File.Newline(member.Start)
			text += newline + newline + member.File.Indent(member.Start) + laidOut(n, member)
			known = append(known, n)
		case at >= 0 && n.IsField() && known[at].File == member.File && known[at] != member && len(known[at].Text()) <= maxField && !sameCode(known[at], n):
			edits, known[at] = append(edits, kit.Edit{Start: known[at].Start, End: known[at].End, Text: laidOut(n, known[at])}), n
		}
	}
	edits = append(edits, kit.Edit{Start: member.Start, End: member.End, Text: text})
	slices.SortFunc(edits, func(a, b kit.Edit) int { return a.Start - b.Start })
	return edits
}
