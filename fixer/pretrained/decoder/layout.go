package decoder

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/x448/float16"
	ort "github.com/yalue/onnxruntime_go"
)

// The names that Optimum gives to a decoder's inputs and outputs.
const (
	tokensInput    = "input_ids"
	maskInput      = "attention_mask"
	positionsInput = "position_ids"
	pastPrefix     = "past_key_values."
	presentPrefix  = "present."
	logitsOutput   = "logits"
)

// ErrLayout is in the error for a graph that is sound, but no decoder as Optimum exports them.
var ErrLayout = errors.New("its graph is not laid out as a decoder with past key values")

// Config is what is read of config.json. The names that start with n are those of GPT-2's family.
type Config struct {
	Vocabulary int `json:"vocab_size"`
	Positions  int `json:"max_position_embeddings"`
	NPositions int `json:"n_positions"`
	Width      int `json:"hidden_size"`
	NWidth     int `json:"n_embd"`
	Heads      int `json:"num_attention_heads"`
	NHeads     int `json:"n_head"`
	KeyHeads   int `json:"num_key_value_heads"`
	Depth      int `json:"head_dim"`
}

// element is the type of a tensor's numbers.
type element ort.TensorElementDataType

// size is in bytes, and 0 for a type that is not read.
func (e element) size() int {
	switch e {
	case ort.TensorElementDataTypeFloat16:
		return 2
	case ort.TensorElementDataTypeFloat, ort.TensorElementDataTypeInt32:
		return 4
	case ort.TensorElementDataTypeInt64:
		return 8
	}
	return 0
}

func (e element) floats(data []byte) []float32 {
	values := make([]float32, len(data)/e.size())
	for i := range values {
		if e == ort.TensorElementDataTypeFloat16 {
			values[i] = float16.Frombits(binary.NativeEndian.Uint16(data[2*i:])).Float32()
		} else {
			values[i] = math.Float32frombits(binary.NativeEndian.Uint32(data[4*i:]))
		}
	}
	return values
}

func (e element) appendInt(data []byte, value int) []byte {
	if e == ort.TensorElementDataTypeInt32 {
		return binary.NativeEndian.AppendUint32(data, uint32(value))
	}
	return binary.NativeEndian.AppendUint64(data, uint64(value))
}

// port is an input or output. In the cache, its shape is [rows, heads, positions, depth].
type port struct {
	name string
	element
	heads, depth int
}

// stride is the number of bytes that one head keeps of one position.
func (p port) stride() int { return p.depth * p.size() }

// layout is a graph's signature. Its inputs are ids and then cache, its outputs logits and then cache.
type layout struct {
	ids, cache []port
	logits     port
}

func readLayout(inputs, outputs []ort.InputOutputInfo, c Config) (l layout, err error) {
	for _, input := range inputs {
		p := port{name: input.Name, element: element(input.DataType)}
		switch {
		case p.size() == 0:
			return l, fmt.Errorf("%w: %s is of the type %v", ErrLayout, p.name, input.DataType)
		case slices.Contains([]string{tokensInput, maskInput, positionsInput}, p.name):
			l.ids = append(l.ids, p)
		case strings.HasPrefix(p.name, pastPrefix) && len(input.Dimensions) == 4:
			heads := cmp.Or(c.Heads, c.NHeads)
			p.heads = fixedOr(input.Dimensions[1], cmp.Or(c.KeyHeads, heads))
			p.depth = fixedOr(input.Dimensions[3], cmp.Or(c.Depth, cmp.Or(c.Width, c.NWidth)/max(heads, 1)))
			if p.heads <= 0 || p.depth <= 0 || input.Dimensions[0] > 0 || input.Dimensions[2] > 0 {
				return l, fmt.Errorf("%w: %s has the shape %v", ErrLayout, p.name, input.Dimensions)
			}
			l.cache = append(l.cache, p)
		default:
			return l, fmt.Errorf("%w: it takes %s, of the shape %v", ErrLayout, p.name, input.Dimensions)
		}
	}
	if len(l.cache) == 0 {
		return l, fmt.Errorf("%w: it takes none", ErrLayout)
	}
	return l.withOutputs(outputs, c)
}

func (l layout) withOutputs(outputs []ort.InputOutputInfo, c Config) (layout, error) {
	find := func(name string) int {
		return slices.IndexFunc(outputs, func(o ort.InputOutputInfo) bool { return o.Name == name })
	}
	_, names := l.names()
	for _, name := range names {
		if find(name) < 0 {
			return l, fmt.Errorf("%w: it gives no %s", ErrLayout, name)
		}
	}
	logits := outputs[find(logitsOutput)]
	if l.logits.element = element(logits.DataType); len(logits.Dimensions) == 3 && logits.Dimensions[1] < 0 {
		l.logits.depth = fixedOr(logits.Dimensions[2], c.Vocabulary)
	}
	if l.logits.stride() <= 0 {
		return l, fmt.Errorf("%w: it gives %s", ErrLayout, logits.String())
	}
	return l, nil
}

// fixedOr returns a size of the graph, unless the graph leaves it open.
func fixedOr(size int64, configured int) int {
	if size > 0 {
		return int(size)
	}
	return configured
}

func (l layout) names() (inputs, outputs []string) {
	outputs = []string{logitsOutput}
	for _, p := range l.ids {
		inputs = append(inputs, p.name)
	}
	for _, p := range l.cache {
		inputs, outputs = append(inputs, p.name), append(outputs, presentPrefix+strings.TrimPrefix(p.name, pastPrefix))
	}
	return inputs, outputs
}
