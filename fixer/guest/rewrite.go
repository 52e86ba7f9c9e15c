package guest

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/history"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/lists"
)

// rewritePrior puts an answer that passes before most patches of the quick fixers, and after the undoing of an uncommitted change.
const rewritePrior = 0.2

// rewrite returns the candidate that gives a file the code of text, and that can be cut down.
func rewrite(file *java.File, text string, imports []string) fixer.Candidate {
	imports = lists.Where(slices.Compact(slices.Sorted(slices.Values(imports))), func(name string) bool {
		return !slices.ContainsFunc(file.Root.Children, func(n *java.Node) bool {
			return n.Is("import_declaration") && strings.Join(n.Tokens(), "") == "import"+strings.Replace(name, " ", "", 1)+";"
		})
	})
	return dressed(history.Towards(file, text), imports)
}

// dressed gives a change those of the imports that it may need. Its smaller forms also do without one import.
func dressed(bare fixer.Candidate, imports []string) fixer.Candidate {
	c := bare
	c.Prior, c.Rule = rewritePrior, "rewrite"
	c.Removes = removesStatements(c)
	if len(imports) > 0 {
		words := lex.Texts(lex.Scan(java.Apply(c.File.Text, c.Edits)))
		c.Imports = lists.Where(imports, func(name string) bool {
			last := name[strings.LastIndex(name, ".")+1:]
			return last == "*" || slices.Contains(words, last)
		})
	}
	c.Smaller = func() (smaller []fixer.Candidate) {
		for _, less := range bare.Smaller() {
			smaller = append(smaller, dressed(less, c.Imports))
		}
		for i := range c.Imports {
			smaller = append(smaller, dressed(bare, slices.Delete(slices.Clone(c.Imports), i, i+1)))
		}
		return smaller
	}
	return c
}

// removesStatements reports whether a change adds no code, and deletes at least a statement.
func removesStatements(c fixer.Candidate) (removes bool) {
	for _, e := range c.Edits {
		if strings.TrimSpace(e.Text) != "" {
			return false
		}
		removes = removes || strings.ContainsAny(c.File.Text[e.Start:e.End], ";{")
	}
	return removes
}
