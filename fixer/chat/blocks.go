package chat

import (
	"regexp"
	"strings"
)

// thoughts may lack their start, which some servers put in the prompt, or their end, if the reply was cut off.
var (
	thoughts      = regexp.MustCompile(`(?ims)^\s*<(think|thinking|thought|reasoning)>.*?(</(think|thinking|thought|reasoning)>|\z)`)
	untilThoughts = regexp.MustCompile(`(?ims)\A.*</(think|thinking)>[ \t]*$`)
)

func withoutThoughts(reply string) string {
	return untilThoughts.ReplaceAllString(thoughts.ReplaceAllString(lineEnds.Replace(reply), ""), "")
}

// opening is more lenient than Markdown, as models are: prose may stand before the fence.
var opening = regexp.MustCompile("^(?:[^`]|`[^`]+`)*?(`{3,}|~{3,})[^`]*$")

// blocks returns the text of each fenced block, closed or not. A reply with none is taken as one.
func blocks(reply string) (all []string) {
	fence := ""
	for line := range strings.Lines(reply) {
		trimmed := strings.TrimSpace(line)
		code, closes := strings.CutSuffix(trimmed, fence)
		switch found := opening.FindStringSubmatch(trimmed); {
		case fence == "" && found != nil:
			fence, all = found[1], append(all, "")
		case fence == "":
		case closes && strings.Trim(code, fence[:1]) == "":
			fence = ""
		case closes && code == "}":
			all[len(all)-1], fence = all[len(all)-1]+line[:strings.Index(line, "}")+1], ""
		default:
			all[len(all)-1] += line
		}
	}
	if all == nil {
		return []string{reply}
	}
	return all
}
