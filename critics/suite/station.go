package suite

import (
	"cmp"
	"context"
	"time"

	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

// A tester is replaced once tests have left this much behind in it.
const (
	maxThreads = 200
	maxLoaders = 2000
	// maxWarm bounds a station's JVMs, of which a reactor needs one for each module.
	maxWarm = 3
)

// startUp is added to the first wait for a tester, which loads the framework.
const startUp = 20 * time.Second

// Station is a copy of the project with its warm testers, for one goroutine at a time.
type Station struct {
	Sandbox *sandbox.Sandbox

	rig  *Rig
	warm map[*Execution]*warmTester
}

type warmTester struct {
	*jvm.Tester
	loaded   *protocol.Load
	lastUsed time.Time
	// stale is set when files were put back under it. Its classes may
	// remember those files, so they are initialized anew.
	stale bool
}

// Patience says how long to wait for a tester; see jvm.Tester.Run.
type Patience = func(*protocol.TestResult) time.Duration

// Runner runs tests in some JVM.
type Runner func(context.Context, *Execution, protocol.Run, Patience) (*protocol.RunResult, error)

// Warm returns a runner on the station's warm testers, which run the given
// load. It tells loads apart by their address. What a run writes is undone.
// A unit with no budget gets HangSteps.
func (s *Station) Warm(load *protocol.Load) Runner {
	return func(ctx context.Context, e *Execution, run protocol.Run, patience Patience) (*protocol.RunResult, error) {
		for i := range run.Units {
			run.Units[i].Steps = cmp.Or(run.Units[i].Steps, HangSteps)
		}
		if s.rig.forking {
			return s.fork(ctx, e, load, run, patience)
		}
		t, err := s.tester(e)
		if err != nil {
			return nil, err
		}
		result, err := t.run(ctx, load, run, patience)
		s.rig.note(result)
		if err != nil || result.Threads > maxThreads || result.Loaders > maxLoaders {
			s.Recycle(e)
		}
		if err := s.Reset(); err != nil {
			return nil, err
		}
		return result, err
	}
}

func (t *warmTester) run(ctx context.Context, load *protocol.Load, run protocol.Run, patience Patience) (*protocol.RunResult, error) {
	var extra time.Duration
	if t.loaded == nil {
		extra = startUp
	}
	change := load
	if t.loaded == load {
		change = nil
	}
	run.Fresh, t.stale, t.loaded, t.lastUsed = t.stale, false, load, time.Now()
	return t.Run(ctx, change, run, func(event *protocol.TestResult) time.Duration {
		if event != nil {
			extra = 0
		}
		return patience(event) + extra
	})
}

// Reset undoes what was written to the station's copy.
func (s *Station) Reset() error {
	differed, err := s.Sandbox.Reset()
	if differed {
		s.Renew()
	}
	return err
}

// Renew has the next run initialize the project's classes anew.
func (s *Station) Renew() {
	for _, t := range s.warm {
		t.stale = true
	}
}

func (s *Station) tester(e *Execution) (*warmTester, error) {
	if t := s.warm[e]; t != nil {
		return t, nil
	}
	if len(s.warm) >= maxWarm {
		s.Recycle(s.leastRecent())
	}
	t, err := s.start(e, Warm)
	if err != nil {
		return nil, err
	}
	s.warm[e] = &warmTester{Tester: t}
	return s.warm[e], nil
}

func (s *Station) leastRecent() (oldest *Execution) {
	for e, t := range s.warm {
		if oldest == nil || t.lastUsed.Before(s.warm[oldest].lastUsed) {
			oldest = e
		}
	}
	return oldest
}

func (s *Station) start(e *Execution, mode Mode) (*jvm.Tester, error) {
	spec, err := s.rig.spec(e, s.Sandbox, mode)
	if err != nil {
		return nil, err
	}
	return jvm.StartTester(spec)
}

// Recycle ends an execution's warm tester. The next run starts another.
func (s *Station) Recycle(e *Execution) {
	if t := s.warm[e]; t != nil {
		t.Close()
		delete(s.warm, e)
	}
}

// RecycleAll ends all the warm testers.
func (s *Station) RecycleAll() {
	for e := range s.warm {
		s.Recycle(e)
	}
}

// Fresh returns a runner on new JVMs, as many for each execution as the build starts,
// which run the classes in the station's copy. finish ends the last one and resets the copy.
func (s *Station) Fresh(mode Mode) (runner Runner, finish func() error) {
	if s.rig.Serial != "" {
		s.RecycleAll() // They may still hold a port.
	}
	var tester *jvm.Tester
	var current *Execution
	var runs int
	stop := func() {
		if current != nil {
			tester.Close()
			current = nil
		}
	}
	finish = func() error {
		stop()
		return s.Reset()
	}
	return func(ctx context.Context, e *Execution, run protocol.Run, patience Patience) (_ *protocol.RunResult, err error) {
		if e != current || e.ForkEvery > 0 && runs >= e.ForkEvery {
			stop()
			if tester, err = s.start(e, mode); err != nil {
				return nil, err
			}
			current, runs = e, 0
		}
		runs++
		result, err := tester.Run(ctx, nil, run, patience)
		if err != nil {
			stop()
		}
		return result, err
	}, finish
}

// Close ends the testers and deletes the copy.
func (s *Station) Close() {
	s.RecycleAll()
	s.Sandbox.Close()
}
