package decoder

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	ort "github.com/yalue/onnxruntime_go"
)

func TestLayouts(t *testing.T) {
	info := func(name string, sizes ...int64) ort.InputOutputInfo {
		return ort.InputOutputInfo{Name: name, OrtValueType: ort.ONNXTypeTensor, Dimensions: sizes, DataType: ort.TensorElementDataTypeFloat}
	}
	const key = "past_key_values.0.key"
	open := info(key, -1, -1, -1, -1)
	for _, c := range []struct {
		input  ort.InputOutputInfo
		config Config
		want   string
	}{
		{info(key, -1, 2, -1, 64), Config{Heads: 14, Width: 896}, "2 heads of 64"},
		{open, Config{Heads: 24, KeyHeads: 2, Width: 3072}, "2 heads of 128"},
		{open, Config{Heads: 16, KeyHeads: 8, Width: 1024, Depth: 128}, "8 heads of 128"},
		{open, Config{NHeads: 12, NWidth: 768}, "12 heads of 64"},
		{open, Config{}, "has the shape"},
		{info(key, 1, 2, 512, 64), Config{}, "has the shape"},
		{info("past_key_values.1.key", -1, 2, -1, 64), Config{}, "it gives no present.1.key"},
		{info("past_key_values.0.key_value", -1, -1, 256), Config{}, "it takes past_key_values.0.key_value"},
		{info("encoder_hidden_states", -1, -1, 512), Config{}, "it takes encoder_hidden_states"},
		{info("attention_mask", -1, -1), Config{}, "it takes none"},
	} {
		l, err := readLayout([]ort.InputOutputInfo{info("input_ids", -1, -1), c.input}, []ort.InputOutputInfo{info("present.0.key"), info("logits", -1, -1, 100)}, c.config)
		got := fmt.Sprint(err)
		if !errors.Is(err, ErrLayout) {
			got = fmt.Sprint(l.cache[0].heads, " heads of ", l.cache[0].depth)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v with %+v gave %s", c.input, c.config, got)
		}
	}
}
