// Package kit is for writing fixers and critics that repaird runs as plugins, each
// in a process of its own. A plugin's main function calls Serve. The neural and
// chat fixers are served in the same way. docs/plugins.md says how to install one.
package kit

import (
	"context"

	"github.com/repaird/repaird/protocol"
)

// File is a source file.
type File struct {
	// Path is relative to the project's root, with forward slashes.
	Path string
	// Text is UTF-8 whatever the file's encoding, with its own line ends. Offsets count its bytes.
	Text string
}

// Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

// Site is a suspect statement or field, in a file that may be edited.
type Site struct {
	File *File
	protocol.Span
	// Kind is tree-sitter-java's name for it, such as "return_statement".
	Kind string
	// Facts are javac's types for at least the member around the site. They are nil in Score.
	Facts *protocol.Facts
	// Failures are those of some failing tests that reach the site.
	Failures []protocol.Failure
}

// Text returns the site's source.
func (s Site) Text() string { return s.File.Text[s.Start:s.End] }

// Candidate is a change to the file of its site. No other file can be changed.
type Candidate struct {
	// Edits are in order and do not overlap. Narrow ones are the quickest to judge.
	Edits []Edit
	// Imports are the qualified names of classes that the edits need and the file does not import.
	Imports []string
	// Prior is the chance that this is the right change if the fault is at the site: above 0, and at most 1.
	Prior float64
	// Rule names the kind of change, for reports.
	Rule string
	// Removes says that it deletes or disables behaviour. Such a patch is ranked last.
	Removes bool
}

// Fixer proposes many candidates quickly. Like every role, it may be called from
// several goroutines at once, its ctx ends when nobody waits for the answer any more,
// and an error ends its part in the job.
type Fixer interface {
	// Propose returns a list for each of the sites, in their order.
	Propose(ctx context.Context, sites []Site) ([][]Candidate, error)
}

// Scorer is a Fixer that also rates the candidates of others. Only the neural fixer is asked.
type Scorer interface {
	// Score returns the natural logarithm of each candidate's likelihood, or NaN.
	Score(ctx context.Context, site Site, candidates []Candidate) ([]float64, error)
}

// Critic has a say on each patch that passes the tests.
type Critic interface {
	Review(ctx context.Context, patch []Change) (Opinion, error)
}

// Change is what a patch does to one file. Before is empty for a new file, and After for a deleted one.
type Change struct{ Path, Before, After string }

// Stance is what a critic makes of a patch.
type Stance int

// The stances.
const (
	Accept Stance = iota
	// Doubt ranks the patch after those that nobody doubts.
	Doubt
	// Reject makes it no patch.
	Reject
)

// Opinion is a critic's answer. Its zero value accepts.
type Opinion struct {
	Stance Stance
	// Reason is shown to the user. Doubt and Reject need one.
	Reason string
}
