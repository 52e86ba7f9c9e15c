package chat

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol/kit"
)

// maxReply is in bytes. Code that is further from a reply's end is not looked for.
const maxReply = 256 << 10

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*import\s+(static\s+)?([\pL\pN_$]+(?:\.[\pL\pN_$]+)*(?:\.\*)?)\s*;`)
	// testLibrary finds the imports that belong to a test which the model has quoted or written.
	testLibrary = regexp.MustCompile(`^(junit|org\.(junit|testng|assertj|hamcrest|mockito))\.`)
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
			if !testLibrary.MatchString(found[2]) {
				imports = append(imports, strings.TrimSpace(strings.TrimSpace(found[1])+" "+found[2]))
			}
		}
		// Inside a class, a whole class parses as well as a lone constructor does.
		file := java.Parse("", "class Reply {\n"+packageLine.ReplaceAllString(importLine.ReplaceAllString(block, ""), "")+"\n}")
		switch version := versionOf(member, file.Root); {
		case version == nil:
			if java.Parses(file.Text) {
				loose = append(loose, file.Root.Children[0].Child("body").NamedChildren()...)
			}
		case !parses(version) || version.End == len(file.Text): // That brace is ours, so the reply broke off.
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
		if n.Parent != nil && namesakes(n, member) && n.Member() == n && (n.Child("body") == nil) == (member.Child("body") == nil) && (best == nil || likeness(n) >= likeness(best)) {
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
