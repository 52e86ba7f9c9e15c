package validation

import (
	"context"
	"errors"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

// judgeTogether reads patches for the first time, and judges those that schemata can hold.
func (r *Run) judgeTogether(ctx context.Context, station *suite.Station, indexes []int) error {
	var waiting []*candidate
	for _, index := range indexes {
		if ctx.Err() != nil {
			return nil
		}
		switch c := r.read(index); {
		case c == nil || r.isTwin(c):
		case c.foreign != "":
			r.postpone(index, built, "")
		case c.change == nil || r.Mode == Fresh:
			r.postpone(index, fresh, "")
		case compiler.Strict(c.change.Source.Set):
			r.postpone(index, alone, "")
		default:
			c.files, waiting = nil, append(waiting, c)
		}
	}
	// What overfills a method comes again, with about as many others as have fitted.
	for size := len(waiting); len(waiting) > 0; {
		batch := waiting[:min(size, len(waiting))]
		deferred, err := r.judgeBatch(ctx, station, batch)
		if err != nil {
			return err
		}
		waiting, size = append(deferred, waiting[len(batch):]...), max(1, 2*(len(batch)-len(deferred)))
	}
	return nil
}

func (r *Run) judgeBatch(ctx context.Context, station *suite.Station, candidates []*candidate) (deferred []*candidate, err error) {
	changes := make([]*critics.Change, len(candidates))
	for i, c := range candidates {
		changes[i] = c.change
	}
	compiled := r.timed("compile")
	batch, err := r.Compiler.Together(ctx, changes)
	if compiled(); err != nil {
		return nil, err
	}
	// Those of one site run in a row, since one in an initializer costs its successor a new class loader too.
	order := make([]int, len(candidates))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return batch.Entries[a].Site - batch.Entries[b].Site })
	for _, i := range order {
		c, entry := candidates[i], batch.Entries[i]
		switch {
		case entry.Fate == compiler.Deferred:
			deferred = append(deferred, c)
		case entry.Fate == compiler.Compiled:
			err = r.test(ctx, station, c, protocol.BySchemata, tests.Trial{Load: batch.Load, Site: entry.Site, Variant: entry.Variant})
		case entry.Fate == compiler.Rejected && entry.Error != "":
			// The file may not compile for us with no patch either.
			if err = r.Compiler.Prove(ctx, c.change.Source); err == nil {
				r.settle(c.index, protocol.BySchemata, protocol.DoesNotCompile, entry.Error)
			}
		default:
			r.postpone(c.index, alone, "")
		}
		if err = r.unlessUnproven(c, err); err != nil {
			return nil, err
		}
	}
	return deferred, nil
}

func (r *Run) judgeAlone(ctx context.Context, station *suite.Station, c *candidate) error {
	if c.change == nil {
		r.postpone(c.index, fresh, "")
		return nil
	}
	compiled := r.timed("compile")
	output, err := r.Compiler.Exact(ctx, c.change)
	switch compiled(); {
	case err != nil:
		return r.unlessUnproven(c, err)
	case output.Error != "" && (output.Syntax || compiler.Contained(c.change)):
		r.settle(c.index, protocol.ByWarmJVM, protocol.DoesNotCompile, output.Error)
	case output.Error != "" || !compiler.Contained(c.change):
		r.postpone(c.index, fresh, "")
	default:
		return r.test(ctx, station, c, protocol.ByWarmJVM, tests.Trial{Load: output.Load()})
	}
	return nil
}

// unlessUnproven hands a patch to the real build if the error is that we cannot stand in for that.
func (r *Run) unlessUnproven(c *candidate, err error) error {
	if _, unproven := errors.AsType[*compiler.UnprovenError](err); !unproven && !errors.Is(err, suite.ErrUnsupported) {
		return err
	}
	r.postpone(c.index, built, needsBuild+err.Error())
	return nil
}

func (r *Run) test(ctx context.Context, station *suite.Station, c *candidate, route protocol.Route, trial tests.Trial) error {
	defer r.timed("test")()
	trial.Plan = r.plans.plan(c.change)
	switch result, err := r.persist(ctx, station, trial); {
	case err != nil:
		return err
	case result.Doubtful:
		r.postpone(c.index, fresh, "a warm JVM could not tell, and the job ended before a fresh one had run it")
	case result.Verdict != protocol.Passes:
		r.settle(c.index, route, result.Verdict, "", protocol.FailingTest{Name: result.Test, Failure: result.Detail})
	case r.Mode == Unconfirmed && r.warmRunsAll():
		r.settle(c.index, route, protocol.Passes, "")
	default:
		r.postpone(c.index, fresh, "it passes the tests that reach it in a warm JVM, but the job ended before a fresh one had confirmed that")
	}
	return nil
}

// freeWaits is how many patches may use up the last budget of steps, about a second each, before it is rationed.
const freeWaits = 10

// persist raises the budget of a patch that runs out of steps. The last is for a
// failing test, whose right length nobody knows. Once rationed, it goes only to
// a patch that the passing tests, whose lengths are known, do not reject.
func (r *Run) persist(ctx context.Context, station *suite.Station, trial tests.Trial) (tests.Result, error) {
	rationed := r.Mode == Unconfirmed || r.waits.Load() >= freeWaits
	for ; ; trial.Attempt++ {
		trial.Thrifty = rationed && trial.Attempt == 1
		result, err := r.tests.Judge(ctx, station, trial)
		switch {
		case err != nil || result.Verdict != protocol.TimedOut || result.Doubtful:
			return result, err
		case trial.Attempt == tests.Attempts-1:
			r.waits.Add(1)
			return result, nil
		case !trial.Thrifty:
		case slices.ContainsFunc(trial.Plan.Covering, func(t *suite.Test) bool { return t.Name == result.Test }):
			return result, nil
		default:
			if others, err := r.tests.JudgeOthers(ctx, station, trial); err != nil || others.Verdict != protocol.Passes && !others.Doubtful {
				return result, err
			}
		}
	}
}

// warmRunsAll reports whether warm JVMs know and can run every test that counts.
func (r *Run) warmRunsAll() bool {
	b := r.Confirmer.Baseline
	return len(b.Unreached) == 0 && !slices.ContainsFunc(b.Tests, func(t *suite.Test) bool { return t.SetAside != "" && !t.Flaky })
}
