// Package decoder runs a decoder-only language model that Optimum has exported to
// ONNX. It keeps the keys and values of what it has read, so that texts with a
// common start pay for that once.
package decoder

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/repaird/repaird/internal/onnx"
)

const (
	// chunk is the most tokens of one run. It bounds the memory of their logits.
	chunk = 128
	// remembered is the number of sequences that are kept.
	remembered = 8
)

// position is a token that has been read, with its keys and values in the order of layout.cache. It never changes.
type position struct {
	token int32
	kept  []byte
}

// Sequence is what the model has read. Those with a common start share its memory.
type Sequence []*position

// Decoder is a loaded model. Goroutines may share it, and take turns run by run.
type Decoder struct {
	Device onnx.Device
	// Context is the most tokens that a sequence may have.
	Context int

	layout  layout
	session *ort.DynamicAdvancedSession

	// turn is held during a run, and guards scratch.
	turn    chan struct{}
	scratch []byte

	mutex sync.Mutex
	// recent has the sequence that was last read first.
	recent []Sequence
}

// Open loads the graph in a file on the device "cpu", "cuda" or "auto". onnx.Load must have succeeded.
func Open(path string, c Config, device string) (*Decoder, error) {
	inputs, outputs, err := onnx.Signature(path)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be loaded: %w; fetch or export it again", filepath.Base(path), err)
	}
	d := &Decoder{Context: cmp.Or(c.Positions, c.NPositions, math.MaxInt32), turn: make(chan struct{}, 1)}
	if d.layout, err = readLayout(inputs, outputs, c); err != nil {
		return nil, err
	}
	if d.Device, err = onnx.Choose(device, func(cuda bool) error { return d.start(path, cuda) }); err != nil {
		return nil, err
	}
	return d, nil
}

// start also tries each kind of run, since a device or a graph may fail only then.
func (d *Decoder) start(path string, cuda bool) (err error) {
	inputs, outputs := d.layout.names()
	if d.session, err = onnx.OpenSession(path, inputs, outputs, cuda); err != nil {
		return err
	}
	rows, _, err := d.run(context.Background(), []Sequence{nil}, []int32{0, 0}, 0)
	if err == nil {
		_, _, err = d.run(context.Background(), rows, []int32{0, 0}, 0)
	}
	if err == nil {
		_, _, err = d.Step(context.Background(), []Sequence{rows[0], rows[0]}, []int32{0, 0})
	}
	if err != nil {
		d.Close()
		return fmt.Errorf("run its graph: %w", err)
	}
	return nil
}

// Close frees the model. No call may be running.
func (d *Decoder) Close() { _ = d.session.Destroy() }

// Vocabulary is the number of logits for a position.
func (d *Decoder) Vocabulary() int { return d.layout.logits.depth }

// Read returns the sequence of the tokens, and the logits of what follows each of tokens[from:].
func (d *Decoder) Read(ctx context.Context, tokens []int32, from int) (read Sequence, logits [][]float32, err error) {
	read = d.recall(tokens[:from])
	for part := range slices.Chunk(tokens[len(read):], chunk) {
		rows, more, err := d.run(ctx, []Sequence{read}, part, from-len(read))
		if err != nil {
			return nil, nil, err
		}
		read, logits = rows[0], append(logits, more...)
		d.remember(read)
	}
	return read, logits, nil
}

// Step adds a token to each of some sequences of one length, and returns them with the logits of what follows.
func (d *Decoder) Step(ctx context.Context, rows []Sequence, tokens []int32) ([]Sequence, [][]float32, error) {
	return d.run(ctx, rows, tokens, 0)
}

// recall returns the longest start of the tokens that has been read of late.
func (d *Decoder) recall(tokens []int32) (longest Sequence) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, s := range d.recent {
		n := 0
		for n < min(len(s), len(tokens)) && s[n].token == tokens[n] {
			n++
		}
		if n > len(longest) {
			longest = s[:n]
		}
	}
	return longest
}

func (d *Decoder) remember(read Sequence) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	others := slices.DeleteFunc(d.recent, func(s Sequence) bool { return len(s) <= len(read) && s[len(s)-1] == read[len(s)-1] })
	d.recent = append([]Sequence{read}, others[:min(len(others), remembered-1)]...)
}
