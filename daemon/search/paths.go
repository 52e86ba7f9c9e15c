package search

import (
	"context"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/internal/java"
)

// followPaths finds the share of passing tests that a passing candidate sends down other paths in its file.
func (j judge) followPaths(ctx context.Context, c *Candidate) error {
	output, err := j.Compiler.Exact(ctx, &c.Change)
	if err != nil || output.Error != "" {
		return err // Confirmation deals with what does not compile.
	}
	// Its own few classes are also quicker to load again than its batch's.
	c.trial = tests.Trial{Load: output.Load(), Plan: c.trial.Plan, Attempt: c.trial.Attempt}
	usual, err := j.tests.UsualPaths(ctx, j.station, c.trial.Plan, c.site.File)
	if err != nil || len(usual) == 0 {
		return err
	}
	now, err := j.tests.Paths(ctx, j.station, c.trial, c.site.File)
	share := diverted(usual, now, keptLines(c.Source.Text, java.Apply(c.Source.Text, c.AllEdits())))
	j.update(func() { c.diverted = share })
	return err
}

// diverted returns the share of tests whose paths differ on the lines that an edit has kept.
func diverted(usual, now tests.Paths, moved map[int]int) float64 {
	count := 0
	for test, lines := range now {
		for old, patched := range moved {
			if usual[test] != nil && ran(usual[test], old) != ran(lines, patched) {
				count++
				break
			}
		}
	}
	return float64(count) / float64(len(usual))
}

func ran(lines []byte, line int) bool { return line/8 < len(lines) && lines[line/8]>>(line%8)&1 != 0 }

var lineEnd = regexp.MustCompile(`\r\n?|\n`)

// keptLines maps the numbers of the lines that two files share. It leaves out
// lone braces, on which javac puts jumps as the code around them needs.
func keptLines(a, b string) map[int]int {
	trimmed := func(text string) (lines []string) {
		for _, line := range lineEnd.Split(text, -1) {
			lines = append(lines, strings.TrimSpace(line))
		}
		return lines
	}
	old, kept, i, shift := trimmed(a), map[int]int{}, 0, 0
	for _, d := range append(lcs.DiffLines(old, trimmed(b)), lcs.Diff{Start: len(old)}) {
		for ; i < d.Start; i++ {
			if old[i] != "}" {
				kept[i+1] = i + 1 + shift
			}
		}
		i, shift = d.End, d.ReplEnd-d.End
	}
	return kept
}
