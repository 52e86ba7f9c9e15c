// Package race times repaird and other tools side by side, in a copy of a green Maven project.
package race

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/daemon/bench"
	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/protocol"
)

type race struct {
	name string
	run  func(*track, context.Context) ([]protocol.RaceRow, error)
}

// races are in the order in which they run. Only the first needs the copy green.
var races = []race{{"mutants", (*track).mutants}, {"locate", (*track).locate}, {"fix", (*track).fix}, {"candidates", (*track).candidates}}

// Run runs the races that the settings choose on the build that dir belongs to. After
// an error, the report has the rows of those that were finished, or is nil.
func Run(ctx context.Context, request protocol.Request, settings job.Settings, dir string, say func(string)) (*protocol.RaceReport, error) {
	chosen := settings.List("races")
	unknown := func(name string) bool {
		return !slices.ContainsFunc(races, func(r race) bool { return r.name == name })
	}
	if len(chosen) == 0 || slices.ContainsFunc(chosen, unknown) {
		return nil, fmt.Errorf("the option races is %q, but must be some of mutants, locate, fix, candidates", settings.Text("races"))
	}
	t := &track{request: request, settings: settings, say: say}
	defer t.close()
	if err := t.open(ctx, dir); err != nil {
		return nil, interrupted(ctx, err)
	}
	report := &protocol.RaceReport{
		SchemaVersion: protocol.RaceVersion, Module: t.module.Name, Machine: describeMachine(t.jdk),
		Workers: settings.Workers(), Repeats: settings.Number("repeats"), Seed: settings.Number("seed"), Rows: []protocol.RaceRow{},
	}
	for _, r := range races {
		if slices.Contains(chosen, r.name) {
			rows, err := r.run(t, ctx)
			if err = interrupted(ctx, err); err != nil {
				return report, err
			}
			report.Rows = append(report.Rows, rows...)
		}
	}
	return report, nil
}

func interrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

// lapFunc times one run, and fails unless the work was really done.
type lapFunc func(context.Context) (protocol.Lap, error)

// entrant is a side of a race.
type entrant struct {
	protocol.Entrant
	lap lapFunc
}

func enter(name, version string, lap lapFunc) *entrant {
	return &entrant{protocol.Entrant{Name: name, Version: version}, lap}
}

// retire takes an entrant out of the race, with the laps that it has run.
func (t *track) retire(e *entrant, err error) {
	e.Laps, e.Problem = nil, suite.Secrets(t.model, t.request.Env).Scrub(strings.TrimSpace(err.Error()))
}

// fetch has get resolve an entrant's artifacts into a folder, and retires it if that fails.
func (t *track) fetch(e *entrant, get func(folder string) error) {
	t.say("Resolving " + e.Name)
	folder, err := t.emptyFolder(e.Name)
	if err == nil {
		err = get(folder)
	}
	if err != nil {
		t.retire(e, fmt.Errorf("cannot be had: %w", err))
	}
}

// heat times the entrants in turns, so that a change in the machine's load falls on all.
func (t *track) heat(ctx context.Context, entrants ...*entrant) {
	repeats := t.settings.Number("repeats")
	for i := range repeats {
		for _, e := range entrants {
			if e.Problem != "" || ctx.Err() != nil {
				continue
			}
			t.say(fmt.Sprintf("Timing %s, %d of %d", e.Name, i+1, repeats))
			if lap, err := e.lap(ctx); err != nil {
				t.retire(e, err)
			} else {
				e.Laps = append(e.Laps, lap)
			}
		}
	}
}

// clock times a command, and stops it if it takes too long.
func (t *track) clock(ctx context.Context, command func(context.Context) error) (protocol.Lap, error) {
	ctx, cancel := context.WithTimeout(ctx, t.settings.Duration("peer-timeout"))
	defer cancel()
	start := time.Now()
	err := command(ctx)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("%w of %s; raise the option peer-timeout", errTooSlow, t.settings.Text("peer-timeout"))
	}
	return protocol.Lap{Seconds: time.Since(start).Seconds()}, err
}

var errTooSlow = errors.New("was stopped at the limit")

func row(name, unit string, bug *protocol.RaceBug, ours, peer *entrant) protocol.RaceRow {
	r := protocol.RaceRow{Race: name, Unit: unit, Bug: bug, Ours: ours.result(unit), Peer: peer.result(unit)}
	if r.Ours.Median > 0 && r.Peer.Median > 0 {
		if r.SpeedUp = r.Peer.Median / r.Ours.Median; unit == protocol.PerSecond {
			r.SpeedUp = 1 / r.SpeedUp
		}
	}
	return r
}

func (e *entrant) result(unit string) protocol.Entrant {
	values := make([]float64, len(e.Laps))
	for i, lap := range e.Laps {
		if values[i] = lap.Seconds; unit == protocol.PerSecond {
			values[i] = float64(lap.Count) / lap.Seconds
		}
	}
	result := e.Entrant
	result.Median = bench.Median(values)
	return result
}
