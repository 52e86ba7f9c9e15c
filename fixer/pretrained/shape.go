package pretrained

import (
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// shape is the kind of code that fits a hole. A model that cannot see what
// follows never stops by itself, so syntax has to say where its text ends.
type shape int

const (
	expression shape = iota
	// header is all between the parentheses of a for loop.
	header
	statement
)

// progress is how far a text has come to fill a hole.
type progress int

const (
	unfinished progress = iota
	finished
	// hopeless is a text with a comment, a stray bracket, or nothing before its end.
	hopeless
)

// cut returns the start of the text that fills the hole, once the text shows where that ends.
func (s shape) cut(text string) (string, progress) {
	depth, end := 0, 0
	for _, t := range lex.Scan(text) {
		if strings.TrimSpace(text[end:t.Start]) != "" {
			return "", hopeless
		}
		before := text[:end]
		depth, end = depth+lex.Nesting(t.Text), t.End()
		// A brace may also close an array, and a comma stand between types.
		switch {
		case depth > 0:
		case s == statement && depth < 0:
			return "", hopeless
		case s == statement && (t.Text == ";" || t.Text == "}" && java.Parses(text[:end])):
			return whole(text[:end])
		case depth < 0, s == expression && (t.Text == ";" || t.Text == "," && java.Parses("x = "+before+";")):
			return whole(before)
		}
	}
	if strings.TrimSpace(text[end:]) != "" {
		return "", hopeless
	}
	return "", unfinished
}

func whole(text string) (string, progress) {
	if text = strings.TrimSpace(text); text == "" || text == ";" {
		return "", hopeless
	}
	return text, finished
}
