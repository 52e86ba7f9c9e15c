package usage

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// maxClues bounds the literals of each kind, and maxClue the bytes of one.
	maxClues, maxClue = 24, 40
	// Tested adds to the nearness of a name that a failing test mentions.
	Tested = 0.2
)

// Clues are what the code of the failing tests mentions. The zero value has none.
type Clues struct {
	// Literals are spelt as in Java. The words and signs inside a string count as literals too.
	Strings, Characters, Numbers []string
	// Awaited are the simple names of the exceptions that the tests catch or name the class of.
	Awaited []string

	tokens map[string]bool
}

var (
	escapeOrWord = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|\\[0-7]{1,3}|\\.|[A-Za-z][A-Za-z0-9]*|[!-/:-@\[\]-\x60{-~]`)
	decimal      = regexp.MustCompile(`^[1-9][0-9]{0,8}$`)
)

// ReadClues takes the tokens of the tests' methods.
func ReadClues(tokens []string) Clues {
	c := Clues{tokens: map[string]bool{}}
	for i, token := range tokens {
		switch {
		case strings.HasPrefix(token, `"`):
			c.readString(token)
		case strings.HasPrefix(token, "'"):
			c.note(&c.Characters, token)
		case decimal.MatchString(token):
			c.note(&c.Numbers, token)
		case strings.HasSuffix(token, "Exception") && isAwaited(tokens, i):
			c.note(&c.Awaited, token)
		default:
			c.tokens[token] = true
		}
	}
	return c
}

func isAwaited(tokens []string, i int) bool {
	return slices.Contains(tokens[max(0, i-3):i], "catch") || i+2 < len(tokens) && tokens[i+2] == "class"
}

func (c *Clues) readString(literal string) {
	if len(literal) <= maxClue && !strings.HasPrefix(literal, `"""`) {
		c.note(&c.Strings, literal)
	}
	for _, piece := range escapeOrWord.FindAllString(strings.Trim(literal, `"`), 10*maxClues) {
		switch first := piece[0] | 0x20; {
		case 'a' <= first && first <= 'z':
			c.note(&c.Strings, `"`+piece+`"`)
		case piece == "'":
			c.note(&c.Characters, `'\''`)
		case piece == `\"`:
			c.note(&c.Characters, `'"'`)
		default:
			c.note(&c.Characters, "'"+piece+"'")
		}
	}
}

func (c *Clues) note(list *[]string, token string) {
	if c.tokens[token] = true; len(*list) < maxClues && !slices.Contains(*list, token) {
		*list = append(*list, token)
	}
}

// Has reports whether the tests mention a name or literal.
func (c *Clues) Has(token string) bool { return c.tokens[token] }
