package report

import (
	"regexp"
	"strings"

	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/plain"
)

// In Markdown only code is sure to stay text: GitHub and GitLab find mentions,
// references, links and emoji even behind backslashes. Tables are kept free of
// the user's text, since they split a row before they look for code.

// markdownName is in bytes, for anything that stands in a line.
const markdownName = 300

var backticks = regexp.MustCompile("`+")

// fence is longer than any run of backticks in text.
func fence(text string, shortest int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		shortest = max(shortest, len(run)+1)
	}
	return strings.Repeat("`", shortest)
}

// code returns text as inline code.
func code(text string) string {
	text = strings.TrimSpace(plain.Clip(plain.Line(text), markdownName))
	if text == "" {
		return ""
	}
	if strings.Contains(text, "`") {
		return fence(text, 1) + " " + text + " " + fence(text, 1)
	}
	return "`" + text + "`"
}

var ordinaryWord = regexp.MustCompile(`^(\pL+('s)?|\d{1,6}(\.\d{1,6})?)[.,:;]?$`)

// prose keeps a sentence's ordinary words, and makes code of the rest.
func prose(text string) string {
	words := strings.Fields(plain.Clip(text, 3*markdownName))
	var parts []string
	for run := range lists.Runs(words, ordinaryWord.MatchString) {
		part := strings.Join(run, " ")
		// At the start of a line, "1." would open a list.
		if !ordinaryWord.MatchString(run[0]) || parts == nil && opensList.MatchString(run[0]) {
			part = code(part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

var opensList = regexp.MustCompile(`^\d+\.$`)
