package chat

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

// Limits of the parts of a prompt, in bytes.
const (
	maxOutline, maxField, maxDoc = 6000, 300, 2000
	maxTest, maxFailure          = 2500, 1200
	// maxUseless is how much is repeated of a reply that had no code.
	maxUseless = 600
)

// conversation has no system message, which some models lack. A terse one is for a small
// context: it has the member, one failure and the last verdict, and nothing else.
func conversation(q kit.Question, member *java.Node, terse bool) []message {
	opening := prompt(q, member, terse)
	if terse && len(q.Turns) > 0 {
		return []message{{"user", opening + "\n\nAn earlier answer was no fix. " + feedback(q.Turns[len(q.Turns)-1], member)}}
	}
	messages := []message{{"user", opening}}
	for _, turn := range q.Turns {
		said := plain.Clip(turn.Text, 2*maxMember)
		if turn.Problem != "" {
			said = plain.Clip(turn.Text, maxUseless)
		}
		messages = append(messages, message{"assistant", said}, message{"user", feedback(turn, member)})
	}
	return messages
}

func prompt(q kit.Question, member *java.Node, terse bool) string {
	parts := []string{fmt.Sprintf("A test of a Java project fails. The bug is probably in a %s of %s.", noun(member), q.File.Path)}
	if !terse {
		parts = append(parts, "That file, without its bodies:\n"+fenced(outline(member)))
		if q.Types != nil {
			parts = append(parts, "Other types that it uses:\n"+fenced(strings.Join(q.Types, "\n")))
		}
	}
	for i, test := range q.Tests {
		if terse && i > 0 {
			break
		}
		part := fmt.Sprintf("The test %s fails with:\n%s", test.Name, plain.Clip(test.Failure, maxFailure))
		if test.Line != "" {
			part += "\nIt fails at: " + plain.Clip(test.Line, maxField)
		}
		if test.Source != "" && !terse {
			part += "\n" + fenced(plain.Clip(test.Source, maxTest))
		}
		parts = append(parts, part)
	}
	code := member.File.Indent(member.Start) + member.Text()
	if !terse {
		code = javadoc(member) + code
	}
	parts = append(parts, "The suspect "+noun(member)+":\n"+fenced(code))
	if q.Suspects != nil && !terse {
		parts = append(parts, "Its most suspect lines:\n"+plain.Clip(strings.Join(q.Suspects, "\n"), maxFailure))
	}
	parts = append(parts, "Fix the cause with as small a change as you can. Do not change the tests or single out their values. "+
		demand(member)+" Put any new imports and helper methods in the same block.")
	return lineEnds.Replace(strings.Join(parts, "\n\n"))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func demand(member *java.Node) string {
	return "Reply with the whole corrected " + noun(member) + " in one ```java block."
}

var verdicts = map[protocol.Verdict]string{
	protocol.DoesNotCompile: "That does not compile",
	protocol.StillFails:     "With that, a test still fails",
	protocol.BreaksOthers:   "That breaks a test that passed before",
	protocol.TimedOut:       "With that, a test does not end",
	protocol.Unstable:       "With that, a test passes only at times",
	protocol.Vetoed:         "That passes the tests, but is not accepted",
}

func feedback(turn kit.Turn, member *java.Node) string {
	said := verdicts[turn.Verdict]
	switch {
	case turn.Problem != "":
		said = "That cannot be used: " + turn.Problem
	case said == "":
		said = "That changes no code, so the test still fails"
	}
	if evidence := strings.Trim(turn.Test+": "+turn.Detail, ": "); evidence != "" {
		said += ":\n" + plain.Clip(evidence, maxFailure)
	}
	return said + "\n\n" + demand(member)
}

func noun(member *java.Node) string {
	switch {
	case member.Is("method_declaration"):
		return "method"
	case member.IsField():
		return "field"
	case strings.Contains(member.Kind, "constructor"):
		return "constructor"
	}
	return "static or instance initializer"
}

func fenced(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "java\n" + code + "\n" + fence
}

var lastDoc = regexp.MustCompile(`(?s)[ \t]*/\*\*(?:[^*]|\*+[^*/])*\*+/\s*$`)

// javadoc returns the comment above a member, with its line end, or "".
func javadoc(member *java.Node) string {
	from := member.Parent.Start
	for _, sibling := range member.Parent.Children {
		if sibling.End <= member.Start {
			from = sibling.End
		}
	}
	doc := strings.TrimRight(lastDoc.FindString(member.File.Text[from:member.Start]), " \t\r\n")
	if doc == "" || len(doc) > maxDoc {
		return ""
	}
	return doc + "\n"
}

// outline returns the declarations of a member's file, without comments and bodies.
func outline(member *java.Node) string {
	var lines []string
	var add func(n *java.Node, indent string)
	add = func(n *java.Node, indent string) {
		for _, child := range n.NamedChildren() {
			switch body := child.Child("body"); {
			case child.Is("enum_body_declarations"):
				add(child, indent)
			case isType(child):
				lines = append(lines, indent+oneLine(child.File.Text[child.Start:body.Start])+" {")
				add(body, indent+"  ")
				lines = append(lines, indent+"}")
			case body != nil:
				lines = append(lines, indent+oneLine(child.File.Text[child.Start:body.Start])+";")
			case !child.Is("block", "static_initializer"):
				lines = append(lines, indent+plain.Clip(oneLine(child.Text()), maxField))
			}
		}
	}
	add(member.File.Root, "")
	return plain.Clip(strings.Join(lines, "\n"), maxOutline)
}

func isType(n *java.Node) bool {
	return n.Is("class_declaration", "interface_declaration", "enum_declaration", "record_declaration") && n.Child("body") != nil
}

var lineBreak = regexp.MustCompile(`\s*[\r\n]\s*`)

func oneLine(code string) string { return lineBreak.ReplaceAllString(strings.TrimSpace(code), " ") }
