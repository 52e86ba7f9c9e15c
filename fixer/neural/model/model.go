package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/onnx"
)

// Config says which model to run, and where.
type Config struct {
	// Folder is "" for the bundled model.
	Folder string
	// Device is "auto", "cpu" or "cuda"; "" is "auto".
	Device string
	// Runtime is an ONNX Runtime library, or "" for the installed one.
	Runtime string
}

// Model is a loaded model. Goroutines may share it.
type Model struct {
	Vocabulary *abstract.Vocabulary
	// Device is where it runs.
	Device onnx.Device

	cache            Cache
	encoder, decoder *ort.DynamicAdvancedSession
}

var memoryNames = []string{"places", "symbol_states", "keys", "values", "padding"}

// Open loads a model and proves, by running it once, that its device works.
func Open(c Config) (*Model, error) {
	folder, err := ReadFolder(c.Folder)
	if err != nil {
		return nil, err
	}
	if err := onnx.Load(c.Runtime, c.Device); err != nil {
		return nil, err
	}
	m := &Model{Vocabulary: folder.Vocabulary(), cache: folder.Cache}
	m.Device, err = onnx.Choose(c.Device, func(cuda bool) error { return m.start(folder, cuda) })
	if err != nil {
		return nil, fmt.Errorf("run model %s: %w", cmp.Or(c.Folder, "(bundled)"), err)
	}
	return m, nil
}

func (m *Model) start(f *Folder, cuda bool) (err error) {
	m.encoder, err = onnx.NewSession(f.Encoder, []string{"tokens", "symbols"}, memoryNames, cuda)
	if err == nil {
		inputs := slices.Concat([]string{"steps", "hints", "parents", "past"}, memoryNames)
		m.decoder, err = onnx.NewSession(f.Decoder, inputs, []string{"outputs", "present"}, cuda)
	}
	if err == nil {
		in := m.Vocabulary.Encode(abstract.Fix, abstract.Window{Span: lex.Scan("return a;")})
		_, err = m.Search(context.Background(), []*abstract.Input{in}, 1, false)
	}
	if err != nil {
		return errors.Join(err, m.Close())
	}
	return nil
}

// Close frees the model, which must not be in use.
func (m *Model) Close() (err error) {
	for _, session := range []*ort.DynamicAdvancedSession{m.encoder, m.decoder} {
		if session != nil {
			err = errors.Join(err, session.Destroy())
		}
	}
	m.encoder, m.decoder = nil, nil
	return err
}
