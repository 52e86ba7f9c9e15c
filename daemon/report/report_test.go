package report

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/protocol"
)

func TestFormsSayWhatWasFound(t *testing.T) {
	all := samples("x")
	for _, c := range []struct{ sample, form, want string }{
		{"fixed", Page, "<h1>A patch passes these tests</h1>"},
		{"fixed", Page, `sum <mark>&gt;=</mark> <span class="n">100 </span>`},
		{"fixed", Page, `<span class="c">* in cents. */</span>`},
		{"fixed", Page, "The whole suite ran in a fresh JVM, and 4 tests passed."},
		{"fixed", "report.sarif", "It fails the build's checks."},
		{"fixed", Page, "removes behaviour"},
		{"fixed", Page, `<th scope="row">other <small>starting and cleaning up</small><td class="value">500 ms`},
		{"fixed", "report.md", "```diff\n--- a/src/Cart.java\n"},
		{"fixed", "report.md", "**Warning:** time ran out before the rest of the suite had run."},
		{"locate", Page, `id="suspect-1" class="shade-5"`},
		{"locate", Page, `id="suspect-2" class="shade-2"`},
		{"no-fix", "report.md", "but breaks a test that passed: `T#x: x`"},
		{"no-fix", "terminal", "Near miss (breaks-others): T#x: x\n--- a/"},
		{"validate", "report.md", "2 of 18 patches pass these tests"},
		{"validate", "report.md", "- `bx` passes these tests (**edits-tests**)"},
		{"validate", "terminal", "does-not-compile  ax  error x\n"},
		{"break", Page, "No test runs 2 statements"},
		{"break", "report.sarif", `"ruleId": "survivor"`},
	} {
		if got := forms(t, all[c.sample])[c.form]; !strings.Contains(got, c.want) {
			t.Errorf("%s of %s lacks %q:\n%s", c.form, c.sample, c.want, got)
		}
	}
	for name, r := range all {
		for form, text := range forms(t, r) {
			if strings.Contains(strings.ToLower(text), "correct") {
				t.Errorf("%s of %s claims too much", form, name)
			}
		}
	}
}

func TestWarmPassesAreToldApart(t *testing.T) {
	r := samples("x")["validate"]
	r.Verdicts[0].JudgedBy = protocol.BySchemata
	for form, text := range forms(t, r) {
		if form != "report.json" && !strings.Contains(text, "not confirmed in a fresh JVM") {
			t.Errorf("%s takes a warm JVM's word in silence", form)
		}
	}
}

func TestLargeResultsStayUsable(t *testing.T) {
	r := manyVerdicts(30000)
	r.Verdicts = append(r.Verdicts, protocol.PatchVerdict{Patch: "last.patch", Verdict: protocol.Passes, Flags: []protocol.PatchFlag{protocol.RemovesTests}})
	for i := range 30000 {
		if r.Verdicts[i].Verdict == protocol.Passes {
			r.Verdicts[i].Flags = nil
		}
	}
	all := forms(t, r)
	for _, form := range []string{Page, "report.md", "terminal"} {
		if !strings.Contains(all[form], "last.patch") {
			t.Errorf("%s hides the patch that passes by removing tests", form)
		}
	}
	if size := len(all[Page]); size > 5<<20 {
		t.Errorf("the page has %d bytes", size)
	}
	if results := strings.Count(all["report.sarif"], `"ruleId"`); results != sarifResults {
		t.Errorf("SARIF has %d results", results)
	}
	for name, r := range samples(strings.Repeat("`", 20000)) {
		if size := len(rendered(t, r.Markdown)); size > 65536 {
			t.Errorf("the summary of %s has %d bytes", name, size)
		}
	}
}

func TestTerminalShowsTheDiffAsItIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		diff := diffOf("A.java", javaText.Draw(t, "before"), javaText.Draw(t, "after"))
		if got := Text(&protocol.Report{Patches: []protocol.Patch{{Edit: protocol.Edit{Diff: diff}}}}, false); got != diff {
			t.Fatalf("got %q, want %q", got, diff)
		}
	})
}

func TestDamagedDiffsAreShownWhole(t *testing.T) {
	lines := []string{"@@ -1,2 +1 @@\n", "@@ -0,0 +99999999999999999999,1 @@\n", "+++ A.java\n", "-a\n", "+/* é\n", " \"\n", "\\ No newline\n", "\n", "\r\n", "+"}
	rapid.Check(t, func(t *rapid.T) {
		diff, got := strings.Join(rapid.SliceOf(rapid.SampledFrom(lines)).Draw(t, "lines"), ""), ""
		for _, row := range new(Result).diffRows(diff) {
			got += row.Marker
			for _, span := range row.Spans {
				got += span.Text
			}
			got += row.end
		}
		if got != diff {
			t.Fatalf("got %q, want %q", got, diff)
		}
	})
}

var training = Training{Steps: 400, Parameters: 1000, Seconds: 300, Device: "cpu", Curve: []Point{{100, 4, 3.5}, {200, 2, 2.25}, {300, 1, 2.5}, {400, math.NaN(), math.Inf(1)}}}

func TestCurves(t *testing.T) {
	page := rendered(t, training.HTML)
	for _, want := range []string{"Best validation loss 2.250, at step 200", `<polyline points="242.5,20 415,190 587.5,275 "/>`} {
		if !strings.Contains(page, want) {
			t.Errorf("%q is not in\n%s", want, page)
		}
	}
	if page := rendered(t, Training{}.HTML); strings.Contains(page, "<svg") {
		t.Errorf("there is a plot of nothing in\n%s", page)
	}
}
