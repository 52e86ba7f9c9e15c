// Package validation gives each of someone else's patches a verdict, by the
// quickest of the critics that can be trusted with it.
package validation

import (
	"context"
	"crypto/sha256"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/critics/build"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Mode says how far a warm JVM is believed.
type Mode int

const (
	// Confirmed takes its rejections, and has a fresh JVM decide on the rest.
	Confirmed Mode = iota
	// Unconfirmed also takes its word that a patch passes.
	Unconfirmed
	// Fresh does not ask it, and is for measuring the others.
	Fresh
)

// Run is one pass over the patches. Its exported fields are set before Judge.
type Run struct {
	Patches  Patches
	Mode     Mode
	Project  *protocol.Project
	Sources  *project.Sources
	Compiler *compiler.Critic
	Builder  *build.Critic
	// BuildOnly, unless empty, says why only the real build can judge. The rest is then not used.
	BuildOnly string
	Confirmer *confirm.Critic
	Stations  []*suite.Station
	// Progress hears now and then how many patches have a verdict.
	Progress func(judged int)

	tree  *patch.Tree
	tests *tests.Critic
	plans *planner
	// waits counts the patches that have used up the last budget of steps.
	waits atomic.Int32
	// Each entry of these is written by one goroutine at a time.
	verdicts []protocol.PatchVerdict
	stages   []stage

	mu sync.Mutex
	// firsts maps the digest of each change to the first patch with it, and twins the later patches to that one.
	firsts  map[[sha256.Size]byte]int
	twins   map[int]int
	judged  int
	said    time.Time
	seconds map[string]float64
}

// stage is what a patch waits for. All patches pass one before any enters the
// next, so that a budget buys the most verdicts. In between, only their files hold them.
type stage uint8

const (
	together stage = iota
	alone
	fresh
	built
	done
)

// batchSize bounds the patches that a station holds in memory.
const batchSize = 2500

// Judge returns a verdict for each patch, and the seconds spent by kind of work.
// When ctx ends, which is no error, the rest have none.
func (r *Run) Judge(ctx context.Context) ([]protocol.PatchVerdict, map[string]float64, error) {
	r.tree, r.verdicts, r.stages = patch.NewTree(r.Project.Root), Unjudged(r.Patches), make([]stage, len(r.Patches.Names))
	r.firsts, r.twins, r.seconds, r.judged, r.said = map[[sha256.Size]byte]int{}, map[int]int{}, map[string]float64{}, 0, time.Now()
	stations := []*suite.Station{nil}
	if r.BuildOnly == "" {
		stations, r.tests = r.Stations, tests.New(r.Confirmer.Baseline)
		r.plans = newPlanner(r.Confirmer.Rig, r.Confirmer.Baseline, r.tests)
	}
	err := r.each(ctx, together, stations, min(batchSize, len(r.stages)/len(stations)+1), r.judgeTogether)
	for s, judge := range []func(context.Context, *suite.Station, *candidate) error{alone: r.judgeAlone, fresh: r.judgeFresh, built: r.judgeBuilt} {
		if s == int(built) {
			stations = stations[:1] // A build may use every core, and a fixed port.
		}
		if err == nil && judge != nil {
			err = r.each(ctx, stage(s), stations, 1, r.singly(judge))
		}
	}
	if ctx.Err() != nil {
		err = nil
	}
	r.finish()
	return r.verdicts, maps.Clone(r.seconds), err
}

// Unjudged returns the verdicts that patches have before any is read.
func Unjudged(patches Patches) []protocol.PatchVerdict {
	verdicts := make([]protocol.PatchVerdict, len(patches.Names))
	for i, name := range patches.Names {
		verdicts[i] = protocol.PatchVerdict{Patch: name, Verdict: protocol.NotJudged, Detail: "the job ended before its turn"}
	}
	return verdicts
}

// each shares out the patches that wait for a stage, so many at a time.
func (r *Run) each(ctx context.Context, s stage, stations []*suite.Station, size int, judge func(context.Context, *suite.Station, []int) error) error {
	var waiting []int
	for i := range r.stages {
		if r.stages[i] == s {
			waiting = append(waiting, i)
		}
	}
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for _, station := range stations {
		group.Go(func() (err error) {
			for err == nil && ctx.Err() == nil {
				start := int(next.Add(int64(size))) - size
				if start >= len(waiting) {
					break
				}
				err = judge(ctx, station, waiting[start:min(start+size, len(waiting))])
			}
			return err
		})
	}
	return group.Wait()
}

func (r *Run) singly(judge func(context.Context, *suite.Station, *candidate) error) func(context.Context, *suite.Station, []int) error {
	return func(ctx context.Context, station *suite.Station, indexes []int) error {
		if c := r.read(indexes[0]); c != nil {
			return judge(ctx, station, c)
		}
		return nil
	}
}

// timed adds the time until the returned function is called to a kind of work.
func (r *Run) timed(work string) func() {
	start := time.Now()
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.seconds[work] += time.Since(start).Seconds()
	}
}
