package training

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/internal/onnx"
)

// Bundled stands for the bundled model in Options.From.
const Bundled = "bundled"

// Options describe a run.
type Options struct {
	// Pairs are the files or corpora to learn from. Extra files are mixed in among the
	// samples derived from them. Without Valid, a twentieth of Pairs is held out.
	Pairs, Extra, Valid []string
	// Code are folders or jars of Java sources to corrupt, besides the pairs' own code.
	Code []string
	// Restores teach only the fixer, and Breaks only the breaker. Held validate
	// both. They are the loop's samples.
	Restores, Breaks, Held []string
	// From is a model folder to go on from, Bundled, or "" to start afresh. The
	// result is never worse than it on the validation pairs.
	From string
	// Out is the model folder to write.
	Out string
	// Size is a key of Sizes.
	Size string
	// Noise is the number of mechanical corruptions learned for each real sample.
	Noise int
	Seed  uint64
	// The schedule ends after Epochs passes over Pairs or, if that comes first
	// and Budget is not 0, after that much time in the trainer, over all resumptions.
	Epochs int
	Budget time.Duration
	// Patience is the number of validations in a row that may fail to improve.
	Patience int
	// Device is "auto", "cpu" or "cuda". Threads is 0 for one on each core.
	Device  string
	Threads int
	// Python is an interpreter with the trainer's requirements, or "" to set one up.
	Python string
	// Runtime is the ONNX Runtime library that scores the result, or "" for the installed one.
	Runtime string
	// Credits is text for the model's card about where the data comes from.
	Credits string
	// KeepWork keeps the checkpoint after success.
	KeepWork bool
	Log      io.Writer
}

// Train writes a model folder. Its work is kept beside that folder until it
// succeeds, so that the same call resumes a run that was cut short. Under torchrun,
// only one process gets a card.
func Train(ctx context.Context, o Options) (*Card, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	c, err := readDataset(&o)
	if err != nil {
		return nil, err
	}
	if Torchrun().Rank > 0 {
		return nil, assist(ctx, &o, c)
	}
	out, err := filepath.Abs(o.Out)
	if err != nil {
		return nil, err
	}
	work := out + ".work"
	lock, err := Claim(work)
	if err != nil {
		return nil, err
	}
	defer lock.Close()

	fmt.Fprintf(o.Log, "Preparing %d pairs in %s\n", len(c.train)+len(c.made)+len(c.restores)+len(c.breaks), work)
	f, valid, err := prepare(&o, c, work)
	if err != nil {
		return nil, err
	}
	t, err := learn(ctx, &o, f, work)
	if err == nil {
		err = t.run(ctx, f, "export")
	}
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(o.Log, "Scoring the model on the validation pairs")
	card, err := finish(ctx, &o, f, c, valid, work, out)
	if err != nil || o.KeepWork {
		return card, err
	}
	return card, os.RemoveAll(work)
}

// Check finds at once what would otherwise fail after hours.
func (o *Options) Check() error {
	if _, ok := Sizes[o.Size]; !ok {
		return fmt.Errorf("there is no size %q; choose one of %v", o.Size, slices.Sorted(maps.Keys(Sizes)))
	}
	if !slices.Contains([]string{"auto", "cpu", "cuda"}, o.Device) {
		return fmt.Errorf("there is no device %q; choose auto, cpu or cuda", o.Device)
	}
	if min(o.Epochs, o.Patience) < 1 || min(o.Noise, o.Threads) < 0 || o.Budget < 0 {
		return errors.New("epochs and patience must be at least 1, and noise, threads and budget at least 0")
	}
	if !isEmptyOrHolds(o.Out, model.ManifestFile) {
		return fmt.Errorf("%s exists and is not a model folder; choose another --out", o.Out)
	}
	if _, err := o.start(); err != nil {
		return err
	}
	return onnx.Load(o.Runtime, "cpu")
}

// start returns the model to go on from, or nil, and sets Size to that model's.
func (o *Options) start() (*model.Folder, error) {
	if o.From == "" {
		return nil, nil
	}
	dir := o.From
	if dir == Bundled {
		dir = ""
	}
	folder, err := model.ReadFolder(dir)
	if err != nil {
		return nil, err
	}
	for name, size := range Sizes {
		if size.cache() == folder.Cache {
			o.Size = name
			return folder, nil
		}
	}
	return nil, fmt.Errorf("%s has none of the sizes that this repair trains; name another model with --from", o.From)
}

// Claim makes the work folder this run's alone. The lock file also marks the
// folder as one that may be deleted.
func Claim(work string) (*flock.Flock, error) {
	const name = "train.lock"
	if !isEmptyOrHolds(work, name) {
		return nil, fmt.Errorf("%s exists and is not a work folder of `repair train`; choose another --out", work)
	}
	if err := os.MkdirAll(work, 0o755); err != nil {
		return nil, fmt.Errorf("make the work folder: %w; choose another --out", err)
	}
	lock := flock.New(filepath.Join(work, name))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another run is using %s; wait for it, or choose another --out", work)
	}
	return lock, err
}

func isEmptyOrHolds(dir, name string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return len(entries) == 0 || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
}

func learn(ctx context.Context, o *Options, f *feed, work string) (*trainer, error) {
	t, err := newTrainer(ctx, o.Python, work, o.Log)
	if err != nil {
		return nil, err
	}
	return t, t.run(ctx, f, "train", fmt.Sprint("--samples=", f.total()), fmt.Sprint("--seconds=", o.Budget.Seconds()),
		fmt.Sprint("--patience=", o.Patience), "--device="+o.Device, fmt.Sprint("--threads=", o.Threads), fmt.Sprint("--processes=", f.team.Size))
}
