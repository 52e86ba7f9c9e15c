package fixer

import (
	"context"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Guest is a fixer that the user has added. Its silence says nothing against a candidate,
// so it is ranked as a Witness. But it gets Facts, and its patches get caveats.
type Guest interface {
	Witness
	Visits()
}

// Adviser is a Guest that is too slow to be asked about each site, and that learns from verdicts.
type Adviser interface {
	Guest
	// Consult tries candidates for one member, one at a time, until one passes or it gives up.
	Consult(ctx context.Context, c Case, try func(Candidate) (critics.Judgement, error)) error
}

// Case is a suspect member.
type Case struct {
	// Sites are those in the member, best first.
	Sites []*java.Node
	Facts *protocol.Facts
	// Failing are the indexes, in the baseline, of failing tests that reach it.
	Failing []int
}
