package job

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

func (j *job) writePatches(result search.Result) error {
	for i := range result.Patches {
		if err := j.writePatch(patchFile(i), &result.Patches[i]); err != nil {
			return err
		}
	}
	for _, miss := range result.NearMisses {
		edit, err := j.describe(&miss.Change, miss.Candidate)
		if err != nil {
			return err
		}
		j.report.NearMisses = append(j.report.NearMisses, protocol.NearMiss{Edit: edit, Verdict: miss.Verdict, Test: miss.Test, Detail: miss.Detail})
	}
	return nil
}

func (j *job) writePatch(name string, p *search.Patch) error {
	reported := protocol.Patch{File: name, ConfirmedOn: protocol.WholeSuite, TestsPassed: p.Passed, Confidence: p.Confidence, Doubts: p.Doubts}
	var raw, shown strings.Builder
	for _, c := range p.Changes() {
		parts := slices.DeleteFunc(p.Parts(), func(part *search.Candidate) bool { return part.Source != c.Source })
		edit, err := j.describe(&c, parts...)
		diff, failure := patch.Diff(j.inRepository(c.Source.Abs), c.Source.Raw, c.Source.Patched(c.AllEdits()))
		if err = cmp.Or(err, failure); err != nil {
			return err
		}
		raw.WriteString(diff)
		shown.WriteString(edit.Diff)
		reported.Files = append(reported.Files, edit)
	}
	if reported.Edit = reported.Files[0]; len(reported.Files) == 1 {
		reported.Files = nil
	}
	reported.Diff = shown.String()
	for _, part := range p.Parts() {
		reported.RemovesBehaviour = reported.RemovesBehaviour || part.Removes || part.Caveat == protocol.DisablesCode
		reported.Caveat = cmp.Or(reported.Caveat, part.Caveat)
	}
	if !p.WholeSuite {
		reported.ConfirmedOn = protocol.CoveringTests
	}
	for _, test := range p.Remaining {
		reported.StillFailing = append(reported.StillFailing, test.Name)
	}
	j.report.Patches = append(j.report.Patches, reported)
	return j.write(name, []byte(raw.String()))
}

// describe is for the change to one file that some candidates make.
func (j *job) describe(c *critics.Change, by ...*search.Candidate) (protocol.Edit, error) {
	var rules []string
	for _, part := range by {
		rules = append(rules, part.Rule)
	}
	diff, err := patch.Diff(j.inRepository(c.Source.Abs), []byte(c.Source.Text), []byte(java.Apply(c.Source.Text, c.AllEdits())))
	return protocol.Edit{
		Fixer: by[0].Fixer, Rule: strings.Join(slices.Compact(rules), " + "), Source: c.Source.Path, Line: c.Source.Line(c.Edits[0].Start), Diff: diff,
	}, err
}
