package pretrained

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/repaird/repaird/fixer/neural/model"
)

// The tiny model's tokens are the bytes, and then these.
const (
	endOfText = 256 + iota
	fimPrefix
	fimSuffix
	fimMiddle
	fileSeparator
)

const buggy = `class A {
	int f(int[] v, int i) {
		if (i > v.length) return 0;
		return g(v[i], 1);
	}
}
`

// lessons are the places in buggy that the tiny model has learned to fill, each with a text in place of another.
var lessons = []struct{ before, old, text string }{
	{"if (", "i > v.length", "i >= v.length"},
	{"v[i], ", "1", "h(i, 2)"},
	{"return 0;\n\t\t", "", "if (i < 0) {\n\t\t\treturn -1;\n\t\t}"},
}

func bytesOf(text string) (tokens []int32) {
	for _, b := range []byte(text) {
		tokens = append(tokens, int32(b))
	}
	return tokens
}

// sequences are the lessons as the families document them: prefix, suffix, middle. The last is plain text.
func sequences() (all [][]int32) {
	for _, l := range lessons {
		at := strings.Index(buggy, l.before) + len(l.before)
		line, suffix := strings.LastIndex(buggy[:at], "\n")+1, buggy[at+len(l.old):]
		if l.old == "" {
			suffix = "\n\t\t" + suffix
		}
		all = append(all, slices.Concat([]int32{fimPrefix}, bytesOf(buggy[:line]), []int32{fimSuffix}, bytesOf(suffix),
			[]int32{fimMiddle}, bytesOf(buggy[line:at]+l.text), []int32{fileSeparator}))
	}
	return append(all, bytesOf(strings.Replace(buggy, lessons[0].old, lessons[0].text, 1)))
}

// tinyTokenizer has a token for each byte, under the name that GPT-2 gave it.
func tinyTokenizer(controls ...string) []byte {
	vocabulary, unprintable := map[string]int{}, rune(256)
	for b := range rune(256) {
		name := b
		if b <= ' ' || b >= 0x7f && b <= 0xa0 || b == 0xad {
			name, unprintable = unprintable, unprintable+1
		}
		vocabulary[string(name)] = int(b)
	}
	var added []map[string]any
	for i, name := range controls {
		added = append(added, map[string]any{"id": endOfText + i, "content": name, "special": i == 0})
	}
	data, _ := json.Marshal(map[string]any{"added_tokens": added, "model": map[string]any{"type": "BPE", "vocab": vocabulary}})
	return data
}

// python runs a script that reads JSON, and returns what it prints.
func python(input any, args ...string) ([]byte, error) {
	data, _ := json.Marshal(input)
	var complaints bytes.Buffer
	cmd := exec.Command(cmp.Or(os.Getenv("REPAIR_PYTHON"), "python3"), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w; make names a Python with PyTorch in REPAIR_PYTHON\n%s", err, &complaints)
	}
	return output, nil
}

var tinyFiles = sync.OnceValues(func() (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "tiny")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if _, err := python(sequences(), "testdata/tiny.py", dir); err != nil {
		return nil, err
	}
	files := map[string][]byte{
		configFile:       []byte(`{"model_type": "tiny", "architectures": ["TinyForCausalLM"], "max_position_embeddings": 512}`),
		"tokenizer.json": tinyTokenizer("<|endoftext|>", "<|fim_prefix|>", "<|fim_suffix|>", "<|fim_middle|>", "<|file_sep|>"),
	}
	for _, name := range filesIn(dir) {
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
})

// tiny returns the files of the tiny model, with some changed, or left out where the change is nil.
func tiny(t *testing.T, changes map[string][]byte) map[string][]byte {
	files, err := tinyFiles()
	if err != nil {
		t.Fatal(err)
	}
	files = maps.Clone(files)
	maps.Copy(files, changes)
	maps.DeleteFunc(files, func(_ string, data []byte) bool { return data == nil })
	return files
}

func folderOf(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t *testing.T, folder string) *Fixer {
	f, err := Open("neural", model.Config{Folder: folder, Device: "auto"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f
}
