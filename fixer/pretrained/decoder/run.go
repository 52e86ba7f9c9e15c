package decoder

import (
	"context"
	"errors"
	"iter"
	"slices"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/repaird/repaird/internal/onnx"
)

// batch is the size of one run: so many rows, each with its past and its fresh tokens.
type batch struct{ rows, past, fresh int }

// run deals the tokens out evenly to the rows, which are of one length. It returns the longer
// rows, and row by row the logits after each fresh token from the index from on.
func (d *Decoder) run(ctx context.Context, rows []Sequence, tokens []int32, from int) (longer []Sequence, logits [][]float32, err error) {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	l, b := d.layout, batch{len(rows), len(rows[0]), len(tokens) / len(rows)}
	past, present, raw := d.carve(b)
	l.gather(rows, past)
	var inputs, outputs tensors
	defer func() { onnx.Free(slices.Concat(inputs.values, outputs.values)) }()
	for _, p := range l.ids {
		data, width := b.ids(p, tokens)
		inputs.add(p, data, b.rows, width)
	}
	outputs.add(l.logits, raw, b.rows, b.fresh, l.logits.depth)
	for i, p := range l.cache {
		inputs.add(p, past[i], b.rows, p.heads, b.past, p.depth)
		outputs.add(p, present[i], b.rows, p.heads, b.past+b.fresh, p.depth)
	}
	if err := errors.Join(inputs.err, outputs.err); err != nil {
		return nil, nil, err
	}
	if err := onnx.RunInto(ctx, d.session, inputs.values, outputs.values); err != nil {
		return nil, nil, err
	}
	for r, row := range rows {
		row = slices.Clip(row) // Others may go on from the same one.
		for n := range b.fresh {
			at := r*b.fresh + n
			row = append(row, &position{tokens[at], l.pick(present, r, b.past+n, b.past+b.fresh)})
			if n >= from {
				logits = append(logits, l.logits.floats(raw[at*l.logits.stride():][:l.logits.stride()]))
			}
		}
		longer = append(longer, row)
	}
	return longer, logits, nil
}

// ids returns the content of an input other than the cache, and the width of its rows.
func (b batch) ids(p port, tokens []int32) (data []byte, width int) {
	if p.name == maskInput {
		return slices.Repeat(p.appendInt(nil, 1), b.rows*(b.past+b.fresh)), b.past + b.fresh
	}
	for i, token := range tokens {
		if p.name == positionsInput {
			token = int32(b.past + i%b.fresh)
		}
		data = p.appendInt(data, int(token))
	}
	return data, b.fresh
}

// carve cuts the scratch memory into a run's tensors. They are large, and fresh pages for each run would cost as much as filling them.
func (d *Decoder) carve(b batch) (past, present [][]byte, logits []byte) {
	sizes := []int{b.rows * b.fresh * d.layout.logits.stride()}
	for _, positions := range []int{b.past, b.past + b.fresh} {
		for _, p := range d.layout.cache {
			sizes = append(sizes, b.rows*p.heads*positions*p.stride())
		}
	}
	// No part is empty, which the runtime's binding refuses even for an empty tensor.
	padded := func(size int) int { return (size + 64) &^ 63 }
	total := 0
	for _, size := range sizes {
		total += padded(size)
	}
	if total > len(d.scratch) {
		d.scratch = make([]byte, total+total/4)
	}
	parts, rest := make([][]byte, len(sizes)), d.scratch
	for i, size := range sizes {
		parts[i], rest = rest[:padded(size)], rest[padded(size):]
	}
	return parts[1:][:len(d.layout.cache)], parts[1+len(d.layout.cache):], parts[0]
}

// lane is what one head of one tensor of the cache keeps.
type lane struct {
	port
	tensor, head int
	// offset is its place in position.kept.
	offset int
}

func (l layout) lanes() iter.Seq[lane] {
	return func(yield func(lane) bool) {
		offset := 0
		for tensor, p := range l.cache {
			for head := range p.heads {
				if !yield(lane{p, tensor, head, offset}) {
					return
				}
				offset += p.stride()
			}
		}
	}
}

// of returns a row's part of the lane, in tensors of so many positions.
func (n lane) of(tensors [][]byte, row, positions int) []byte {
	size := positions * n.stride()
	return tensors[n.tensor][(row*n.heads+n.head)*size:][:size]
}

// gather writes the rows' keys and values into the tensors of the past.
func (l layout) gather(rows []Sequence, past [][]byte) {
	for r, row := range rows {
		shared := 0
		for r > 0 && shared < len(row) && row[shared] == rows[0][shared] {
			shared++
		}
		for n := range l.lanes() {
			to, stride := n.of(past, r, len(row)), n.stride()
			copy(to, n.of(past, 0, len(row))[:shared*stride])
			for i := shared; i < len(row); i++ {
				copy(to[i*stride:], row[i].kept[n.offset:][:stride])
			}
		}
	}
}

// pick returns the keys and values of one position of a row.
func (l layout) pick(present [][]byte, row, at, positions int) []byte {
	var parts [][]byte
	for n := range l.lanes() {
		parts = append(parts, n.of(present, row, positions)[at*n.stride():][:n.stride()])
	}
	return slices.Concat(parts...)
}

// tensors collects views of Go's memory, and what went wrong in making them.
type tensors struct {
	values []ort.Value
	err    error
}

func (t *tensors) add(p port, data []byte, sizes ...int) {
	var shape ort.Shape
	for _, size := range sizes {
		shape = append(shape, int64(size))
	}
	tensor, err := ort.NewCustomDataTensor(shape, data, ort.TensorElementDataType(p.element))
	if t.err = errors.Join(t.err, err); err == nil {
		t.values = append(t.values, tensor)
	}
}
