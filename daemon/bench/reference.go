package bench

import (
	"fmt"
	"slices"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// applyPatch applies a diff in memory to the files under root.
func applyPatch(path, root string) ([]patch.File, error) {
	text, err := patch.Read(path)
	if err != nil {
		return nil, err
	}
	files, err := patch.NewTree(root).Apply(text)
	if err != nil {
		return nil, fmt.Errorf("%s does not apply: %w", path, err)
	}
	if len(files) == 0 || len(files[0].Lines) == 0 {
		return nil, fmt.Errorf("%s must begin with a change to a file's lines", path)
	}
	return files, nil
}

// reference is the developer's fix.
type reference struct {
	path  string
	files []patch.File
}

func readReference(path, root string) (*reference, error) {
	files, err := applyPatch(path, root)
	return &reference{path, files}, err
}

func tokens(source []byte) []string { return java.Parse("", string(source)).Root.Tokens() }

// matches reports whether a patch is the reference, token for token.
func (r *reference) matches(patched []patch.File) bool {
	return slices.EqualFunc(r.files, patched, func(a, b patch.File) bool {
		return a.Path == b.Path && slices.Equal(tokens(a.After), tokens(b.After))
	})
}

// rankIn returns the place among the suspects, from 1, of the best line that
// the reference changes, averaged over the lines that tie with it. It is 0 if
// none of them is a suspect.
func (r *reference) rankIn(suspects []protocol.Suspect, score func(protocol.Suspect) float64) float64 {
	best := 0.0
	for _, s := range suspects {
		if slices.ContainsFunc(r.files, func(f patch.File) bool { return f.Path == s.File && slices.Contains(f.Lines, s.Line) }) {
			best = max(best, score(s))
		}
	}
	if best == 0 {
		return 0
	}
	above, tied := 0, 0
	for _, s := range suspects {
		if score(s) > best {
			above++
		} else if score(s) == best {
			tied++
		}
	}
	return float64(above) + float64(tied+1)/2
}
