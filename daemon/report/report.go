// Package report renders a job's result for people and for their tools: as a
// page, as Markdown, as SARIF and for a terminal. All text in a result counts as
// a stranger's, and every form has limits, so that no result makes it unusable.
package report

import (
	"path"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
)

// Result is a report, with what else its files need.
type Result struct {
	*protocol.Report
	// Project is a name for titles, and Folder its root's path in the repository.
	Project, Folder string
	// Read, unless nil, returns the text of a suspect's file.
	Read func(file string) (string, error)
	// Secrets are masked in the source that is shown, as they are in what tests say.
	Secrets secrets.Scrubber
}

// File is one of the forms in which a job leaves its result.
type File struct {
	Name   string
	Render func(*Result) ([]byte, error)
}

// Page is the name of the file that is for people.
const Page = "report.html"

// Files come in the order of writing: whoever waits for report.json finds the others too.
var Files = []File{
	{Page, (*Result).HTML},
	{"report.md", (*Result).Markdown},
	{"report.sarif", (*Result).SARIF},
	{"report.json", func(r *Result) ([]byte, error) { return plain.JSON(r.Report) }},
}

func (r *Result) inRepository(file string) string { return path.Join(r.Folder, file) }

// first returns at most n of a list.
func first[T any](n int, list []T) []T { return list[:min(n, len(list))] }
