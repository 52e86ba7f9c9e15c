package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// Parts returns the candidates that make up the patch.
func (p *Patch) Parts() []*Candidate { return append([]*Candidate{p.Candidate}, p.with...) }

// Changes returns one for each file that the patch edits.
func (p *Patch) Changes() (changes []critics.Change) {
	for _, c := range p.Parts() {
		i := slices.IndexFunc(changes, func(other critics.Change) bool { return other.Source == c.Source })
		if i < 0 {
			i, changes = len(changes), append(changes, critics.Change{Source: c.Source})
		}
		changes[i].Edits = java.Sorted(changes[i].Edits, c.Edits)
		changes[i].Imports = joined(changes[i].Imports, c.Imports)
	}
	return changes
}

func joined(imports, more []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(imports, more))))
}

// Uncured returns the tests that fail with each of the patches.
func Uncured(failing []*suite.Test, patches []Patch) []*suite.Test {
	return lists.Where(failing, func(test *suite.Test) bool {
		return !slices.ContainsFunc(patches, func(p Patch) bool {
			return !slices.ContainsFunc(p.Remaining, func(r *protocol.TestResult) bool { return r.ID == test.ID && r.Name == test.Name })
		})
	})
}

// Combine confirms patches that each cure some failing tests as one, without
// those that the others make needless. It returns nil if they do not go together.
func (s *Search) Combine(ctx context.Context, parts []Patch) (*Patch, error) {
	failing := s.Baseline.Failing()
	uncured := Uncured(failing, parts)
	for i := range slices.Backward(parts) {
		if rest := slices.Delete(slices.Clone(parts), i, i+1); len(Uncured(failing, rest)) == len(uncured) {
			parts = rest
		}
	}
	if len(parts) == 1 {
		return &parts[0], nil
	}
	p, cover := &Patch{Candidate: parts[0].Candidate, WholeSuite: true, Confidence: parts[0].Confidence}, faultloc.Cover{}
	for _, part := range parts[1:] {
		p.with, p.Confidence = append(p.with, part.Candidate), p.Confidence*part.Confidence
	}
	cover.Failing = suite.Indexes(lists.Where(failing, func(t *suite.Test) bool { return !slices.Contains(uncured, t) }))
	output, err := s.compile(ctx, p.Changes())
	if _, unproven := errors.AsType[*compiler.UnprovenError](err); unproven {
		s.Warn("patches that each cure some tests could not be tried together: " + err.Error())
		return nil, nil
	} else if err != nil || output == nil || output.Error != "" {
		return nil, err
	}
	p.Result, err = s.Confirmer.Judge(ctx, s.Stations[0], confirm.Trial{Output: output, Plan: s.tests.Plan(cover)})
	if err != nil || p.Verdict != protocol.Passes {
		return nil, err
	}
	found, err := s.hear(ctx, p.Changes()...)
	if found.Verdict != "" {
		s.Warn("patches that each cure some tests pass together, but " + found.Detail)
	}
	if err != nil || found.Verdict != "" {
		return nil, err
	}
	p.Doubts = found.Doubts
	return p, nil
}

// compileEach returns nil if one file's change may bear on the compilation of another's.
func (s *Search) compileEach(ctx context.Context, changes []critics.Change) (all *compiler.Output, err error) {
	for i := range changes {
		if len(changes) > 1 && !compiler.Contained(&changes[i]) {
			return nil, nil
		}
		output, err := s.Compiler.Exact(ctx, &changes[i])
		switch {
		case err != nil || output.Error != "":
			return output, err
		case all == nil:
			all = output
		case !all.Join(output):
			return nil, nil
		}
	}
	return all, nil
}

// compile returns nil for changes whose edits overlap.
func (s *Search) compile(ctx context.Context, changes []critics.Change) (*compiler.Output, error) {
	var files []patch.File
	for _, c := range changes {
		for i, e := range c.Edits[1:] {
			if e.Start < c.Edits[i].End {
				return nil, nil
			}
		}
		files = append(files, patch.File{Path: c.Source.Path, Before: c.Source.Raw, After: c.Source.Patched(c.AllEdits())})
	}
	if output, err := s.compileEach(ctx, changes); output != nil || err != nil {
		return output, err
	}
	output, err := s.Compiler.Rebuild(ctx, s.Stations[0].Sandbox, files)
	return output, cmp.Or(err, s.Stations[0].Reset())
}
