package suite

import (
	"context"
	"maps"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// HangSteps is the budget past which an unpatched test is suspected of never
// ending: about a second's work. A JVM with no budget then decides.
const HangSteps = 300_000_000

// Test is a test as it ends without any patch.
type Test struct {
	protocol.TestResult
	// Index is its place in Baseline.Tests, and its number in the spectra.
	Index int
	Class *Class
	// Alone is set on a failing test that fails in the same way when it runs
	// without the rest of its class.
	Alone bool
	// SetAside says why warm testers cannot be trusted with it, if they cannot.
	SetAside string
	// Flaky tests are set aside from confirmation too.
	Flaky bool
}

// MarkFlaky sets a test aside that both passes and fails with no patch.
func (t *Test) MarkFlaky() {
	t.Flaky, t.SetAside, t.Status = true, "is flaky", protocol.Skipped
}

// Unit returns the unit that runs the test alone.
func (t *Test) Unit() protocol.Unit {
	unit := t.Class.Unit
	unit.IDs = []string{t.ID}
	return unit
}

// Baseline is how the unpatched project's tests end, and what they cover.
type Baseline struct {
	Tests   []*Test
	Spectra faultloc.Spectra
	// Unreached are the classes that were not run, since reports show them
	// passing and they cannot reach any code that a failing test runs.
	Unreached []*Class

	byClass map[*Class][]*Test
}

// Failing returns the failing tests that are not set aside.
func (b *Baseline) Failing() []*Test {
	return lists.Where(b.Tests, func(t *Test) bool { return t.Status.Fails() && t.SetAside == "" })
}

// Passing returns the passing tests that are not set aside.
func (b *Baseline) Passing() []*Test {
	return lists.Where(b.Tests, func(t *Test) bool { return t.Status == protocol.Passed && t.SetAside == "" })
}

// Of returns a class's tests.
func (b *Baseline) Of(class *Class) []*Test { return b.byClass[class] }

// Indexes returns the tests' numbers in the spectra.
func Indexes(tests []*Test) []int {
	indexes := make([]int, len(tests))
	for i, t := range tests {
		indexes[i] = t.Index
	}
	return indexes
}

var withCoverage = &protocol.Load{Coverage: true}

// Reproduce runs the tests with coverage, and checks the failures in a fresh JVM.
// Where that shows the fast path to be unsound, it starts again on a slower one.
// If Serial is set then, only the first station may be used.
func (r *Rig) Reproduce(ctx context.Context, stations []*Station) (*Baseline, error) {
	for {
		care := r.Serial + r.Forked
		b, err := r.reproduce(ctx, stations)
		if err == nil && r.Serial+r.Forked == care && !r.forking {
			err = r.checkLoaders(ctx, b, stations[0])
		}
		if err != nil || r.Serial+r.Forked == care {
			return b, err
		}
		for _, station := range stations {
			station.RecycleAll()
		}
		if r.forking = r.Forked != ""; r.Serial != "" {
			stations = stations[:1]
		}
	}
}

func (r *Rig) reproduce(ctx context.Context, stations []*Station) (*Baseline, error) {
	b := &Baseline{byClass: map[*Class][]*Test{}}
	named, others := lists.Partition(r.Classes, func(c *Class) bool { return c.Reported.Failed })
	if err := r.cover(ctx, b, stations, named); err != nil {
		return nil, err
	}
	if failing := b.Failing(); len(failing) > 0 {
		reaches := r.reaching(b, failing)
		others, b.Unreached = lists.Partition(others, func(c *Class) bool { return !c.Reported.Ran || reaches(c) })
	}
	if err := r.cover(ctx, b, stations, others); err != nil {
		return nil, err
	}
	return b, r.check(ctx, b, stations)
}

// cover adds the tests of the classes to the baseline, in the classes' order.
func (r *Rig) cover(ctx context.Context, b *Baseline, stations []*Station, classes []*Class) error {
	// Results wait here, compressed, for their numbers, which must not depend on timing.
	results := make([][]*protocol.TestResult, len(classes))
	spectra := make([]faultloc.Spectra, len(classes))
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for _, station := range stations {
		group.Go(func() (err error) {
			for i := int(next.Add(1) - 1); i < len(classes) && err == nil; i = int(next.Add(1) - 1) {
				results[i], err = r.Trace(ctx, station.Warm(withCoverage), classes[i], classes[i].Unit)
				for j, result := range results[i] {
					spectra[i].Set(j, result.Coverage)
					result.Coverage = nil
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, class := range classes {
		for j, result := range results[i] {
			b.Spectra.Set(len(b.Tests), maps.Collect(spectra[i].Files(j)))
			if !result.RanAway() {
				// Or a test that is just inside the timeout would later hang by chance.
				class.Reported.Slowest = max(class.Reported.Slowest, time.Duration(result.Micros)*time.Microsecond)
			}
			test := &Test{TestResult: *result, Index: len(b.Tests), Class: class}
			b.Tests, b.byClass[class] = append(b.Tests, test), append(b.byClass[class], test)
		}
	}
	return nil
}
