package confirm

import (
	"cmp"
	"context"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

// Breaks confirms that a change is a bug. It runs the quickest class of the
// failures in a fresh JVM, on the exact patch, where each of them must fail again.
// The verdict is then BreaksOthers.
func (c *Critic) Breaks(ctx context.Context, station *suite.Station, change *critics.Change, failures []tests.Failure) (_ protocol.Verdict, err error) {
	output, err := c.Compiler.Exact(ctx, change)
	if err != nil || output.Error != "" {
		return protocol.DoesNotCompile, err
	}
	run, finish := station.Fresh(suite.Plain)
	defer func() { err = cmp.Or(err, finish()) }()
	if err := output.Install(station.Sandbox); err != nil {
		return "", err
	}
	class := slices.MinFunc(failures, func(a, b tests.Failure) int { return cmp.Compare(c.steps(a.Class), c.steps(b.Class)) }).Class
	results, err := c.Rig.TraceClass(ctx, run, class, c.Baseline, nil)
	for _, f := range failures {
		again := func(r *protocol.TestResult) bool { return r.ID == f.ID && r.Status == protocol.Failed }
		if f.Class == class && !slices.ContainsFunc(results, again) {
			return protocol.Unstable, err
		}
	}
	return protocol.BreaksOthers, err
}

// steps measures a class in a way that, unlike time, is the same in every run.
func (c *Critic) steps(class *suite.Class) (sum int64) {
	for _, test := range c.Baseline.Of(class) {
		sum += test.Steps
	}
	return sum
}
