// Package abstract turns Java into what the model reads, and what the model
// writes back into Java. Training and inference both go through it.
//
// As in Tufano et al., frequent tokens (idioms) stand for themselves and other
// names are numbered by role. As in MUFIN, the input is a marked span in its
// context. The output is a script of edits to the span.
package abstract

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repaird/repaird/internal/lex"
)

// Version changes whenever the same source would give other ids, since
// weights are only valid for the ids that they were made with.
const Version = 1

// Role is what a token does, as far as its neighbours tell.
type Role int

// The roles. A Constant is a variable written in capitals.
const (
	Syntax Role = iota
	Variable
	Constant
	Method
	Type
	String
	Char
	Number
	roles = iota
)

var roleNames = [roles]string{"SYNTAX", "VAR", "CONST", "METHOD", "TYPE", "STRING", "CHAR", "NUMBER"}

// RoleAt returns the role of tokens[i].
func RoleAt(tokens []lex.Token, i int) Role {
	t := tokens[i]
	if t.Kind != lex.Name {
		return [...]Role{lex.Syntax: Syntax, lex.String: String, lex.Char: Char, lex.Number: Number}[t.Kind]
	}
	first, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case textAt(tokens, i-1) == "new":
		return Type
	case textAt(tokens, i+1) == "(":
		return Method
	case !unicode.IsUpper(first):
		return Variable
	case len(t.Text) > 1 && !strings.ContainsFunc(t.Text, unicode.IsLower):
		return Constant
	}
	return Type
}

func textAt(tokens []lex.Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Text
}

// Task tells the model which kind of change is wanted. It is the mark that opens the span.
type Task int

// The tasks, in the order of their words.
const (
	// Fix asks for a change like those that developers commit, among those
	// that need no Unseen token.
	Fix Task = iota
	// FixUnseen asks for one of the others. Told apart, they take no room in
	// the beam of a caller that could not fill them in.
	FixUnseen
	// Restore asks to undo a mechanical corruption. The model gives the empty
	// script the chance that there is none, so a sound line's results are all unlikely.
	Restore
	// Break asks for the code as it may have been before a fix.
	Break
	tasks = iota
)

// A vocabulary's first words are the same in every model.
const (
	wordStop     = iota // ends a script
	wordFrom            // stands for the pointer to where an edit starts
	wordTo              // and for the pointer to where it ends
	wordClose           // ends the span
	firstTask           // one for each Task
	firstUnseen  = firstTask + tasks
	firstNumber  = firstUnseen + roles
	numbersARole = 12 // later names of a role share the last number
	firstIdiom   = firstNumber + roles*numbersARole
)

// Unseen returns the text that stands in a script for a token that is neither
// an idiom nor near the span. No Java token looks like it.
func Unseen(role Role) string { return "<" + roleNames[role] + ">" }

// UnseenRole reports whether text came from Unseen, and for which role.
func UnseenRole(text string) (Role, bool) {
	if len(text) > 2 && text[0] == '<' {
		for role := range Role(roles) {
			if text == Unseen(role) {
				return role, true
			}
		}
	}
	return 0, false
}

// Context is how many tokens around the span the encoder attends to. After is at most Before.
type Context struct {
	Before int `json:"before"`
	After  int `json:"after"`
}

// Valid reports whether a window can have that context.
func (c Context) Valid() bool {
	return 0 < c.After && c.After <= min(c.Before, farAfter) && c.Before <= farBefore
}

// Vocabulary numbers the words that the model reads and writes.
type Vocabulary struct {
	Context Context

	words []string
	ids   map[string]int
}

// NewVocabulary returns the vocabulary with these idioms, in this order.
func NewVocabulary(idioms []string, context Context) *Vocabulary {
	v := &Vocabulary{Context: context, words: make([]string, firstIdiom, firstIdiom+len(idioms)), ids: map[string]int{}}
	for role := range Role(roles) {
		v.words[firstUnseen+role] = Unseen(role)
	}
	v.words = append(v.words, idioms...)
	for id, word := range v.words {
		if word != "" {
			v.ids[word] = id
		}
	}
	return v
}

// Size returns the number of words.
func (v *Vocabulary) Size() int { return len(v.words) }

// Idioms returns what NewVocabulary was given.
func (v *Vocabulary) Idioms() []string { return v.words[firstIdiom:] }

// Abstraction numbers the names and literals that are not idioms, by role, in
// the order in which it is shown them.
type Abstraction struct {
	vocabulary *Vocabulary
	names      map[string]string
	counts     [roles]int
}

// Abstraction returns an empty mapping for one method, or one pair of them.
func (v *Vocabulary) Abstraction() *Abstraction {
	return &Abstraction{vocabulary: v, names: map[string]string{}}
}

// Of returns tokens as Tufano et al. print them, such as "VAR_1 . size ( )".
func (a *Abstraction) Of(tokens []lex.Token) []string {
	texts := lex.Texts(tokens)
	for i, text := range texts {
		role := RoleAt(tokens, i)
		if _, idiom := a.vocabulary.ids[text]; idiom || role == Syntax {
			continue
		}
		if a.names[text] == "" {
			a.counts[role]++
			a.names[text] = fmt.Sprintf("%s_%d", roleNames[role], a.counts[role])
		}
		texts[i] = a.names[text]
	}
	return texts
}
