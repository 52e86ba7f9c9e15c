package search

import (
	"context"
	"maps"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/internal/java"
)

// A fix is for the cases that fail, and mostly leaves passing tests on their paths (Xiong et al., PATCH-SIM).
// These are the odds for a patch that no passing test reaches, that diverts a few, and that diverts all.
const unreachedOdds, divertsFewOdds, divertsAllOdds = 0.7, 0.3, 0.05

// weighPaths marks a passing candidate down by the share of passing tests that run other lines of its file with it.
func (j judge) weighPaths(ctx context.Context, c *Candidate, trial tests.Trial) error {
	odds := unreachedOdds
	if len(trial.Plan.Covering) > 0 {
		output, err := j.Compiler.Exact(ctx, &c.Change)
		if err != nil || output.Error != "" {
			return err // Confirmation deals with what does not compile.
		}
		trial.Load = output.Load()
		paths, err := j.tests.Paths(ctx, j.station, trial, c.site.File)
		if err != nil {
			return err
		}
		switch diverted := j.diverted(c, paths); {
		case diverted > 0:
			odds = divertsFewOdds + (divertsAllOdds-divertsFewOdds)*float64(diverted)/float64(len(paths))
		case len(paths) > 0:
			odds = 1
		}
	}
	j.update(func() { c.pathOdds = odds })
	return nil
}

// diverted counts the tests whose paths differ on the lines that the candidate leaves as they are.
func (s *Search) diverted(c *Candidate, paths map[int][]byte) (count int) {
	moved := keptLines(c.Source.File, java.Parse("", java.Apply(c.Source.Text, c.AllEdits())))
	for test, now := range paths {
		before := maps.Collect(s.Baseline.Spectra.Files(test))[c.site.File]
		for old, patched := range moved {
			if ran(before, old) != ran(now, patched) {
				count++
				break
			}
		}
	}
	return count
}

func ran(lines []byte, line int) bool { return line/8 < len(lines) && lines[line/8]>>(line%8)&1 != 0 }

// keptLines maps the numbers of the lines that two files share. It leaves out
// lone braces, on which javac puts jumps as the code around them needs.
func keptLines(a, b *java.File) map[int]int {
	lines := func(f *java.File) []string {
		all := make([]string, f.Lines())
		for i := range all {
			start, end := f.LineSpan(i + 1)
			all[i] = strings.TrimSpace(f.Text[start:end])
		}
		return all
	}
	old, kept, i, shift := lines(a), map[int]int{}, 0, 0
	for _, d := range append(lcs.DiffLines(old, lines(b)), lcs.Diff{Start: len(old)}) {
		for ; i < d.Start; i++ {
			if old[i] != "}" {
				kept[i+1] = i + 1 + shift
			}
		}
		i, shift = d.End, d.ReplEnd-d.End
	}
	return kept
}
