package schemata

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/repaird/repaird/internal/java"
)

// flowWords finds what decides where control goes and which variables are
// assigned. A match inside a string only costs a needless screening.
var flowWords = regexp.MustCompile(`\b(?:return|throw|break|continue|yield|if|else|while|for|try|catch|switch|case|default|final)\b` +
	`|\(\s*true\s*\)|[\w$]+\s*(?:[-+*/%&|^]|<<|>>>?)?=[^=]|[\w$]+\s*(?:\+\+|--)|(?:\+\+|--)\s*[\w$]+`)

var disturbing = regexp.MustCompile(`^break|=|\+\+|--`)

// AltersFlow reports whether the variant may cause an error outside itself: a
// missing return, or a variable left unassigned or no longer final. Such an
// error does not say whose it is.
func (v *Variant) AltersFlow() bool {
	words := func(code string) []string {
		found := flowWords.FindAllString(code, -1)
		for i, word := range found {
			if n := len(word); n > 2 && word[n-2] == '=' {
				found[i] = word[:n-1]
			}
		}
		return found
	}
	if v.Place.kind == insertion {
		return slices.ContainsFunc(words(v.text), disturbing.MatchString)
	}
	return !slices.Equal(words(v.text), words(v.Place.node.File.Text[v.Place.start:v.Place.end]))
}

// Screenable reports whether Screen can take the variant.
func (v *Variant) Screenable() bool { return v.Member().Is("method_declaration") }

// Screen returns the file with a renamed copy of its method for each variant,
// in which every error is that variant's own. It is for checking, not running.
func Screen(file *java.File, variants []*Variant) *Rendering {
	pieces := blanks(file.Root, nil)
	for i, v := range variants {
		method := v.Member()
		header := []java.Edit{method.Child("name").Replace(fmt.Sprintf("repaird$%d", i))}
		if modifiers := method.Children[0]; modifiers.Is("modifiers") {
			for _, c := range modifiers.NamedChildren() {
				header = append(header, c.Replace("")) // Annotations, such as @Override.
			}
		}
		text := java.ApplyWithin(file.Text, method.Start, method.End, java.Sorted(header, v.edits))
		pieces = append(pieces, piece{Edit: java.Edit{Start: method.End, End: method.End, Text: text}, variant: v})
	}
	r := assemble(file, pieces)
	r.screening = true
	return r
}
