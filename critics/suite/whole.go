package suite

import (
	"cmp"
	"context"
	"slices"

	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// Key names a test in the whole suite.
type Key struct {
	Class *Class
	ID    string
}

// Results is how each test of a suite ended.
type Results map[Key]*protocol.TestResult

// RunAll runs the unpatched suite in fresh JVMs, as the build does.
func (r *Rig) RunAll(ctx context.Context, station *Station, mode Mode, b *Baseline) (_ Results, err error) {
	run, finish := station.Fresh(mode)
	defer func() { err = cmp.Or(err, finish()) }()
	all := Results{}
	for _, class := range r.Classes {
		results, err := r.TraceClass(ctx, run, class, b, nil)
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			all[Key{class, result.ID}] = result
		}
	}
	return all, nil
}

// TraceClass runs a class without the tests that are known to hang, unless
// they are among those that a patch should have cured.
func (r *Rig) TraceClass(ctx context.Context, run Runner, class *Class, b *Baseline, cured []*Test) ([]*protocol.TestResult, error) {
	unit := class.Unit
	hanging, others := lists.Partition(b.Of(class), func(t *Test) bool { return t.Status.Endless() && !slices.Contains(cured, t) })
	if len(hanging) > 0 {
		if len(others) == 0 {
			return nil, nil
		}
		for _, test := range others {
			unit.IDs = append(unit.IDs, test.ID)
		}
	}
	return r.Trace(ctx, run, class, unit)
}
