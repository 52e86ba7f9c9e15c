package kit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Each method here checks the plugin's reply, so that its caller can trust the reply's form.

// Propose implements Fixer.
func (c *Client) Propose(ctx context.Context, sites []Site) ([][]Candidate, error) {
	proposed, err := callAbout[[][]Candidate](ctx, c, "Propose", pack(sites))
	if err != nil {
		return nil, err
	} else if len(proposed) != len(sites) {
		return nil, fmt.Errorf("it answered for %d of %d sites", len(proposed), len(sites))
	}
	for i, candidates := range proposed {
		for _, candidate := range candidates {
			if err := check(sites[i].File, candidate.Edits, candidate.Imports, isClass); err != nil {
				return nil, err
			} else if !(0 <= candidate.Prior && candidate.Prior <= maxPrior) {
				return nil, fmt.Errorf("it gave a prior of %g, which is no probability", candidate.Prior)
			}
		}
	}
	return proposed, nil
}

// maxPrior allows for rounding.
const maxPrior = 1.001

// Score implements Scorer.
func (c *Client) Score(ctx context.Context, site Site, candidates []Candidate) ([]float64, error) {
	r := pack([]Site{site})
	r.Candidates = candidates
	scores, err := callAbout[[]float64](ctx, c, "Score", r)
	if err == nil && len(scores) != len(candidates) {
		return nil, fmt.Errorf("it scored %d of %d candidates", len(scores), len(candidates))
	}
	return scores, err
}

// Advise implements Adviser.
func (c *Client) Advise(ctx context.Context, q Question) (Answer, error) {
	answer, err := callAbout[Answer](ctx, c, "Advise", &request{Question: q})
	if err != nil {
		return answer, err
	}
	return answer, check(&q.File, answer.Edits, answer.Imports, isImport)
}

// Review implements Critic.
func (c *Client) Review(ctx context.Context, patch []Change) (Opinion, error) {
	opinion, err := callAbout[Opinion](ctx, c, "Review", &request{Patch: patch})
	switch {
	case err != nil || opinion.Stance == Accept:
	case opinion.Stance != Doubt && opinion.Stance != Reject:
		err = fmt.Errorf("it took the stance %d, which does not exist", opinion.Stance)
	case strings.TrimSpace(opinion.Reason) == "":
		err = errors.New("it objected to a patch and gave no reason")
	}
	return opinion, err
}

// isClass reports whether name is a qualified one.
func isClass(name string) bool {
	foreign := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && r != '_' && r != '$' }
	return !slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return part == "" || strings.ContainsFunc(part, foreign) })
}

func isImport(name string) bool {
	return isClass(strings.TrimSuffix(strings.TrimPrefix(name, "static "), ".*"))
}

func check(file *File, edits []Edit, imports []string, importable func(string) bool) error {
	between := func(at int) bool { return at == len(file.Text) || utf8.RuneStart(file.Text[at]) }
	end := 0
	for _, e := range edits {
		switch {
		case e.Start < 0 || e.End < e.Start || e.End > len(file.Text):
			return fmt.Errorf("it edits bytes %d to %d, which are outside %s, the only file that it may edit there", e.Start, e.End, file.Path)
		case e.Start < end:
			return fmt.Errorf("its edits to %s overlap, or are out of order", file.Path)
		case !between(e.Start) || !between(e.End) || !utf8.ValidString(e.Text):
			return fmt.Errorf("an edit to %s splits a character; offsets count the bytes of UTF-8", file.Path)
		}
		end = e.End
	}
	for _, name := range imports {
		if !importable(name) {
			return fmt.Errorf("it imports %.100q, which is no class's name", name)
		}
	}
	return nil
}
