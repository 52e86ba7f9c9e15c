package chat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// laidOut returns a member of the reply with the indentation and the line ends of a member of the file.
func laidOut(n, like *java.Node) string {
	text := n.Text()
	from, fromStep := indentation(n)
	to, toStep := indentation(like)
	blocks := slices.DeleteFunc(lex.Scan(text), func(t lex.Token) bool { return !strings.Contains(t.Text, "\n") })
	lines, at := strings.Split(text, "\n"), 0
	for i, line := range lines {
		inBlock := slices.ContainsFunc(blocks, func(t lex.Token) bool { return t.Start < at && at < t.End() })
		at += len(line) + 1
		code := strings.TrimLeft(line, " \t")
		switch depth := max(0, width(line[:len(line)-len(code)])-width(from)); {
		case i == 0:
		case code == "":
			lines[i] = ""
		case inBlock: // The lines of a text block keep their distance from each other.
			lines[i] = to + strings.TrimPrefix(line, from)
		default:
			lines[i] = to + strings.Repeat(toStep, depth/width(fromStep)) + strings.Repeat(" ", depth%width(fromStep)) + code
		}
	}
	return strings.Join(lines, like.File.Newline(like.Start))
}

// indentation returns a member's own, and what its statements add to that.
func indentation(member *java.Node) (base, step string) {
	file := member.File
	base = file.Indent(member.Start)
	if body := member.Child("body"); body != nil && body.Line() < file.Line(body.End) {
		// Models often leave out the indentation of a block's first line alone.
		if start, _ := file.LineSpan(file.Line(body.End - 1)); strings.TrimSpace(file.Text[start:body.End]) == "}" {
			base = file.Indent(body.End - 1)
		}
	}
	for n := range member.Walk() {
		if inner, ok := strings.CutPrefix(file.Indent(n.Start), base); ok && inner != "" && n.Parent.IsSequence() && n.Named {
			return base, inner
		}
	}
	return base, cmp.Or(strings.TrimPrefix(base, file.Indent(member.Parent.Start)), "    ")
}

func width(indent string) int { return len(indent) + 3*strings.Count(indent, "\t") }
