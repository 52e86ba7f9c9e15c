package guest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

const maxTypes, maxMembers = 8, 30

// universal are the members that every class or enum has.
var universal = strings.Fields("clone compareTo describeConstable equals finalize getClass getDeclaringClass hashCode notify notifyAll toString valueOf wait")

// outlines declares the types of a member's expressions, but for those that any model knows and those of its own file.
func outlines(member *java.Node, facts *protocol.Facts) (all []string) {
	var known []string
	for n := range member.File.Root.Walk() {
		if n.Is("class_declaration", "interface_declaration", "enum_declaration", "record_declaration") {
			known = append(known, n.DeclaredNames()...)
		}
	}
	for _, expr := range facts.Exprs {
		t := facts.Types[expr.Type]
		simple := t.Class[strings.LastIndexAny(t.Class, ".$")+1:]
		if member.Contains(expr.Start, expr.End) && len(t.Members) > 0 && t.Class != "" && !strings.HasPrefix(t.Class, "java.") &&
			!slices.Contains(known, simple) && len(all) < maxTypes {
			known, all = append(known, simple), append(all, outline(facts, t, simple))
		}
	}
	return all
}

func outline(facts *protocol.Facts, t protocol.Type, simple string) string {
	name := func(id protocol.TypeID) string { return cmp.Or(facts.Types[id].Name, facts.Types[id].Kind, "?") }
	lines := []string{fmt.Sprintf("%s %s {", t.Kind, cmp.Or(t.Name, simple))}
	for _, m := range t.Members {
		if slices.Contains(universal, m.Name) || len(lines) > maxMembers {
			continue
		}
		params := make([]string, len(m.Params))
		for i, param := range m.Params {
			if params[i] = name(param); i < len(m.Names) {
				params[i] += " " + m.Names[i]
			}
		}
		line := name(m.Type) + " " + m.Name
		if m.Kind == "constructor" {
			line = simple
		} else if m.Static {
			line = "static " + line
		}
		if m.Kind != "field" {
			line += "(" + strings.Join(params, ", ") + ")"
		}
		lines = append(lines, "  "+line+";")
	}
	return strings.Join(lines, "\n") + "\n}"
}
