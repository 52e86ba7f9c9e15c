package race

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/repaird/repaird/daemon/bench"
	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// searchBudget is how long a search is given to judge candidates.
const searchBudget = "10s"

// candidates has the bench search the seed's first bug. Maven is timed once, on a sample from the first search.
func (t *track) candidates(ctx context.Context) ([]protocol.RaceRow, error) {
	bug, err := t.plant(ctx, 0)
	if err != nil {
		return nil, err
	}
	bugs, err := t.prepareForBench()
	if err != nil {
		return nil, err
	}
	mvn, sample := enter("mvn test on each", t.mavenVersion, nil), t.settings.Text("sample")
	ours := enter("repaird's search", protocol.Version, func(ctx context.Context) (protocol.Lap, error) {
		result, err := t.bench(ctx, bugs, sample)
		if sample = ""; err != nil {
			return protocol.Lap{}, err
		}
		if s := result.Speed; s != nil {
			detail := fmt.Sprintf("the median of %s; it passed %d that repaird rejected", plain.Count(s.Sampled, "candidate"), s.WronglyRejected)
			mvn.Laps = []protocol.Lap{{Seconds: s.MavenSeconds, Count: 1, Detail: detail}}
		}
		judged := bench.Judged(result.Stats)
		if judged == 0 {
			return protocol.Lap{}, fmt.Errorf("judged no candidate, and ended as %s", result.Outcome)
		}
		return protocol.Lap{Seconds: result.Stats.Seconds["search"], Count: judged, Detail: plain.Count(judged, "candidate")}, nil
	})
	if t.heat(ctx, ours); mvn.Laps == nil {
		t.retire(mvn, errors.New("was not run, for want of candidates"))
	}
	return []protocol.RaceRow{row("candidates", protocol.PerSecond, bug, ours, mvn)}, nil
}

// prepareForBench returns a folder of prepared bugs, of which the copy is the only one.
func (t *track) prepareForBench() (string, error) {
	fix, err := patch.Diff(t.planted.File, t.planted.broken, t.planted.green)
	if err != nil {
		return "", err
	}
	bugs, err := t.emptyFolder("prepared")
	if err != nil {
		return "", err
	}
	// The bench would take a project.json for the build's model.
	return bugs, errors.Join(os.Symlink(t.root, filepath.Join(bugs, "bug")),
		t.box.Write(filepath.Join(t.root, "reference.patch"), []byte(fix)), t.box.Remove(filepath.Join(t.root, "project.json")))
}

func (t *track) bench(ctx context.Context, bugs, sample string) (result protocol.BenchResult, err error) {
	b := &bench.Bench{Request: t.request, Done: func(r protocol.BenchResult) { result = r }}
	options := t.options("bench")
	// Maven judges one candidate at a time, and so must we.
	options["workers"], options["exhaustive"], options["budget"], options["against-maven"] = "1", "true", searchBudget, sample
	b.Request.Options = options
	var errs [2]error
	b.Out, errs[0] = t.emptyFolder("out")
	b.Settings, errs[1] = job.ParseSettings("bench", options, t.root)
	if err := cmp.Or(errs[:]...); err != nil {
		return result, err
	}
	if _, err = b.Run(ctx, bugs); err == nil && result.Error != "" {
		err = errors.New(result.Error)
	}
	return result, err
}
