// Command locale is an example of a fixer. It gives Locale.ROOT to calls that change the case of a string.
package main

import (
	"context"
	"regexp"
	"strings"

	"github.com/repaird/repaird/protocol/kit"
)

func main() {
	kit.Serve(func(kit.Settings) (any, error) { return fixer{}, nil })
}

type fixer struct{}

var caseChange = regexp.MustCompile(`\.to(Lower|Upper)Case\(\)`)

// Propose need not be right: whatever does not compile or pass is dropped.
func (fixer) Propose(_ context.Context, sites []kit.Site) ([][]kit.Candidate, error) {
	proposed := make([][]kit.Candidate, len(sites))
	for i, site := range sites {
		calls := caseChange.FindAllStringIndex(site.Text(), -1)
		for _, call := range calls {
			inside := site.Start + call[1] - len(")")
			c := kit.Candidate{Edits: []kit.Edit{{Start: inside, End: inside, Text: "Locale.ROOT"}}, Prior: 0.2 / float64(len(calls)), Rule: "root-locale"}
			if !strings.Contains(site.File.Text, "import java.util.Locale;") {
				c.Imports = []string{"java.util.Locale"}
			}
			proposed[i] = append(proposed[i], c)
		}
	}
	return proposed, nil
}
