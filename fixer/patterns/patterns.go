// Package patterns proposes fixes from a catalogue of well-typed edits.
//
// A rule finds its opportunities at a site and lists the edits that each
// allows. Separate steps turn them into probabilities, merge and rank them.
package patterns

import (
	"context"
	"errors"
	"fmt"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Pattern is a rule of the catalogue.
type Pattern struct {
	// Name is that of its file, of its fixtures, and of its candidates' Rule.
	Name string
	// Doc completes the sentence "The rule ...".
	Doc     string
	propose func(*site)
}

// All is the catalogue.
var All = []*Pattern{
	Operator, Equality, Negate, Literal, OffByOne, Operand, Regroup,
	Variable, Field, Method, Constructor, Argument,
	Condition, NullGuard, BoundsGuard, Conditional,
	Cast, DeclaredType, Wrap, Unwrap, Expression,
	Insert, Borrow, Exit, Guard, Unguard, Delete, Move, Statement, Branch, CaseLabel, Catch,
}

// New returns the fixer that applies the whole catalogue.
func New() fixer.Fixer { return Of(All...) }

// Of returns a fixer that applies only some rules.
func Of(rules ...*Pattern) fixer.Fixer { return catalogue(rules) }

type catalogue []*Pattern

func (catalogue) Name() string { return "patterns" }

// Propose returns each site's candidates, the likeliest first. If rules panic,
// it returns the other rules' candidates together with the error.
func (c catalogue) Propose(ctx context.Context, sites []fixer.Site) ([][]fixer.Candidate, error) {
	candidates := make([][]fixer.Candidate, len(sites))
	known := newIndexes()
	var failures []error
	for i, suspect := range sites {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := newSite(suspect, known.of(suspect))
		failures = append(failures, c.applyTo(s)...)
		candidates[i] = rank(s.node.File, s.choices, totalRate(s.choices))
	}
	return candidates, errors.Join(failures...)
}

func (c catalogue) applyTo(s *site) (failures []error) {
	for _, rule := range c {
		failures = append(failures, s.apply(rule))
	}
	return failures
}

func (s *site) apply(rule *Pattern) (err error) {
	before := len(s.choices)
	defer func() {
		if cause := recover(); cause != nil {
			s.choices = s.choices[:before]
			err = fmt.Errorf("pattern %s failed at %s:%d: %v", rule.Name, s.node.File.Path, s.node.Line(), cause)
		}
	}()
	s.rule = rule.Name
	rule.propose(s)
	return nil
}

type factsOfFile struct {
	facts *protocol.Facts
	file  *java.File
}

// indexes are shared by the sites of one call.
type indexes struct {
	usages map[*java.File]*usage.File
	scopes map[factsOfFile]*scope.Index
}

func newIndexes() indexes {
	return indexes{map[*java.File]*usage.File{}, map[factsOfFile]*scope.Index{}}
}

func (x indexes) of(s fixer.Site) *scope.Index {
	key := factsOfFile{s.Facts, s.Node.File}
	if x.usages[key.file] == nil {
		x.usages[key.file] = usage.Index(key.file)
	}
	if x.scopes[key] == nil {
		x.scopes[key] = scope.NewIndex(s.Facts, x.usages[key.file])
		x.scopes[key].Clues = usage.ReadClues(s.TestCode)
	}
	return x.scopes[key]
}
