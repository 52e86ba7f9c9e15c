// Package tokenizer turns text into a pretrained model's tokens and back. Ollama's
// library does the work, on a tokenizer.json that is first adapted to it.
package tokenizer

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	ollama "github.com/ollama/ollama/mlxrunner/tokenizer"
)

// The files that Load reads. The second may be missing.
const (
	File       = "tokenizer.json"
	ConfigFile = "tokenizer_config.json"
)

// fimSpellings has each family's tokens that come before the prefix, the suffix and the middle.
var fimSpellings = [][3]string{
	{"<|fim_prefix|>", "<|fim_suffix|>", "<|fim_middle|>"}, // Qwen2.5-Coder
	{"<fim_prefix>", "<fim_suffix>", "<fim_middle>"},       // StarCoder and StarCoder2
	{"<｜fim▁begin｜>", "<｜fim▁hole｜>", "<｜fim▁end｜>"},       // DeepSeek-Coder
}

// Tokenizer never changes, so goroutines may share it.
type Tokenizer struct {
	// Start is what the model expects before any text.
	Start []int32
	// FIM has the tokens that come before the prefix, the suffix and the middle, or is nil.
	FIM []int32
	// Controls are the tokens that are no text, such as those above. Encode never gives one.
	Controls []int32
	// Texts has the bytes of each token, and "" for the controls.
	Texts []string

	library *ollama.Tokenizer
}

type addedToken struct {
	ID         int32  `json:"id"`
	Content    string `json:"content"`
	Special    bool   `json:"special"`
	Normalized bool   `json:"normalized"`
}

// isControl also takes the markers that are not flagged as special, as Qwen's and DeepSeek's for FIM are not.
func (t addedToken) isControl() bool {
	return t.Special || strings.HasPrefix(t.Content, "<") && strings.HasSuffix(t.Content, ">")
}

// description is what is read of tokenizer.json.
type description struct {
	Model         json.RawMessage `json:"model"`
	Decoder       json.RawMessage `json:"decoder"`
	AddedTokens   []addedToken    `json:"added_tokens"`
	Normalizer    step            `json:"normalizer"`
	PreTokenizer  step            `json:"pre_tokenizer"`
	PostProcessor step            `json:"post_processor"`
}

// Load reads the content of File and of ConfigFile, which may be nil.
func Load(file, config []byte) (*Tokenizer, error) {
	var d description
	if err := json.Unmarshal(file, &d); err != nil {
		return nil, err
	}
	t, controls := &Tokenizer{}, map[string]int32{}
	// The library would find these in users' source too.
	d.AddedTokens = slices.DeleteFunc(d.AddedTokens, func(added addedToken) bool {
		if added.isControl() {
			controls[added.Content], t.Controls = added.ID, append(t.Controls, added.ID)
		}
		return added.isControl()
	})
	var err error
	if t.library, err = d.load(); err != nil {
		return nil, err
	}
	t.Texts = d.texts(t.library, t.Controls)
	for _, names := range fimSpellings {
		if ids := lookUp(controls, names[:]...); ids != nil {
			t.FIM = ids
		}
	}
	t.Start = lookUp(controls, d.opening(config))
	const probe = "if (a_1 <= 10) {\n\treturn  \"B\";\n}"
	if t.Decode(t.Encode(probe)) != probe {
		return nil, errors.New("it does not keep the case and layout of code")
	}
	return t, nil
}

func (d description) load() (_ *ollama.Tokenizer, err error) {
	if d.Normalizer, err = adaptNormalizer(d.Normalizer); err != nil {
		return nil, err
	}
	adaptSplitting(d.PreTokenizer)
	adapted, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	return ollama.LoadFromBytes(adapted)
}

func (d description) texts(library *ollama.Tokenizer, controls []int32) []string {
	texts := make([]string, max(library.VocabSize(), int(slices.Max(append([]int32{0}, controls...)))+1))
	for id := range texts {
		texts[id] = library.Decode([]int32{int32(id)})
	}
	for _, added := range d.AddedTokens {
		if added.Content != "" {
			texts[added.ID] = added.Content
		}
	}
	for _, id := range controls {
		texts[id] = ""
	}
	return texts
}

// opening returns the name of the token that transformers puts before a text, or "".
func (d description) opening(config []byte) string {
	var c struct {
		Add   *bool           `json:"add_bos_token"`
		Token json.RawMessage `json:"bos_token"`
	}
	if json.Unmarshal(config, &c) != nil || c.Add == nil {
		return templateOpening(d.PostProcessor)
	}
	// The token is a string, or an object with one.
	var name string
	var token addedToken
	if !*c.Add || json.Unmarshal(c.Token, &name) != nil && json.Unmarshal(c.Token, &token) != nil {
		return ""
	}
	return cmp.Or(name, token.Content)
}

// lookUp returns nil unless all the names are known.
func lookUp(controls map[string]int32, names ...string) (ids []int32) {
	for _, name := range names {
		id, known := controls[name]
		if !known {
			return nil
		}
		ids = append(ids, id)
	}
	return ids
}

// Encode returns the tokens of a piece of text, with nothing added.
func (t *Tokenizer) Encode(text string) []int32 { return t.library.Encode(text, false) }

// Decode returns the text of tokens.
func (t *Tokenizer) Decode(tokens []int32) string {
	var b strings.Builder
	for _, token := range tokens {
		b.WriteString(t.Texts[token])
	}
	return b.String()
}
