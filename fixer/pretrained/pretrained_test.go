package pretrained

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
)

var withoutFIM = map[string][]byte{"tokenizer.json": tinyTokenizer("<|endoftext|>")}

func siteOn(text string, line int) fixer.Site {
	return fixer.Site{Node: java.Parse("A.java", text).AnchorsOn(line)[0]}
}

// wantProposed returns the candidate that replaces a text in the site's file. The model must be sure of it.
func wantProposed(t *testing.T, f *Fixer, site fixer.Site, old, text string) fixer.Candidate {
	t.Helper()
	all, err := f.Propose(t.Context(), []fixer.Site{site})
	if err != nil {
		t.Fatal(err)
	}
	file, sum := site.Node.File, 0.0
	for _, c := range all[0] {
		if sum += c.Prior; sum > 1 || !java.Parses(java.Apply(file.Text, c.Edits)) {
			t.Errorf("%+v brings the priors to %g", c.Edits, sum)
		}
	}
	i := slices.IndexFunc(all[0], func(c fixer.Candidate) bool {
		return java.Apply(file.Text, c.Edits) == strings.Replace(file.Text, old, text, 1)
	})
	if i < 0 || all[0][i].Prior < 0.05 {
		t.Fatalf("%q is candidate %d of %+v", text, i, all[0])
	}
	return all[0][i]
}

func TestFillsInTheMiddle(t *testing.T) {
	f := open(t, folderOf(t, tiny(t, nil)))
	if got := f.Status(); got != "fills in the middle with a pretrained model, on cpu" {
		t.Error(got)
	}
	for _, save := range []func(string) string{
		strings.Clone,
		func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		for _, mark := range []string{"", "\ufeff"} {
			text := mark + save(buggy)
			wantProposed(t, f, siteOn(text, 3), "i > v", "i >= v")
			wantProposed(t, f, siteOn(text, 4), ", 1)", ", h(i, 2))")
			wantProposed(t, f, siteOn(text, 4), "return g", save("if (i < 0) {\n\t\t\treturn -1;\n\t\t}\n\t\treturn g"))
		}
	}
}

func TestContinuesAndScores(t *testing.T) {
	f, site := open(t, folderOf(t, tiny(t, withoutFIM))), siteOn(buggy, 3)
	fix := wantProposed(t, f, site, "i > v", "i >= v")
	with := func(text string) fixer.Candidate {
		return fixer.Candidate{File: fix.File, Edits: []java.Edit{site.Node.Child("condition").Unwrapped().Replace(text)}}
	}
	scores, err := f.Score(t.Context(), site, []fixer.Candidate{fix, with("i == v.length"), with("i > v.length"), with(strings.Repeat("i", 2*maxLine))})
	if err != nil || math.Abs(scores[0]-math.Log(fix.Prior)) > 2.5 || !(scores[1] < scores[0]-3) || !math.IsNaN(scores[2]) || !math.IsNaN(scores[3]) {
		t.Errorf("a prior of %g, an odd change, none and a long one score %v, %v", fix.Prior, scores, err)
	}
}

func TestScoresWithTheSuffixInView(t *testing.T) {
	f, site := open(t, folderOf(t, tiny(t, nil))), siteOn(buggy, 3)
	change := fixer.Candidate{File: site.Node.File, Edits: []java.Edit{site.Node.Child("condition").Replace("(true)")}}
	_, got := f.versions(change)
	want := slices.Concat([]int32{fimPrefix}, bytesOf("class A {\n\tint f(int[] v, int i) {\n"), []int32{fimSuffix},
		bytesOf("\n\t\treturn g(v[i], 1);\n\t}\n}\n"), []int32{fimMiddle}, bytesOf("\t\tif (true) return 0;"), []int32{endOfText})
	scores, err := f.Score(t.Context(), site, []fixer.Candidate{change})
	if !slices.Equal(got, want) || err != nil || !(scores[0] <= math.Log(placeChance)) {
		t.Errorf("%v score %v, %v", got, scores, err)
	}
}

// The model has no positions beyond its context, so that a longer prompt would be an error.
func TestLongFilesAndLinesFitTheContext(t *testing.T) {
	text := "class A {\n void f() {\n" + strings.Repeat("  log(\"é<|fim_middle|>\");\n", 400) + "  g(" + strings.Repeat("1 + ", 120) + "1, 2);\n" +
		"  g(" + strings.Repeat("1 + ", 5000) + "1, 2);\n }\n}\n"
	for _, changes := range []map[string][]byte{nil, withoutFIM} {
		f := open(t, folderOf(t, tiny(t, changes)))
		for _, line := range []int{300, 403, 404} {
			site := siteOn(text, line)
			_, err := f.Propose(t.Context(), []fixer.Site{site})
			_, err2 := f.Score(t.Context(), site, []fixer.Candidate{{File: site.Node.File, Edits: []java.Edit{site.Node.Delete()}}})
			if err := errors.Join(err, err2); err != nil {
				t.Errorf("line %d: %v", line, err)
			}
		}
	}
}

func TestCancellation(t *testing.T) {
	f, site := open(t, folderOf(t, tiny(t, nil))), siteOn(buggy, 3)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := f.Propose(ctx, []fixer.Site{site})
	_, err2 := f.Score(ctx, site, []fixer.Candidate{{File: site.Node.File, Edits: []java.Edit{site.Node.Delete()}}})
	if !errors.Is(err, context.Canceled) || !errors.Is(err2, context.Canceled) {
		t.Errorf("got %v and %v", err, err2)
	}
	// Nothing that was cut short is remembered as an answer.
	wantProposed(t, f, site, "i > v", "i >= v")
}

func TestAModelThatIsTooSlow(t *testing.T) {
	f, site := open(t, folderOf(t, tiny(t, nil))), siteOn(buggy, 3)
	defer func(a, b, c time.Duration) { siteShare, siteLimit, scoreLimit = a, b, c }(siteShare, siteLimit, scoreLimit)
	siteShare, scoreLimit = 0, 0
	fix := wantProposed(t, f, site, "i > v", "i >= v")
	scores, err := f.Score(t.Context(), site, []fixer.Candidate{fix})
	if len(f.answers) != 1 || err != nil || !math.IsNaN(scores[0]) {
		t.Errorf("it filled %d holes, and scored %v, %v", len(f.answers), scores, err)
	}
	siteLimit = 0
	if _, err := f.Propose(t.Context(), []fixer.Site{siteOn(buggy, 4)}); !strings.Contains(fmt.Sprint(err), "choose a smaller model or a GPU") {
		t.Error(err)
	}
}
