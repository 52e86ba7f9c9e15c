// Package fixer defines how suspects become scored candidates. Each kind of
// fixer is a subpackage.
package fixer

import (
	"context"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Site is a suspect, with what a fixer may know about it.
type Site struct {
	// Node is one of those that java.File.AnchorsOn returns: a statement, a
	// field declaration, an enum constant, or a body whose end was reached.
	// For a statement that holds others, the suspect is its header: the inner
	// statements are sites of their own.
	Node *java.Node
	// Facts are javac's answers about Node's file. They cover at least the
	// member that holds Node.
	Facts *protocol.Facts
	// Failures are those of the failing tests that reach Node.
	Failures []protocol.Failure
	// TestCode has the tokens of the failing tests' methods.
	TestCode []string
}

// Candidate is a proposed change to one file.
type Candidate struct {
	File *java.File
	// Edits are sorted, do not overlap, and are laid out as the patch will
	// show them. Each is as narrow as it can be, since the critics compile a
	// copy of the smallest statement that holds them all.
	Edits []java.Edit
	// Imports are the qualified names of classes that the edits name by their
	// simple names and that the file does not import yet.
	Imports []string
	// Prior estimates the probability that this is the right change, given
	// that the fault is at its site. A site's priors add up to at most 1.
	Prior float64
	// Rule names the kind of change, for reports.
	Rule string
	// Removes is set when the change deletes or disables behaviour, which weak
	// tests often accept. Such a patch is ranked last and flagged.
	Removes bool
	// Smaller, unless nil, returns changes that each do part of this one, those that
	// leave out most first. One of them that passes too is the better patch.
	Smaller func() []Candidate
}

// Fixer proposes candidates. It is called from several goroutines at once.
type Fixer interface {
	// Name is the fixer's name in the "fixers" option and in reports.
	Name() string
	// Propose returns the candidates of each site, in the order of sites.
	Propose(ctx context.Context, sites []Site) ([][]Candidate, error)
}

// Witness is a Fixer that knows of few changes, but has seen those in the project.
// That it lacks a candidate says nothing against it, and it needs no Facts.
type Witness interface {
	Witnesses()
}

// Refiner is a Fixer that can build on leads: candidates of any fixer that pass
// a failing test, but fail another test.
type Refiner interface {
	// Refine returns candidates that are too many to propose at every site, with priors
	// on Propose's scale. The site's Facts are deep. Some may have been proposed before.
	Refine(ctx context.Context, site Site, leads []Candidate) ([]Candidate, error)
}

// Scorer is a Fixer that can also rate the candidates of others.
type Scorer interface {
	// Score returns the natural logarithm of each candidate's likelihood as a
	// fix at the site, or NaN where the scorer cannot express the change.
	Score(ctx context.Context, site Site, candidates []Candidate) ([]float64, error)
}
