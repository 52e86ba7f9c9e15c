// Package sieve judges changes to a green project as strictly as one of
// MUFIN's critics does: not at all, by the compiler, or by the tests.
package sieve

import (
	"context"
	"errors"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/protocol"
)

// The values of the option critic.
const (
	None     = "none"
	Compiler = "compiler"
	Tests    = "tests"
)

// attempt gives a candidate 800 times the steps of the original, since it is not tried again.
const attempt = 1

// Sieve judges for one job. Goroutines may share it, each with a station of its own.
type Sieve struct {
	Critic   string
	Compiler *compiler.Critic
	// The rest is for the critic Tests. Cover returns the tests that reach a
	// change. Without a Confirmer, the warm JVM's word counts.
	Tests     *tests.Critic
	Cover     func(*critics.Change) faultloc.Cover
	Confirmer *confirm.Critic
	// FirstKill stops at the first test that fails. The outcome is then a warm JVM's verdict alone.
	FirstKill bool
}

// Outcome is what became of a change.
type Outcome struct {
	// Verdict is empty for a change that a critic other than Tests finds no fault with.
	Verdict  protocol.Verdict
	Failures []tests.Failure
}

// Judge returns the outcome of each change.
func (s *Sieve) Judge(ctx context.Context, station *suite.Station, changes []*critics.Change) ([]Outcome, error) {
	outcomes := make([]Outcome, len(changes))
	if s.Critic == None || len(changes) == 0 {
		return outcomes, nil
	}
	batch, err := s.Compiler.Together(ctx, changes)
	if err != nil {
		return nil, err
	}
	// Those outside the batch come last, since each replaces the tester's classes.
	var apart []int
	for i, entry := range batch.Entries {
		switch entry.Fate {
		case compiler.Rejected:
			outcomes[i].Verdict = protocol.DoesNotCompile
		case compiler.Compiled:
			outcomes[i], err = s.test(ctx, station, changes[i], tests.Trial{Load: batch.Load, Site: entry.Site, Variant: entry.Variant})
		default:
			apart = append(apart, i)
		}
		if err := unjudged(&outcomes[i], err); err != nil {
			return nil, err
		}
		err = nil
	}
	for _, i := range apart {
		outcomes[i], err = s.alone(ctx, station, changes[i])
		if err := unjudged(&outcomes[i], err); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

// unjudged lets the work go on in other files when one cannot be compiled.
func unjudged(o *Outcome, err error) error {
	if _, unproven := errors.AsType[*compiler.UnprovenError](err); unproven {
		*o, err = Outcome{Verdict: protocol.NotJudged}, nil
	}
	return err
}

func (s *Sieve) alone(ctx context.Context, station *suite.Station, change *critics.Change) (Outcome, error) {
	output, err := s.Compiler.Exact(ctx, change)
	if err != nil || output.Error != "" {
		return Outcome{Verdict: protocol.DoesNotCompile}, err
	}
	return s.test(ctx, station, change, tests.Trial{Load: output.Load()})
}

func (s *Sieve) test(ctx context.Context, station *suite.Station, change *critics.Change, trial tests.Trial) (Outcome, error) {
	if s.Critic != Tests {
		return Outcome{}, nil
	}
	trial.Plan, trial.Attempt = s.Tests.Plan(s.Cover(change)), attempt
	if s.FirstKill {
		result, err := s.Tests.JudgeOthers(ctx, station, trial)
		return Outcome{Verdict: result.Verdict}, err
	}
	failures, ends, err := s.Tests.Failures(ctx, station, trial)
	switch {
	case err != nil || !ends:
		return Outcome{Verdict: protocol.TimedOut}, err
	case len(failures) == 0:
		return Outcome{Verdict: protocol.Passes}, nil
	case s.Confirmer == nil:
		return Outcome{protocol.BreaksOthers, failures}, nil
	}
	verdict, err := s.Confirmer.Breaks(ctx, station, change, failures)
	return Outcome{verdict, failures}, err
}
