package tokenizer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// load gives each printable ASCII character its code as its token, and has "12" as 127.
func load(fields, config string) (*Tokenizer, error) {
	vocabulary := `"ĉ": 9, "Ċ": 10, "Ġ": 32, "12": 127`
	for c := '!'; c <= '~'; c++ {
		vocabulary += fmt.Sprintf(", %q: %d", string(c), c)
	}
	return Load(fmt.Appendf(nil, `{%s, "model": {"type": "BPE", "vocab": {%s}, "merges": ["1 2"]}}`, fields, vocabulary), []byte(config))
}

func added(names ...string) string {
	var tokens []string
	for i, name := range names {
		tokens = append(tokens, fmt.Sprintf(`{"id": %d, "content": %q, "special": %t}`, 128+i, name, i == 0))
	}
	return `"added_tokens": [` + strings.Join(tokens, ", ") + "]"
}

func TestHowFamiliesDiffer(t *testing.T) {
	const template = `, "post_processor": {"type": "Sequence", "processors": [{"type": "ByteLevel"},
		{"type": "TemplateProcessing", "single": [{"SpecialToken": {"id": "<s>"}}, {"Sequence": {"id": "A"}}]}]}`
	const digits = `"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "Digits", "individual_digits": %t}, {"type": "ByteLevel", "add_prefix_space": true}]}`
	for _, c := range []struct{ fields, config, want string }{
		{added("<s>"), "", "[] [] [127]"},
		{added("<s>", "<|fim_prefix|>", "<|fim_middle|>", "<|fim_suffix|>"), "", "[] [129 131 130] [127]"},
		{added("<s>", "<fim_prefix>", "<fim_middle>", "<fim_suffix>"), "", "[] [129 131 130] [127]"},
		{added("<s>", "<｜fim▁hole｜>", "<｜fim▁begin｜>", "<｜fim▁end｜>"), `{"add_bos_token": true, "bos_token": {"content": "<s>"}}`, "[128] [130 129 131] [127]"},
		{added("<s>", "<fim_prefix>"), `{"add_bos_token": true, "bos_token": "<s>"}`, "[128] [] [127]"},
		{added("<s>") + template, "{}", "[128] [] [127]"},
		{added("<s>") + template, `{"add_bos_token": false, "bos_token": "<s>"}`, "[] [] [127]"},
		{fmt.Sprintf(digits, true), "", "[] [] [49 50]"},
		{fmt.Sprintf(digits, false), "", "[] [] [127]"},
		{`"normalizer": {"type": "Sequence", "normalizers": [{"type": "Lowercase"}]}`, "", `unsupported normalizer "Lowercase"`},
		{`"pre_tokenizer": {"type": "Whitespace"}`, "", `unsupported pretokenizer "Whitespace"`},
		{`"pre_tokenizer": {"type": "Split", "pattern": {"Regex": "\\s"}, "behavior": "Removed"}`, "", "it does not keep the case and layout of code"},
	} {
		tokenizer, err := load(c.fields, c.config)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(tokenizer.Start, tokenizer.FIM, tokenizer.Encode("12"))
		}
		if got != c.want {
			t.Errorf("%s with %s gave %s", c.fields, c.config, got)
		}
	}
}

func TestSourceStaysText(t *testing.T) {
	names := []string{"[END]", "<|fim_prefix|>", "<|fim_middle|>", "<|fim_suffix|>", "    "}
	tokenizer, err := load(added(names...), "")
	if err != nil || !slices.Equal(tokenizer.Encode("    "), []int32{132}) {
		t.Fatalf("an added token that is text was lost: %v", err)
	}
	rapid.Check(t, func(t *rapid.T) {
		piece := rapid.OneOf(rapid.SampledFrom(names), rapid.StringMatching(`[ -~\t\n]*`))
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		// A control has no text, so one among the tokens would show.
		if got := tokenizer.Decode(tokenizer.Encode(text)); got != text {
			t.Fatalf("got %q", got)
		}
	})
}
