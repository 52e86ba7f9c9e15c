// Package model runs a trained model with ONNX Runtime: it searches for the
// likeliest scripts of edits, and scores given ones.
package model

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/repaird/repaird/fixer/neural/abstract"
)

// Version is that of a model folder's layout and of its graphs' signatures.
const Version = 1

// The files of a model folder, besides its card.
const (
	ManifestFile   = "model.json"
	VocabularyFile = "vocabulary.json"
	EncoderFile    = "encoder.onnx"
	DecoderFile    = "decoder.onnx"
)

//go:embed bundled
var bundled embed.FS

// Manifest is the content of ManifestFile.
type Manifest struct {
	Version     int              `json:"version"`
	Abstraction int              `json:"abstraction"`
	Cache       Cache            `json:"cache"`
	Context     abstract.Context `json:"context"`
	// SHA256 has the checksum of each other file that is loaded.
	SHA256 map[string]string `json:"sha256"`
}

// Cache is the shape of what the decoder keeps of one step of one hypothesis.
type Cache struct {
	Layers int64 `json:"layers"`
	Heads  int64 `json:"heads"`
	Depth  int64 `json:"depth"`
}

// Folder is the content of a model folder.
type Folder struct {
	Cache            Cache
	Context          abstract.Context
	Idioms           []string
	Encoder, Decoder []byte
}

// Vocabulary returns what turns code into the model's input.
func (f *Folder) Vocabulary() *abstract.Vocabulary {
	return abstract.NewVocabulary(f.Idioms, f.Context)
}

func filesOf(dir string) fs.FS {
	if dir != "" {
		return os.DirFS(dir)
	}
	files, _ := fs.Sub(bundled, "bundled") // The name is valid.
	return files
}

// Identity changes with the model in a folder; "" is the bundled one.
func Identity(dir string) string {
	manifest, _ := fs.ReadFile(filesOf(dir), ManifestFile) // ReadFolder says what is wrong.
	return checksum(manifest)
}

// ReadFolder reads and verifies a model folder; "" is the bundled one.
func ReadFolder(dir string) (*Folder, error) {
	files := filesOf(dir)
	dir = cmp.Or(dir, "(bundled)")
	var manifest Manifest
	path := filepath.Join(dir, ManifestFile)
	data, err := fs.ReadFile(files, ManifestFile)
	if err != nil {
		return nil, fmt.Errorf("%s is not a model folder (%w); name one that `repair train` wrote", dir, err)
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); copy the model again", path, err)
	}
	if manifest.Version != Version || manifest.Abstraction != abstract.Version {
		return nil, fmt.Errorf("%s has version %d and abstraction %d, but this repair reads %d and %d; "+
			"train the model again, or use the repair that trained it", path, manifest.Version, manifest.Abstraction, Version, abstract.Version)
	}
	if !manifest.Context.Valid() {
		return nil, fmt.Errorf("%s has no usable context; copy the model again", path)
	}
	content := map[string][]byte{}
	for _, name := range []string{VocabularyFile, EncoderFile, DecoderFile} {
		if content[name], err = fs.ReadFile(files, name); err != nil {
			return nil, fmt.Errorf("read %s: %w; copy the model again", filepath.Join(dir, name), err)
		}
		if checksum(content[name]) != manifest.SHA256[name] {
			return nil, fmt.Errorf("%s does not match its checksum in %s, so it is damaged or from another model; copy the model again",
				filepath.Join(dir, name), ManifestFile)
		}
	}
	f := &Folder{Cache: manifest.Cache, Context: manifest.Context, Encoder: content[EncoderFile], Decoder: content[DecoderFile]}
	if err := json.Unmarshal(content[VocabularyFile], &f.Idioms); err != nil {
		return nil, fmt.Errorf("%s is not a list of idioms: %w", filepath.Join(dir, VocabularyFile), err)
	}
	return f, nil
}

// Write stores the model in dir. The manifest comes last, so that a folder
// left half written is refused.
func (f *Folder) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	idioms, _ := json.Marshal(f.Idioms) // Strings always encode.
	manifest := Manifest{Version, abstract.Version, f.Cache, f.Context, map[string]string{}}
	for name, data := range map[string][]byte{VocabularyFile: idioms, EncoderFile: f.Encoder, DecoderFile: f.Decoder} {
		manifest.SHA256[name] = checksum(data)
		if err := renameio.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	data, _ := json.MarshalIndent(manifest, "", "  ")
	return renameio.WriteFile(filepath.Join(dir, ManifestFile), append(data, '\n'), 0o644)
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
