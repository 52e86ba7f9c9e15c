package pretrained

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/repaird/repaird/fixer/pretrained/decoder"
)

func TestLogitsMatchPyTorch(t *testing.T) {
	var want [][]float32
	if err := json.Unmarshal(tiny(t, nil)["logits.json"], &want); err != nil {
		t.Fatal(err)
	}
	compareLogits(t, open(t, folderOf(t, tiny(t, nil))).decoder, sequences()[0], want, 1e-3)
	// With no other graph, the one in 16 bits is taken.
	compareLogits(t, open(t, folderOf(t, tiny(t, map[string][]byte{"model.onnx": nil}))).decoder, sequences()[0], want, 0.2)
}

// compareLogits has a decoder that has read nothing yet reach the logits after each of the tokens in three ways.
func compareLogits(t *testing.T, d *decoder.Decoder, tokens []int32, want [][]float32, tolerance float64) {
	check := func(way string, got, want [][]float32, err error) {
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %d rows of %d: %v", way, len(got), len(want), err)
		}
		largest := 0.0
		for i := range want {
			for k := range want[i] {
				largest = max(largest, math.Abs(float64(got[i][k]-want[i][k])))
			}
		}
		if t.Logf("%s: the logits of %d tokens differ by at most %.1e", way, len(got), largest); !(largest < tolerance) {
			t.Fail()
		}
	}
	whole, logits, err := d.Read(t.Context(), tokens, 0)
	check("from the start", logits, want, err)

	half := len(tokens) / 2
	again, logits, err := d.Read(t.Context(), tokens, half)
	check("after a cached prefix", logits, want[half:], err)
	if !slices.Equal(again[:half], whole[:half]) {
		t.Error("the prefix was read again")
	}

	// The second row of the beam is the true one. The others go astray.
	rows := slices.Repeat([]decoder.Sequence{whole[:half]}, 3)
	var stepped [][]float32
	for _, token := range tokens[half:][:8] {
		if rows, logits, err = d.Step(t.Context(), rows, []int32{50, token, 60}); err != nil {
			t.Fatal(err)
		}
		stepped = append(stepped, logits[1])
	}
	check("in a beam", stepped, want[half:][:8], nil)
}
