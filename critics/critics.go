// Package critics holds what its subpackages share as they turn candidates
// into verdicts: compiler, then tests in a warm JVM, then confirm in a fresh one.
package critics

import (
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Change is a candidate as the critics see it, wherever it came from.
type Change struct {
	Source *project.Source
	// Edits are sorted and do not overlap.
	Edits []java.Edit
	// Imports are the classes that the edits need imported.
	Imports []string
}

// AllEdits returns the edits, those of the imports included.
func (c *Change) AllEdits() []java.Edit {
	return java.Sorted(c.Source.ImportEdits(c.Imports), c.Edits)
}

// Span returns the offsets between which the edits lie.
func (c *Change) Span() (start, end int) { return c.Edits[0].Start, c.Edits[len(c.Edits)-1].End }

// Judgement is a verdict with its evidence.
type Judgement struct {
	Verdict protocol.Verdict
	// Test names the test that decided, if one did.
	Test string
	// Detail is that test's failure, or the compiler's message.
	Detail string
	// Partial is set if only some of the failing tests were asked, since the others do not reach the change.
	Partial bool
}
