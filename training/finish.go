package training

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/repaird/repaird/daemon/report"
	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/training/eval"
	"github.com/repaird/repaird/training/pairs"
)

// tolerance is how far, in nats, Go's score of a script may be from PyTorch's.
const tolerance = 0.01

// maxScored is the most pairs that are scored for the card.
const maxScored = 500

// finish checks and scores the exported graphs, and only then writes out.
func finish(ctx context.Context, o *Options, f *feed, c dataset, valid []sample, work, out string) (*Card, error) {
	size := Sizes[o.Size]
	folder := &model.Folder{Idioms: f.vocabulary.Idioms(), Context: f.vocabulary.Context, Cache: size.cache()}
	card := &Card{Size: size, Seed: o.Seed, Noise: o.Noise, Credits: o.Credits, Resumed: o.From != "", Data: c.files}
	card.Samples.Real, card.Samples.Extra, card.Samples.Valid = len(f.real.samples), len(f.extra.samples), len(valid)
	var want []float64
	var errs [2]error
	folder.Encoder, errs[0] = os.ReadFile(filepath.Join(work, model.EncoderFile))
	folder.Decoder, errs[1] = os.ReadFile(filepath.Join(work, model.DecoderFile))
	err := errors.Join(errs[0], errs[1], readJSON(filepath.Join(work, "scores.json"), &want),
		readJSON(filepath.Join(work, "progress.json"), &card.Progress), folder.Write(filepath.Join(work, "model")))
	if err != nil {
		return nil, err
	}
	// A GPU rounds products differently, which the check would take for a fault.
	m, err := model.Open(model.Config{Folder: filepath.Join(work, "model"), Device: "cpu", Runtime: o.Runtime})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if card.Disagreement, err = disagreement(ctx, m, valid, want); err != nil {
		return nil, err
	}
	if !(card.Disagreement <= tolerance) {
		return nil, fmt.Errorf("the exported model's scores differ from PyTorch's by %.3g; train with the versions in %s",
			card.Disagreement, filepath.Join(work, "trainer", "requirements.txt"))
	}
	if len(c.valid) > 0 {
		if card.Scores, err = eval.Run(ctx, m, pairs.Spread(c.valid, maxScored), []int{1, 10, 50}); err != nil {
			return nil, err
		}
	}
	if err := folder.Write(out); err != nil {
		return nil, err
	}
	return card, errors.Join(renameio.WriteFile(filepath.Join(out, "README.md"), []byte(card.String()), 0o644), writeCurves(card, out))
}

func writeCurves(card *Card, out string) error {
	p := card.Progress
	t := report.Training{Steps: p.Steps, Parameters: p.Parameters, Seconds: p.Seconds, Device: p.Device}
	for _, point := range p.Curve {
		t.Curve = append(t.Curve, report.Point(point))
	}
	page, err := t.HTML()
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(out, report.Page), page, 0o644)
}

// disagreement scores the first validation records step by step through ONNX
// Runtime, and returns the largest difference from PyTorch's scores.
func disagreement(ctx context.Context, m *model.Model, valid []sample, want []float64) (largest float64, err error) {
	for i, s := range valid[:len(want)] {
		in, script := s.encode(m.Vocabulary)
		got, err := m.Score(ctx, in, []abstract.Script{script})
		if err != nil {
			return 0, err
		}
		largest = max(largest, math.Abs(got[0]-want[i]))
	}
	return largest, nil
}
