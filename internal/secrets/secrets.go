// Package secrets keeps the credentials that tests can see out of what they say.
package secrets

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// piece is how much of a secret is recognized. Assertions cut values short and
	// put brackets into them, so looking for whole values is not enough.
	piece = 8
	// shortest keeps values such as "true" and "false" from counting.
	shortest = 6
	mask     = "***"
)

var (
	secretName = regexp.MustCompile(`(?i)token|secret|passw|passphrase|credential|apikey|(^|[^a-z])(key|pass|pwd|pat|auth|authorization|cookie|dsn|webhook)($|[^a-z])|(?-i:[a-z](Key|Auth|Pass|Pwd)$)`)
	// inValue finds the passwords in URLs, connection strings and lists of flags.
	inValue = regexp.MustCompile(`://[^/:@\s]*:([^/@\s]+)@|(?i:password|secret|token|key)=([^;&\s]+)`)
)

// Scrubber hides a set of secrets. The zero value hides nothing.
type Scrubber struct {
	pieces map[string]bool
}

// New finds the secrets among settings of the form NAME=VALUE.
func New(settings []string) Scrubber {
	s := Scrubber{map[string]bool{}}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		if secretName.MatchString(name) && !isPlace(name, value) {
			s.add(value)
		}
		for _, m := range inValue.FindAllStringSubmatch(value, -1) {
			s.add(m[1] + m[2])
		}
	}
	return s
}

var placeName = regexp.MustCompile(`(?i)(^PWD|file|path|dir|sock|home)$`)

// isPlace spares variables such as SSH_AUTH_SOCK, whose pieces are in other paths too.
func isPlace(name, value string) bool { return filepath.IsAbs(value) && placeName.MatchString(name) }

func (s Scrubber) add(secret string) {
	size := min(len(secret), piece)
	for i := 0; size >= shortest && i+size <= len(secret); i++ {
		s.pieces[secret[i:i+size]] = true
	}
}

// Scrub masks each stretch of text that is part of a secret.
func (s Scrubber) Scrub(text string) string {
	return s.replace(text, func(string) string { return mask })
}

// Hide is Scrub for source code that will come back. Each stretch gets a name that can stand in an
// identifier, and reveal puts the secrets in place of their names.
func (s Scrubber) Hide(texts ...string) (hidden []string, reveal func(string) string) {
	prefix := "SECRET_"
	for slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, prefix) }) {
		prefix = "X" + prefix
	}
	names, pairs := map[string]string{}, []string{}
	for _, text := range texts {
		hidden = append(hidden, s.replace(text, func(secret string) string {
			if names[secret] == "" {
				names[secret] = fmt.Sprint(prefix, len(names)+1, "_")
				pairs = append(pairs, names[secret], secret)
			}
			return names[secret]
		}))
	}
	return hidden, strings.NewReplacer(pairs...).Replace
}

// replace takes whole characters.
func (s Scrubber) replace(text string, with func(secret string) string) string {
	if len(s.pieces) == 0 {
		return text
	}
	hidden := make([]bool, len(text))
	for i := range len(text) {
		for size := shortest; size <= piece && i+size <= len(text); size++ {
			if s.pieces[text[i:i+size]] {
				copy(hidden[i:], slices.Repeat([]bool{true}, size))
			}
		}
	}
	var b strings.Builder
	for start, end := 0, 0; start < len(text); start = end {
		_, size := utf8.DecodeRuneInString(text[start:])
		for next := size; end < len(text) && slices.Contains(hidden[end:end+next], true); {
			end += next
			_, next = utf8.DecodeRuneInString(text[end:])
		}
		if end > start {
			b.WriteString(with(text[start:end]))
		} else {
			end += size
			b.WriteString(text[start:end])
		}
	}
	return strings.ToValidUTF8(b.String(), "")
}
