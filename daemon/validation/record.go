package validation

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// Limits of what a verdict keeps, since there may be a million.
const (
	maxFailing = 10
	maxFailure = 500
	maxDetail  = 4000
)

const progressEvery = 3 * time.Second

// settle gives a patch its verdict.
func (r *Run) settle(index int, route protocol.Route, verdict protocol.Verdict, detail string, failing ...protocol.FailingTest) {
	v := &r.verdicts[index]
	v.Verdict, v.JudgedBy, v.Detail, r.stages[index] = verdict, route, clip(detail, maxDetail), done
	for _, test := range failing[:min(len(failing), maxFailing)] {
		v.FailingTests = append(v.FailingTests, protocol.FailingTest{Name: test.Name, Failure: clip(test.Failure, maxFailure)})
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.judged++; time.Since(r.said) > progressEvery {
		r.said = time.Now()
		r.Progress(r.judged)
	}
}

// postpone hands a patch to a later stage. why stands in its verdict until that gives one.
func (r *Run) postpone(index int, next stage, why string) {
	if r.stages[index] = next; why != "" {
		r.verdicts[index].Detail = why
	}
}

func (r *Run) flag(index int, flag protocol.PatchFlag, holds bool) {
	if v := &r.verdicts[index]; holds && !slices.Contains(v.Flags, flag) {
		v.Flags = append(v.Flags, flag)
	}
}

// isTwin reports whether another patch makes the same change, and is judged for both.
func (r *Run) isTwin(c *candidate) bool {
	digest := c.digest()
	r.mu.Lock()
	defer r.mu.Unlock()
	first, seen := r.firsts[digest]
	if !seen {
		r.firsts[digest] = c.index
		return false
	}
	r.twins[c.index], r.stages[c.index] = first, done
	r.judged++
	return true
}

func (r *Run) finish() {
	for twin, first := range r.twins {
		r.verdicts[twin] = r.verdicts[first]
		r.verdicts[twin].Patch = r.Patches.Names[twin]
	}
	later := 0
	for i := range r.verdicts {
		v := &r.verdicts[i]
		if i >= protocol.MaxDiffs {
			if v.Verdict != protocol.Passes || later == protocol.MaxDiffs {
				continue
			}
			later++
		}
		// What does not apply may be no patch at all, but a link to any file.
		if text, err := patch.Read(filepath.Join(r.Patches.Dir, v.Patch)); err == nil && len(text) <= protocol.MaxDiffBytes && patch.IsDiff(text) {
			v.Diff = strings.ToValidUTF8(string(text), "\uFFFD")
		}
	}
}

func clip(text string, size int) string {
	if len(text) > size {
		return strings.ToValidUTF8(text[:size], "") + "..."
	}
	return strings.Clone(text) // It may be part of a far longer one.
}
