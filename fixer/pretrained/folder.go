package pretrained

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/fixer/pretrained/decoder"
	"github.com/repaird/repaird/fixer/pretrained/tokenizer"
)

const configFile = "config.json"

// graphPatterns say where a graph may be, best first. The last two are quantized ones.
var graphPatterns = []string{"model.onnx", "onnx/model.onnx", "model_*.onnx", "onnx/model_*.onnx"}

// Holds reports whether a folder has a model in Hugging Face's layout, and not in ours.
func Holds(folder string) bool {
	return folder != "" && exists(filepath.Join(folder, configFile)) && !exists(filepath.Join(folder, model.ManifestFile))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Identity changes with the files of a model's folder, which are too large to read for that.
func Identity(folder string) string {
	if !Holds(folder) {
		return ""
	}
	var b strings.Builder
	names, _ := needed(filesIn(folder), folder) // Open says what is wrong.
	for _, name := range append(names, configFile) {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil {
			fmt.Fprintln(&b, name, info.Size(), info.ModTime())
		}
	}
	return b.String()
}

// filesIn returns the names in a folder and in its folder for ONNX.
func filesIn(folder string) []string {
	// The patterns are valid.
	top, _ := fs.Glob(os.DirFS(folder), "*")
	below, _ := fs.Glob(os.DirFS(folder), "onnx/*")
	return append(top, below...)
}

// needed returns those of a model's files that are loaded besides its configuration.
// The graph comes last, so that a fetch in this order which has it is whole.
func needed(names []string, source string) ([]string, error) {
	graph := graphAmong(names)
	switch {
	case graph == "":
		return nil, fmt.Errorf("it has no model.onnx; %s", exportAdvice(source))
	case !slices.Contains(names, tokenizer.File):
		return nil, fmt.Errorf("it has no %s; %s", tokenizer.File, exportAdvice(source))
	}
	files := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		weights := strings.HasPrefix(name, graph+"_data") || name == graph+".data"
		return !weights && name != tokenizer.File && name != tokenizer.ConfigFile
	})
	return append(files, graph), nil
}

func graphAmong(names []string) string {
	for _, pattern := range graphPatterns {
		for _, name := range slices.Sorted(slices.Values(names)) {
			if matches, _ := path.Match(pattern, name); matches {
				return name
			}
		}
	}
	return ""
}

// exportAdvice gives the command that exports the model in a folder, or the one with an id.
func exportAdvice(source string) string {
	if !regexp.MustCompile(`^[\w./-]+$`).MatchString(source) {
		source = "'" + strings.ReplaceAll(source, "'", `'\''`) + "'"
	}
	return fmt.Sprintf("export it with `optimum-cli export onnx --task text-generation-with-past --model %s FOLDER`, "+
		"which `pip install 'optimum-onnx[onnxruntime]'` brings, and give that FOLDER as model", source)
}

// readConfig refuses any model that does not write text from left to right.
func readConfig(folder string) (decoder.Config, error) {
	var c struct {
		decoder.Config
		Kind           string   `json:"model_type"`
		Architectures  []string `json:"architectures"`
		EncoderDecoder bool     `json:"is_encoder_decoder"`
	}
	data, err := os.ReadFile(filepath.Join(folder, configFile))
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	if err != nil {
		return c.Config, fmt.Errorf("read %s: %w", configFile, err)
	}
	const advice = "choose a decoder-only language model, such as Qwen2.5-Coder or DeepSeek-Coder"
	causal := func(name string) bool {
		return strings.HasSuffix(name, "ForCausalLM") || strings.HasSuffix(name, "LMHeadModel")
	}
	switch {
	case c.Kind == "":
		return c.Config, errors.New(configFile + " has no model_type, so this is no model; " + advice)
	case c.EncoderDecoder:
		return c.Config, fmt.Errorf("it is an encoder-decoder (%s), which repair cannot use; %s", c.Kind, advice)
	case len(c.Architectures) > 0 && !slices.ContainsFunc(c.Architectures, causal):
		return c.Config, fmt.Errorf("it is a %s, which repair cannot use; %s", c.Architectures[0], advice)
	}
	return c.Config, nil
}
