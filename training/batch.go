package training

import (
	"encoding/binary"
	"slices"

	"github.com/repaird/repaird/fixer/neural/abstract"
)

// batchVersion is that of the layout below, which trainer/batch.py reads.
const batchVersion = 2

// stepHead is the number of entries before a step's hints: the decoder's input,
// and the right word, row and symbol.
const stepHead = abstract.StepColumns + 3

// record is a sample as numbers.
type record struct {
	tokens  [][abstract.Columns + 1]int32
	symbols [][abstract.Columns]int32
	// steps have a head, and a hint for each row of tokens and of symbols.
	steps [][]int32
	real  bool
}

// encode returns nil for a sample that is too long or changes nothing, and for
// one that needs an unseen token, or none, against what its task says.
func (s sample) encode(v *abstract.Vocabulary) (*abstract.Input, abstract.Script) {
	if len(s.window.Span) > abstract.MaxSpan {
		return nil, nil
	}
	in := v.Encode(s.task, s.window)
	script, exact := in.Script(s.want)
	if len(script) == 0 || script.Steps() > abstract.MaxSteps || exact == (s.task == abstract.FixUnseen) {
		return nil, nil
	}
	return in, script
}

// record returns nil where encode does.
func (s sample) record(v *abstract.Vocabulary) *record {
	in, script := s.encode(v)
	if in == nil {
		return nil
	}
	return recordOf(in, script)
}

func recordOf(in *abstract.Input, script abstract.Script) *record {
	r, state := &record{tokens: in.Tokens, symbols: in.Symbols}, in.Begin()
	for _, action := range script.Actions() {
		input, c := state.Step(), in.Choice(action)
		step := make([]int32, stepHead+len(r.tokens)+len(r.symbols))
		copy(step, append(input[:], int32(c.Word), int32(c.Row), int32(c.Symbol)))
		state.Hints(step[stepHead:stepHead+len(r.tokens)], step[stepHead+len(r.tokens):])
		r.steps = append(r.steps, step)
		if action != abstract.Stop {
			state = state.Next(action)
		}
	}
	return r
}

// rounded gives few distinct shapes, for each of which kernels are chosen anew.
func rounded(length int) int { return (max(length, 1) + 7) / 8 * 8 }

// grouped cuts records into batches of like length, so that little is padding.
func grouped(records []*record, size int) [][]*record {
	slices.SortStableFunc(records, func(a, b *record) int {
		return (rounded(len(a.tokens))-rounded(len(b.tokens)))*abstract.MaxSteps + len(a.steps) - len(b.steps)
	})
	return slices.Collect(slices.Chunk(records, size))
}

// batch pads records to one shape. It is little-endian 16-bit numbers: the counts
// of records, rows, symbols, steps and real samples, and then all tokens, all
// symbols and all steps. A padded feature is 0, and any other padding -1.
func batch(records []*record) []byte {
	var rows, symbols, steps, real int
	for _, r := range records {
		rows, symbols = max(rows, rounded(len(r.tokens))), max(symbols, rounded(len(r.symbols)))
		if steps = max(steps, len(r.steps)); r.real {
			real++
		}
	}
	b := make(numbers, 0, 10+2*len(records)*((rows+symbols)*(abstract.Columns+1)+steps*(stepHead+rows+symbols)))
	b.add(int32(len(records)), int32(rows), int32(symbols), int32(steps), int32(real))
	for _, r := range records {
		for i := range r.tokens {
			b.add(r.tokens[i][:]...)
		}
		for range rows - len(r.tokens) {
			b.pad(0, abstract.Columns)
			b.add(-1)
		}
	}
	for _, r := range records {
		for i := range r.symbols {
			b.add(r.symbols[i][:]...)
		}
		b.pad(0, (symbols-len(r.symbols))*abstract.Columns)
	}
	for _, r := range records {
		for _, step := range r.steps {
			b.add(step[:stepHead+len(r.tokens)]...)
			b.pad(-1, rows-len(r.tokens))
			b.add(step[stepHead+len(r.tokens):]...)
			b.pad(-1, symbols-len(r.symbols))
		}
		for range steps - len(r.steps) {
			b.pad(0, abstract.StepColumns)
			b.pad(-1, stepHead-abstract.StepColumns+rows+symbols)
		}
	}
	return b
}

// series puts the version and their number before batches.
func series(batches [][]byte) [][]byte {
	var head numbers
	head.add(batchVersion, int32(len(batches)))
	return append([][]byte{head}, batches...)
}

type numbers []byte

func (b *numbers) add(values ...int32) {
	for _, value := range values {
		*b = binary.LittleEndian.AppendUint16(*b, uint16(value))
	}
}

func (b *numbers) pad(value int32, count int) {
	for range count {
		b.add(value)
	}
}
