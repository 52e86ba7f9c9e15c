// Package training turns pairs into a model folder. Go prepares everything that
// depends on Java; the trainer in trainer/ sees only numbers.
package training

import (
	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/fixer/neural/model"
)

// Size is the shape of a Transformer.
type Size struct {
	Width         int `json:"width"`
	Heads         int `json:"heads"`
	Hidden        int `json:"hidden"`
	EncoderLayers int `json:"encoder_layers"`
	DecoderLayers int `json:"decoder_layers"`
	// Idioms is the most tokens that stand for themselves.
	Idioms int `json:"idioms"`
	// Batch is the number of samples in a step on a CPU, and GPUBatch on a GPU.
	Batch    int              `json:"batch"`
	GPUBatch int              `json:"gpu_batch"`
	Context  abstract.Context `json:"-"`
}

var narrow, wide = abstract.Context{Before: 22, After: 10}, abstract.Context{Before: 60, After: 24}

// Sizes are the shapes on offer. "small" is the bundled model's, "large" has
// about as many parameters as MUFIN's, and "tiny" is for trying the pipeline.
var Sizes = map[string]Size{
	"tiny":   {32, 2, 64, 1, 1, 300, 16, 16, narrow},
	"small":  {160, 5, 480, 4, 2, 2000, 64, 512, narrow},
	"medium": {256, 4, 768, 8, 2, 3000, 64, 512, wide},
	"large":  {576, 9, 2304, 6, 6, 8000, 64, 512, wide},
}

func (s Size) cache() model.Cache {
	return model.Cache{Layers: int64(s.DecoderLayers), Heads: int64(s.Heads), Depth: int64(s.Width / s.Heads)}
}

// recipe is the trainer's whole view of a run, as trainer/config.py reads it.
type recipe struct {
	Size
	Version      int    `json:"version"`
	Words        int    `json:"words"`
	Features     int    `json:"features"`
	StepFeatures int    `json:"step_features"`
	Columns      int    `json:"columns"`
	StepColumns  int    `json:"step_columns"`
	HintBits     int    `json:"hint_bits"`
	Seed         uint64 `json:"seed"`
}

func newRecipe(size Size, v *abstract.Vocabulary, seed uint64) recipe {
	return recipe{
		Size: size, Version: batchVersion, Words: v.Size(), Features: v.Features(), StepFeatures: v.StepFeatures(),
		Columns: abstract.Columns, StepColumns: abstract.StepColumns, HintBits: abstract.HintBits, Seed: seed,
	}
}
