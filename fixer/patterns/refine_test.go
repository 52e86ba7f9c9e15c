package patterns

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/jvm/jvmtest"
)

func refine(t rapid.TB, site fixer.Site, leads ...fixer.Candidate) []fixer.Candidate {
	refined, err := catalogue(All).Refine(context.Background(), site, leads)
	if err != nil {
		t.Fatal(err)
	}
	return refined
}

// These fixtures are like the rules', with lead.diff: a candidate that want.diff must follow from.
func TestLeadsAreFollowed(t *testing.T) {
	compiler := jvmtest.Compiler(t)
	paths, _ := filepath.Glob("testdata/leads/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			f := readFixture(t, compiler, path)
			site := f.marked["fix"][0]
			first := propose(t, New(), site)
			if indexOf(first, f.want) >= 0 {
				t.Fatal("the first round has the fix already")
			}
			lead := indexOf(first, f.lead)
			if lead < 0 {
				t.Fatal("the first round lacks the lead")
			}
			refined := refine(t, site, first[lead])
			fix := indexOf(refined, f.want)
			if fix < 0 {
				t.Fatalf("none of %d refinements is\n%s", len(refined), f.want)
			}
			if errors := compile(t, compiler, patched(refined[fix])); errors != nil {
				t.Errorf("the fix does not compile: %v", errors)
			}
			t.Logf("rank %d of %d, prior %.2g", fix+1, len(refined), refined[fix].Prior)
		})
	}
}

func indexOf(candidates []fixer.Candidate, diff string) int {
	return slices.IndexFunc(candidates, func(c fixer.Candidate) bool { return changedLines(c) == diff })
}

func TestAnyLeadGivesCandidatesThatParse(t *testing.T) {
	file := java.Parse("Shelf.java", shelf(t))
	sites := sitesOf(file, factsOf(t, jvmtest.Compiler(t), file))
	all, err := New().Propose(t.Context(), sites)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		i := rapid.IntRange(0, len(sites)-1).Filter(func(i int) bool { return len(all[i]) > 0 }).Draw(t, "site")
		refined := refine(t, sites[i], rapid.SampledFrom(all[i]).Draw(t, "lead"))
		checkContract(t, refined[:min(len(refined), 100)])
		for j := 0; j < len(refined); j += len(refined)/5 + 1 {
			if !java.Parses(patched(refined[j]).Text) {
				t.Fatalf("a refinement does not parse:\n%s", changedLines(refined[j]))
			}
		}
	})
}
