package training

import (
	"strings"
	"text/template"

	"github.com/repaird/repaird/training/eval"
)

// Card says how a model was made and how well it does.
type Card struct {
	Size    Size
	Seed    uint64
	Noise   int
	Credits string
	// Resumed says that training went on from another model.
	Resumed bool
	Data    []dataFile
	// Samples counts those that the model can express.
	Samples struct{ Real, Extra, Valid int }
	// Progress is the trainer's account of the run.
	Progress struct {
		Steps, Real, Others, Batch, Parameters, Processes int
		Seconds                                           float64
		Loss                                              float64 `json:"best_loss"`
		Device                                            string
		// Curve has the losses at each validation.
		Curve []struct {
			Step             int
			Loss, Validation float64
		}
	}
	// Disagreement is the largest difference seen between a score in Go and in PyTorch.
	Disagreement float64
	// Scores are on the validation pairs, or nil if all of those are made bugs.
	Scores *eval.Report
}

var cardTemplate = template.Must(template.New("card").Parse(`# A model for repaird's neural fixer

It reads a span of Java in its context and writes edits to it. Name this folder in the option ` + "`model`" + `.

## Data

| Use | File | Pairs or files | Digest of the content |
|---|---|---:|---|
{{range .Data}}| {{.Use}} | {{.Name}} | {{.Count}} | {{.Digest}} |
{{end}}{{with .Credits}}
{{.}}
{{end}}
These gave {{.Samples.Real}} real samples, {{.Samples.Valid}} for validation, and {{.Samples.Extra}} derived ones: the extra pairs,
real ones that need an unseen name, and real ones reversed or widened. Each real sample came with a derived one
and {{.Noise}} new mechanical corruptions.

## Recipe

{{with .Size}}A Transformer of width {{.Width}}, with {{.EncoderLayers}} encoder and {{.DecoderLayers}} decoder layers, {{.Heads}} heads and {{.Hidden}} hidden units.
It has at most {{.Idioms}} idioms, and learned in batches of {{$.Progress.Batch}}{{end}} with Muon and AdamW from seed {{.Seed}}.
{{- if gt .Progress.Processes 1}} {{.Progress.Processes}} processes each took such a batch a step, and averaged their gradients.{{end}}
{{- if .Resumed}} It started from another model, so the data of that one counts too.{{end}}

{{with .Progress}}| Parameters | Steps | Real samples seen | Others seen | Seconds | Device | Best validation loss, nats a script |
|---:|---:|---:|---:|---:|---|---:|
| {{.Parameters}} | {{.Steps}} | {{.Real}} | {{.Others}} | {{printf "%.0f" .Seconds}} | {{.Device}} | {{printf "%.3f" .Loss}} |{{end}}

## Scores on the validation pairs

{{with .Scores}}{{.}}
{{end}}Scores from ONNX Runtime were within {{printf "%.1e" .Disagreement}} nats of PyTorch's.
`))

// String returns the card as Markdown.
func (c *Card) String() string {
	var b strings.Builder
	if err := cardTemplate.Execute(&b, c); err != nil {
		panic(err) // The template and the type are both fixed.
	}
	return b.String()
}
