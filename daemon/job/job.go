// Package job is the pipeline of one request: reproduce, then locate and search, or
// else validate or break, and report.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/daemon/validation"
	"github.com/repaird/repaird/fixer/plugin"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

const defaultWorkers, maxWorkers = 8, 256

// Engine runs jobs, several at once if need be, and keeps what is worth keeping between them.
type Engine struct {
	Log       hclog.Logger
	Compilers jvm.Compilers
	Neural    plugin.Pool
	// Observe, unless nil, hears of every verdict; see search.Search.
	Observe func(*critics.Change, critics.Judgement)
	// Located, unless nil, is shown the suspects as locate ranks them, before any verdict.
	Located func([]protocol.Suspect)
	// Searched, unless nil, is shown the search for all the failing tests, once its patches are written.
	Searched func(context.Context, *search.Search)
}

// Close ends the processes that the engine keeps warm.
func (e *Engine) Close() {
	e.Compilers.Close()
	e.Neural.Close()
}

type job struct {
	engine   *Engine
	request  protocol.Request
	settings Settings
	project  *protocol.Project
	sources  *project.Sources
	out      string

	compiler *compiler.Critic
	rig      *suite.Rig
	stations []*suite.Station
	baseline *suite.Baseline
	reported reported
	patches  validation.Patches
	guests   guests
	// stamps are from the start of the job, and spent is how long it has searched.
	stamps stamps
	spent  time.Duration

	// mu guards report.Warnings and the calls of progress.
	mu       sync.Mutex
	progress func(string)
	report   *protocol.Report
}

// Run does a job, and returns its report and the folder in
// which it has written that. When ctx ends it reports what it has found.
func (e *Engine) Run(ctx context.Context, request protocol.Request, progress func(line string)) (*protocol.Report, string, error) {
	switch request.Job {
	case "break":
		return e.run(ctx, request, progress, (*job).breakCode)
	case "validate":
		return e.run(ctx, request, progress, (*job).validate)
	}
	return e.run(ctx, request, progress, (*job).repair)
}

// work is a kind of job. It gets a folder that is deleted afterwards.
type work func(j *job, ctx context.Context, dir string) error

func (e *Engine) run(ctx context.Context, request protocol.Request, progress func(line string), work work) (*protocol.Report, string, error) {
	settings, err := ParseSettings(request.Job, request.Options, request.Dir)
	if err != nil {
		return nil, "", err
	}
	j := &job{
		engine: e, request: request, settings: settings, progress: progress,
		project: request.Project, sources: project.NewSources(request.Project), report: newReport(request.Job),
		out: cmp.Or(settings.Abs(settings.Text("out")), filepath.Join(request.Project.BuildDir, "repair")),
	}
	j.withholdKey()
	ctx, cancel := WithDeadline(ctx, request, settings)
	defer cancel()
	if request.Job == "validate" {
		if err := j.listPatches(); err != nil {
			return nil, "", err
		}
	}
	release, err := j.claimOutput()
	if err != nil {
		return nil, "", err
	}
	defer release()
	done := j.stage("total")
	switch err := j.run(ctx, work); {
	case errors.Is(err, suite.ErrUnsupported):
		j.conclude(protocol.Unsupported, "%v.", err)
	case err != nil && ctx.Err() != nil:
		j.conclude(protocol.OutOfTime, "%s before the tests had run.", stopped(ctx))
	case err != nil:
		return nil, "", err
	}
	done()
	return j.report, j.out, j.writeReport()
}

func (j *job) run(ctx context.Context, work work) error {
	dir, remove, err := sandbox.NewWorkDir()
	if err != nil {
		return err
	}
	defer remove()
	defer j.guests.close()
	if err := j.openGuests(ctx); err != nil {
		return err
	}
	if j.compiler, err = compiler.New(ctx, j.project, &j.engine.Compilers, j.request.Env); err != nil {
		return err
	}
	defer j.compiler.Close()
	defer j.closeStations()
	if !j.request.Built {
		if err := j.compiler.Refresh(ctx, dir); err != nil {
			return err
		}
	}
	j.stamps = j.stamp()
	return work(j, ctx, dir)
}

func (j *job) repair(ctx context.Context, dir string) error {
	if err := j.reproduce(ctx, dir); err != nil || j.report.Outcome != "" {
		return err
	}
	if j.request.Job == "locate" {
		return j.rankSuspects(ctx)
	}
	for {
		err := j.fix(ctx)
		flaky, again := errors.AsType[*tests.FlakyError](err)
		if !again {
			return err
		}
		for _, test := range flaky.Tests {
			test.MarkFlaky()
		}
		if err := j.describeBaseline(ctx); err != nil || j.report.Outcome != "" {
			return err
		}
	}
}

func (j *job) workers() int { return j.settings.Workers() }

// Workers returns how many test JVMs run side by side.
func (s Settings) Workers() int {
	return min(cmp.Or(s.Number("workers"), min(runtime.GOMAXPROCS(0), defaultWorkers)), maxWorkers)
}

// openStations copies the project once for each worker.
func (j *job) openStations() error {
	stations := make([]*suite.Station, j.workers())
	var group errgroup.Group
	for i := range stations {
		group.Go(func() (err error) {
			stations[i], err = j.rig.NewStation(strconv.Itoa(i))
			return err
		})
	}
	err := group.Wait()
	j.stations = slices.DeleteFunc(stations, func(s *suite.Station) bool { return s.Sandbox == nil })
	return err
}

func (j *job) closeStations() {
	var group sync.WaitGroup
	for _, station := range j.stations {
		group.Go(station.Close)
	}
	group.Wait()
}

// stage records the time until the returned function is called.
func (j *job) stage(name string) func() {
	start := time.Now()
	return func() {
		j.report.Stats.Seconds[name] = time.Since(start).Seconds()
		j.engine.Log.Debug("stage done", "stage", name, "took", time.Since(start))
	}
}

func (j *job) say(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.progress(fmt.Sprintf(format, args...))
}

const maxWarnings = 50

// warn says a thing once, and keeps it for the report.
func (j *job) warn(text string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.report.Warnings) < maxWarnings && !slices.Contains(j.report.Warnings, text) {
		j.report.Warnings = append(j.report.Warnings, text)
		j.progress("warning: " + text)
	}
}

func (j *job) conclude(outcome protocol.Outcome, format string, args ...any) {
	j.report.Outcome, j.report.Message = outcome, fmt.Sprintf(format, args...)
}

// stopped says why a context has ended.
func stopped(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "The deadline came"
	}
	return "The job was interrupted"
}

var count = plain.Count
