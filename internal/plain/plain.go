// Package plain makes any text safe to show: no source, test or file name can
// send commands to a terminal, or reorder what stands around it.
package plain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func acts(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Text spells out control characters. Tabs and line ends stay, and bytes that are not UTF-8 become U+FFFD.
func Text(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case !acts(r) || r == '\n' || r == '\t' || strings.HasPrefix(text[i:], "\r\n"):
			b.WriteRune(r)
		case r <= unicode.MaxLatin1:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

var lineEnds = strings.NewReplacer("\r\n", `\r\n`, "\n", `\n`)

// Line is Text for what must stay on one line, such as a name.
func Line(text string) string { return lineEnds.Replace(Text(text)) }

// Clip cuts text to at most so many bytes, and an ellipsis.
func Clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size] + "…"
}

// JSON is indented, ends in a newline, and escapes also the control characters that JSON allows.
func JSON(value any) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	var b bytes.Buffer
	for _, r := range string(data) + "\n" {
		if r != '\n' && acts(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.Bytes(), err
}

// ShellWord quotes a word for a POSIX shell, if it needs that.
func ShellWord(word string) string {
	bare := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/._-:=", r)
	}
	if word != "" && strings.TrimFunc(word, bare) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Count writes a number with its noun: "1 test", "2 patches".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ch"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
