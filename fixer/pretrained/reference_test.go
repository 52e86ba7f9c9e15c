//go:build reference

package pretrained

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// awkward are pieces of source on which tokenizers go wrong.
var awkward = []string{
	"\t", "\t\t\t", "\r\n", "\r", "\n\n", " ", "        ", "\u00a0", "\u2003", "\f", "\ufeff", "größe", "e\u0301", "日本語", "😀", "Ж",
	"1234567", "0x1F", "3.14f", "٣٤", "½", "'s", "'T'", "\\u00e9", "\"", ");", "<|endoftext|>", "<|im_start|>", "<|fim_prefix|>", "<repo_name>",
}

// TestAgainstTheReference compares each model that `make test-pretrained` has exported with its original.
func TestAgainstTheReference(t *testing.T) {
	root := os.Getenv("REPAIR_EXPORTED")
	ids, _ := fs.Glob(os.DirFS(root), "*/*")
	if len(ids) == 0 {
		t.Fatal("REPAIR_EXPORTED has no model; run `make test-pretrained`")
	}
	texts := samples(t)
	for _, id := range ids {
		t.Run(id, func(t *testing.T) {
			folder := filepath.Join(root, id)
			f := open(t, folder)
			var want [][]int32
			askReference(t, texts, &want, "tokens", folder)
			for i, text := range texts {
				if got := f.tokenizer.Encode(text); !slices.Equal(got, want[i]) || f.tokenizer.Decode(got) != text {
					t.Errorf("%q gave %v, not %v", text, got, want[i])
				}
			}
			t.Logf("compared the tokens of %d texts", len(texts))
			// There are more of them than the decoder reads in one run.
			tokens := f.tokenizer.Encode(strings.Repeat(buggy, 8))[:160]
			var logits [][]float32
			askReference(t, tokens, &logits, "logits", id)
			compareLogits(t, f.decoder, tokens, logits, 1e-3)
		})
	}
}

// samples returns the worker's Java files, also with tabs and CRLF, and random texts.
func samples(t *testing.T) (texts []string) {
	err := filepath.WalkDir("../../jvm-shim/worker/src/main", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".java" {
			return err
		}
		data, err := os.ReadFile(path)
		texts = append(texts, string(data), strings.NewReplacer("  ", "\t", "\n", "\r\n").Replace(string(data)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	random := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.StringMatching(`[ -~]{1,6}`)), 1, 30)
	for seed := range 2000 {
		texts = append(texts, strings.Join(random.Example(seed), ""))
	}
	return texts
}

func askReference(t *testing.T, question, answer any, args ...string) {
	output, err := python(question, append([]string{"testdata/reference.py"}, args...)...)
	if err == nil {
		err = json.Unmarshal(output, answer)
	}
	if err != nil {
		t.Fatal(err)
	}
}
