// Package pretrained is the neural fixer with somebody else's language model: a
// decoder that fills holes in the suspect code, and scores other fixers' changes.
package pretrained

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/fixer/pretrained/decoder"
	"github.com/repaird/repaird/fixer/pretrained/tokenizer"
	"github.com/repaird/repaird/internal/onnx"
)

// Fixer proposes and scores candidates with a model in this process.
type Fixer struct {
	name      string
	decoder   *decoder.Decoder
	tokenizer *tokenizer.Tokenizer

	mutex   sync.Mutex
	answers map[[sha256.Size]byte]map[string]float64
}

// Open loads the model in a folder that Holds one, as the fixer of that name.
func Open(name string, c model.Config) (*Fixer, error) {
	f := &Fixer{name: name, answers: map[[sha256.Size]byte]map[string]float64{}}
	if err := f.load(c); err != nil {
		return nil, fmt.Errorf("the model in %s: %w", c.Folder, err)
	}
	return f, nil
}

func (f *Fixer) load(c model.Config) error {
	config, err := readConfig(c.Folder)
	if err != nil {
		return err
	}
	files, err := needed(filesIn(c.Folder), c.Folder)
	if err != nil {
		return err
	}
	if f.tokenizer, err = readTokenizer(c.Folder); err != nil {
		return fmt.Errorf("its %s cannot be used: %w; choose a model with a sound BPE tokenizer", tokenizer.File, err)
	}
	if err := onnx.Load(c.Runtime, c.Device); err != nil {
		return err
	}
	f.decoder, err = decoder.Open(filepath.Join(c.Folder, files[len(files)-1]), config, c.Device)
	switch {
	case errors.Is(err, decoder.ErrLayout):
		return fmt.Errorf("%w; %s", err, exportAdvice("ID"))
	case err != nil:
		return err
	case f.decoder.Vocabulary() < len(f.tokenizer.Texts):
		f.Close()
		return fmt.Errorf("its tokenizer has %d tokens and its graph only %d, so they are of different models; %s",
			len(f.tokenizer.Texts), f.decoder.Vocabulary(), exportAdvice("ID"))
	}
	return nil
}

func readTokenizer(folder string) (*tokenizer.Tokenizer, error) {
	file, err := os.ReadFile(filepath.Join(folder, tokenizer.File))
	if err != nil {
		return nil, err
	}
	config, _ := os.ReadFile(filepath.Join(folder, tokenizer.ConfigFile)) // It may be missing.
	return tokenizer.Load(file, config)
}

// Close frees the model. No call may be running.
func (f *Fixer) Close() { f.decoder.Close() }

// Name implements fixer.Fixer.
func (f *Fixer) Name() string { return f.name }

// Status says where the model runs, and how it is asked.
func (f *Fixer) Status() string {
	manner := "continues from the code above"
	if f.fillsMiddle() {
		manner = "fills in the middle"
	}
	return fmt.Sprintf("%s with a pretrained model, on %s", manner, f.decoder.Device)
}

func (f *Fixer) fillsMiddle() bool { return f.tokenizer.FIM != nil }

// end stands for all the controls. Families differ in which of them closes a middle. There must be one.
func (f *Fixer) end() int32 {
	return f.tokenizer.Controls[0]
}
