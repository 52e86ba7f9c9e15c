package bench

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// turns is the order in which a draw takes from each verdict. Nearly all of a
// search's candidates fail the first test, so a uniform draw would show little else.
var turns = []protocol.Verdict{
	protocol.StillFails, protocol.BreaksOthers, protocol.Passes, protocol.TimedOut, protocol.DoesNotCompile, protocol.StillFails, protocol.BreaksOthers,
}

// audit draws candidates from a search, to compare the fast path with fresh JVMs.
type audit struct {
	size int
	// byVerdict is not written to after newAudit.
	byVerdict map[protocol.Verdict]*sample
	// drawn maps the names of patch files to what the search said of them.
	drawn map[string]critics.Judgement
}

func newAudit(size int) *audit {
	a := &audit{size: size, byVerdict: map[protocol.Verdict]*sample{}, drawn: map[string]critics.Judgement{}}
	for _, verdict := range turns {
		a.byVerdict[verdict] = newSample(size)
	}
	return a
}

func (a *audit) observe(change *critics.Change, j critics.Judgement) {
	if s := a.byVerdict[j.Verdict]; s != nil {
		s.add(change, j)
	}
}

// draw writes the candidates and the reference into a folder, where they stay to be read.
func (a *audit) draw(folder, reference string) error {
	text, err := os.ReadFile(reference)
	if err = errors.Join(err, os.RemoveAll(folder), os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, referenceFile), text, 0o644)); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	for turn := 0; len(a.drawn) < a.size && turn < a.size*len(turns); turn++ {
		s := a.byVerdict[turns[turn%len(turns)]]
		if len(s.chosen) == 0 {
			continue
		}
		i := random.IntN(len(s.chosen))
		c, name := s.chosen[i], fmt.Sprintf("%04d.patch", len(a.drawn)+1)
		s.chosen, a.drawn[name] = slices.Delete(s.chosen, i, i+1), c.Judgement
		diff, err := patch.Diff(c.change.Source.Path, c.change.Source.Raw, c.change.Source.Patched(c.change.AllEdits()))
		if err = cmp.Or(err, os.WriteFile(filepath.Join(folder, name), []byte(diff), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// compare takes validate's verdicts on the folder, by each path.
func (a *audit) compare(report *protocol.Report, fast, fresh []protocol.PatchVerdict) (comparisons []protocol.Comparison) {
	// side turns a timeout into the verdict of the tests that it happened in.
	side := func(v protocol.PatchVerdict) protocol.Verdict {
		switch {
		case v.Verdict != protocol.TimedOut || len(v.FailingTests) == 0:
			return v.Verdict
		case slices.ContainsFunc(report.FailingTests, func(t protocol.FailingTest) bool { return t.Name == v.FailingTests[0].Name }):
			return protocol.StillFails
		}
		return protocol.BreaksOthers
	}
	for i, truth := range fresh {
		searched := a.drawn[truth.Patch]
		c := protocol.Comparison{
			Patch: truth.Patch, Reference: truth.Patch == referenceFile, Search: searched.Verdict,
			Fast: fast[i].Verdict, JudgedBy: fast[i].JudgedBy, Fresh: truth.Verdict,
		}
		// The search tries again after a timeout, and asks only the failing tests that reach a change.
		provisional := c.Search == "" || c.Search == protocol.TimedOut ||
			searched.Partial && side(truth) == protocol.StillFails && (c.Search == protocol.Passes || c.Search == protocol.BreaksOthers)
		if c.Differs = side(fast[i]) != side(truth) || !provisional && c.Search != side(truth); c.Differs {
			c.Evidence = fmt.Sprintf("search: %s %s; fast: %v %s; fresh: %v %s",
				searched.Test, searched.Detail, fast[i].FailingTests, fast[i].Detail, truth.FailingTests, truth.Detail)
		}
		comparisons = append(comparisons, c)
	}
	return comparisons
}

func addUp(t *protocol.Trust, comparisons []protocol.Comparison) {
	for _, c := range comparisons {
		if c.Reference {
			t.References++
		} else {
			t.Candidates++
		}
		t.Fast[c.Fast]++
		t.JudgedBy[c.JudgedBy]++
		switch {
		case c.Fast == protocol.NotJudged || c.Fresh == protocol.NotJudged:
			t.NotJudged++
		case c.Differs:
			t.Differ++
		case c.Fast != c.Fresh:
			t.TimeoutOrFailure++
		}
	}
}
