// Package loop is MUFIN's back-translation: the fixer's outputs train the
// breaker and the breaker's train the fixer, each filtered by a critic. Both
// are tasks of one model.
//
// Each step leaves a file in the work folder, and is skipped if that is there.
package loop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/google/renameio/v2"
	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/training"
)

// The paper's K: outputs for each buggy program, and for each correct statement.
const (
	fixesPerBug      = 10
	bugsPerStatement = 1
)

// Options describe a loop. The embedded ones apply to each of its trainings.
type Options struct {
	training.Options
	// Projects are green builds. Buggy are red builds or corpora.
	Projects, Buggy []string
	Rounds          int
	Critic          string
	// Count is the number of bugs to make in each project and round.
	Count int
}

type loop struct {
	Options
	work   string
	engine *job.Engine
	greens []*build
	buggy  []*build
	report report
}

// Run writes the last model to Out, with the report that it returns.
func Run(ctx context.Context, o Options) (string, error) {
	if err := o.Check(); err != nil {
		return "", err
	}
	if training.Torchrun().Size > 1 {
		return "", errors.New("the loop runs in one process; under torchrun, make the bugs with `repair campaign` and train on its corpus")
	}
	if o.Rounds < 0 || o.Count < 1 {
		return "", errors.New("rounds must be at least 0, and count at least 1")
	}
	if _, err := job.ParseSettings("break", map[string]string{"critic": o.Critic}, ""); err != nil {
		return "", err
	}
	out, err := filepath.Abs(o.Out)
	if err != nil {
		return "", err
	}
	l := &loop{Options: o, work: out + ".loop", engine: &job.Engine{Log: hclog.NewNullLogger()}}
	defer l.engine.Close()
	lock, err := training.Claim(l.work)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := l.checkSettings(); err != nil {
		return "", err
	}
	for _, dir := range o.Projects {
		l.greens = append(l.greens, &build{dir: dir})
	}
	for _, given := range o.Buggy {
		dirs, err := corpus.Folders(given)
		if err != nil {
			return "", err
		}
		for _, dir := range dirs {
			l.buggy = append(l.buggy, &build{dir: dir})
		}
	}
	if err := l.run(ctx); err != nil {
		return "", err
	}
	return l.report.String(), l.publish(out)
}

// checkSettings lets a run go on with more rounds, but not with other samples.
func (l *loop) checkSettings() error {
	path := filepath.Join(l.work, "settings")
	settings := fmt.Sprintln(l.Projects, l.Buggy, l.Critic, l.Count, l.Seed, l.Pairs, l.Code, l.Valid, l.Size, l.From)
	if old, err := os.ReadFile(path); err == nil && string(old) != settings {
		return fmt.Errorf("%s holds an unfinished loop with other settings; repeat those to resume it, delete it, or choose another --out", l.work)
	}
	return renameio.WriteFile(path, []byte(settings), 0o644)
}

func (l *loop) run(ctx context.Context) error {
	for round := range l.Rounds + 1 {
		l.report.Rounds = append(l.report.Rounds, roundReport{})
		if round > 0 {
			if err := l.collectFixes(ctx, round); err != nil {
				return err
			}
			if err := l.train(ctx, l.path(round, "breaker")); err != nil {
				return err
			}
		}
		if err := l.collectBugs(ctx, round); err != nil {
			return err
		}
		if err := l.train(ctx, l.path(round, "fixer")); err != nil {
			return err
		}
		fmt.Fprint(l.Log, l.report.String())
	}
	return nil
}

func (l *loop) path(round int, name ...any) string {
	return filepath.Join(l.work, "round-"+strconv.Itoa(round), fmt.Sprint(name...))
}

// train goes on from the latest model, on all the samples so far.
func (l *loop) train(ctx context.Context, out string) error {
	loss, err := once(out+".json", func() (float64, error) {
		o := l.Options.Options
		o.Out, o.KeepWork = out, false
		card, err := training.Train(ctx, o)
		if err != nil {
			return 0, err
		}
		return card.Progress.Loss, nil
	})
	l.From, l.report.last().Loss = out, loss
	return err
}

// once returns the result that is stored at path, or else stores that of the step.
func once[T any](path string, step func() (T, error)) (result T, err error) {
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &result) == nil {
		return result, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return result, err
	}
	if result, err = step(); err != nil {
		return result, err
	}
	data, _ := json.Marshal(result) // Results are numbers and text.
	return result, renameio.WriteFile(path, data, 0o644)
}

func (l *loop) publish(out string) error {
	folder, err := model.ReadFolder(l.From)
	if err != nil {
		return err
	}
	card, err := os.ReadFile(filepath.Join(l.From, "README.md"))
	if err == nil {
		err = folder.Write(out)
	}
	if err == nil {
		card = fmt.Appendf(card, "\n## The loop\n\nThe above describes its last training. Its critic was %s.\n\n%s", l.Critic, &l.report)
		err = renameio.WriteFile(filepath.Join(out, "README.md"), card, 0o644)
	}
	if err != nil || l.KeepWork {
		return err
	}
	return os.RemoveAll(l.work)
}
