package tokenizer

import "fmt"

// step is a part of a tokenizer's pipeline, which may be a sequence of others.
type step = map[string]any

// leaves returns the steps of a pipeline, in order. Its sequences have theirs under key.
func leaves(s step, key string) (all []step) {
	if s == nil {
		return nil
	}
	if s["type"] != "Sequence" {
		return []step{s}
	}
	parts, _ := s[key].([]any)
	for _, part := range parts {
		inner, _ := part.(step)
		all = append(all, leaves(inner, key)...)
	}
	return all
}

// adaptNormalizer returns the one step that the library must take. It would pass over
// a sequence, or a step that it does not know, without a word.
func adaptNormalizer(normalizer step) (kept step, err error) {
	for _, s := range leaves(normalizer, "normalizers") {
		switch {
		case s["type"] == "Prepend": // See adaptSplitting.
		case kept == nil && (s["type"] == "NFC" || s["type"] == "Replace" && s["content"] == "▁"):
			kept = s
		default:
			return nil, fmt.Errorf("unsupported normalizer %q", s["type"])
		}
	}
	return kept, nil
}

// adaptSplitting puts the step for digits, which the library lacks, in other words. And it
// keeps a space from being put before a text, since ours are pieces of a file.
func adaptSplitting(splitter step) {
	for _, s := range leaves(splitter, "pretokenizers") {
		switch s["type"] {
		case "Digits":
			pattern := `\p{N}+`
			if s["individual_digits"] == true {
				pattern = `\p{N}`
			}
			s["type"], s["pattern"], s["behavior"] = "Split", step{"Regex": pattern}, "Isolated"
		case "ByteLevel":
			s["add_prefix_space"] = false
		case "Metaspace":
			s["prepend_scheme"] = "never"
		}
	}
}

// templateOpening returns the name of the token that a post-processor puts first, or "".
func templateOpening(processor step) string {
	for _, s := range leaves(processor, "processors") {
		if pieces, _ := s["single"].([]any); len(pieces) > 0 {
			first, _ := pieces[0].(step)
			token, _ := first["SpecialToken"].(step)
			name, _ := token["id"].(string)
			return name
		}
	}
	return ""
}
