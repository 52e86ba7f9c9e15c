// Package search looks for patches best first, and can answer at any moment.
// Each fixer fills one queue from the suspects, and each station empties it in
// batches.
package search

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/opinion"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

const (
	// MaxPatches is how many patches are reported.
	MaxPatches    = 3
	maxNearMisses = 5
)

// Search is one search. Its exported fields are set before Run.
type Search struct {
	// Sites come best first.
	Sites []*Site
	// Goal is the number of failing tests that it is to cure.
	Goal int
	// Fixers has any fixer.Witness last.
	Fixers []fixer.Fixer
	// Aide, unless "", names a fixer that is slow and mostly repeats the others. It works on the best sites, and in spare time.
	Aide string
	// Patience, unless 0, ends the search early if by then no patch cures all of the Goal.
	Patience time.Duration
	// Quoted reports whether a literal comes from a failing test.
	Quoted func(literal string) bool
	// TestCode has the tokens of the failing tests' methods.
	TestCode   []string
	Baseline   *suite.Baseline
	Compiler   *compiler.Critic
	Confirmer  *confirm.Critic
	Critics    opinion.Panel
	Stations   []*suite.Station
	Exhaustive bool
	Warn       func(string)
	// Observe, unless nil, hears of each verdict, from several goroutines.
	Observe func(*critics.Change, critics.Judgement)

	tests  *tests.Critic
	byFile map[*project.Source][]*Site
	// judges counts the fixers that are no witnesses.
	judges int
	facts  factsCache

	mu sync.Mutex
	// changed is broadcast whenever any field below changes.
	changed *sync.Cond
	queue   queue
	// seen maps the fingerprint of each change to its candidate, or to nil once that is rejected.
	seen map[uint64]*Candidate
	// passed has the best candidate of each meaning that has passed in a warm JVM.
	passed map[string]*Candidate
	// next is each fixer's first site without candidates.
	next []int
	// aided is how long the Aide has worked, in seconds.
	aided      float64
	batchSize  int
	busy       int
	confirming []*Candidate
	// There has been a favourite since waitingSince. It need not wait if the search is hurried by a deadline.
	favourite    *Candidate
	waitingSince time.Time
	hurried      bool
	counsel      counsel
	over         bool
	result       Result
}

// Result is what a search has found so far.
type Result struct {
	// Patches and NearMisses come best first.
	Patches    []Patch
	NearMisses []Miss
	Verdicts   map[protocol.Verdict]int
	Seconds    map[string]float64
	// Finished is set if the search ended because nothing worth trying was left.
	Finished bool
}

// Add counts the work of a later search.
func (r *Result) Add(later Result) {
	for verdict, n := range later.Verdicts {
		r.Verdicts[verdict] += n
	}
	for stage, seconds := range later.Seconds {
		r.Seconds[stage] += seconds
	}
	r.Finished = r.Finished && later.Finished
}

// Patch is a confirmed candidate.
type Patch struct {
	*Candidate
	confirm.Result
	// WholeSuite is false if time ran out after the tests that cover it had passed.
	WholeSuite bool
	// Confidence estimates the chance that it is the fix.
	Confidence float64

	// with are further candidates that the patch consists of.
	with []*Candidate
}

// Miss is a candidate that passed a failing test but is no patch.
type Miss struct {
	*Candidate
	critics.Judgement
}

// Run searches until the budget is spent, which does not cut a confirmation
// short, or until ctx ends, which does. Neither is an error. It calls progress
// now and then.
func (s *Search) Run(ctx context.Context, budget time.Duration, progress func(Result)) (Result, error) {
	s.tests, s.byFile, s.passed = tests.New(s.Baseline), map[*project.Source][]*Site{}, map[string]*Candidate{}
	s.judges = len(lists.Where(s.Fixers, func(f fixer.Fixer) bool { return !isWitness(f) }))
	for _, site := range s.Sites {
		s.byFile[site.Source] = append(s.byFile[site.Source], site)
	}
	s.changed, s.seen, s.next, s.batchSize = sync.NewCond(&s.mu), map[uint64]*Candidate{}, make([]int, len(s.Fixers)), firstBatch
	s.result = Result{Verdicts: map[protocol.Verdict]int{}, Seconds: map[string]float64{}}

	_, s.hurried = ctx.Deadline()
	group, job := errgroup.WithContext(ctx)
	searching, stop := context.WithTimeout(job, budget)
	defer stop()
	context.AfterFunc(searching, func() { s.update(func() { s.over = true }) })
	if s.Patience > 0 {
		defer time.AfterFunc(s.Patience, func() {
			s.update(func() {
				if s.hopeless() {
					s.stopAfterAdvice(stop)
				}
			})
		}).Stop()
	}
	s.startAdvisers(searching, group.Go)
	for i := range s.Fixers {
		group.Go(func() error { return ignoreEnd(searching, s.propose(searching, i)) })
	}
	for _, station := range s.Stations {
		group.Go(func() error {
			defer s.update(func() {
				if s.result.Finished {
					stop()
				}
			})
			return ignoreEnd(searching, s.judge(job, searching, station))
		})
	}
	group.Go(func() error {
		for tick := time.Tick(progressEvery); ; {
			select {
			case <-searching.Done():
				return nil
			case <-tick:
				progress(s.snapshot())
			}
		}
	})
	err := group.Wait()
	return s.snapshot(), err
}

const progressEvery = 3 * time.Second

func isWitness(f fixer.Fixer) bool {
	_, is := f.(fixer.Witness)
	return is
}

// complete reports whether a patch cures all of the Goal. s.mu is held.
func (s *Search) complete() bool {
	return slices.ContainsFunc(s.result.Patches, func(p Patch) bool { return p.targets >= s.Goal })
}

// hopeless reports whether no patch for all of the Goal is in sight. s.mu is held.
func (s *Search) hopeless() bool {
	return !s.complete() && len(s.confirming) == 0 && (s.favourite == nil || s.favourite.targets < s.Goal)
}

func ignoreEnd(ctx context.Context, err error) error {
	if ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)) {
		return nil
	}
	return err
}

func (s *Search) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.changed.Broadcast()
}

func (s *Search) snapshot() Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.result
	r.Verdicts, r.Seconds = maps.Clone(r.Verdicts), maps.Clone(r.Seconds)
	r.Patches, r.NearMisses = slices.Clone(r.Patches), slices.Clone(r.NearMisses)
	sortPatches(r.Patches) // A slow fixer may have spoken for one since.
	for i, p := range r.Patches {
		r.Patches[i].Confidence = s.confidence(p.Candidate)
		r.Patches[i].Confidence = min(r.Patches[i].Confidence, r.Patches[max(0, i-1)].Confidence)
	}
	return r
}

// timed adds the time until the returned function is called to a stage.
func (s *Search) timed(stage string) func() {
	start := time.Now()
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.result.Seconds[stage] += time.Since(start).Seconds()
	}
}
