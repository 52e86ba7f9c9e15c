package report

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

const source = `package shop;

/** What a customer pays,
 * in cents. */
class Cart {
  int total(int voucher) {
    String note = "SAID"; // SAID
    return sum > 100 ? sum - voucher : sum;
  }
}
`

func diffOf(path, before, after string) string {
	diff, _ := patch.Diff(path, []byte(before), []byte(after))
	return diff
}

// samples has a result of each kind, with said wherever a user's text can stand.
func samples(said string) map[string]*Result {
	text, file := strings.ReplaceAll(source, "SAID", said), "src/"+said+"/Cart.java"
	diff := diffOf("src/Cart.java", text, strings.Replace(text, "sum > 100", "sum >= 100", 1))
	edit := protocol.Edit{Fixer: "patterns", Rule: said, Source: file, Line: 8, Diff: diff}
	tests := []protocol.FailingTest{{Name: "CartTest#" + said, Failure: "expected: " + said}}
	suspects := []protocol.Suspect{{File: file, Line: 8, Score: 1, Failing: 1}, {File: file, Line: 7, Score: 0.0625, Failing: 1, Passing: 3, Reasons: []string{"in the stack trace", "near " + said}}}
	misses := []protocol.NearMiss{{Edit: edit, Verdict: protocol.BreaksOthers, Test: "T#" + said, Detail: said}}
	patches := []protocol.Patch{
		{File: "patches/001.patch", Edit: edit, ConfirmedOn: protocol.WholeSuite, TestsPassed: 4, Checks: protocol.ChecksFailed},
		{File: "patches/002.patch", Edit: edit, ConfirmedOn: protocol.CoveringTests, TestsPassed: 1, RemovesBehaviour: true, StillFailing: []string{"T#" + said},
			Doubts: []protocol.Doubt{{Critic: "house", Reason: said}}},
	}
	var verdicts []protocol.PatchVerdict
	for _, v := range verdictOrder {
		verdicts = append(verdicts,
			protocol.PatchVerdict{Patch: "a" + said, Verdict: v, Detail: "error " + said, Files: []string{file}, Diff: diff, JudgedBy: protocol.ByBuild},
			protocol.PatchVerdict{Patch: "b" + said, Verdict: v, FailingTests: tests, Flags: []protocol.PatchFlag{protocol.EditsTests}, Diff: "From " + said})
	}
	corpus := &protocol.CorpusSummary{Folder: "corpus", Bugs: 9, NotCovered: 2, Survivors: []protocol.Edit{edit}, Discards: map[protocol.Discard]int{protocol.Survived: 1, protocol.Duplicate: 3}}
	results := map[string]*Result{}
	for name, r := range map[string]*protocol.Report{
		"fixed":    {Job: "fix", Outcome: protocol.Fixed, FailingTests: tests, Suspects: suspects, Patches: patches, NearMisses: misses, FlakyTests: []string{"F#" + said}},
		"no-fix":   {Job: "fix", Outcome: protocol.NoFixFound, FailingTests: tests, Suspects: suspects, NearMisses: misses},
		"locate":   {Job: "locate", Outcome: protocol.Located, FailingTests: tests, Suspects: suspects},
		"validate": {Job: "validate", Outcome: protocol.Validated, FailingTests: tests, Verdicts: verdicts},
		"break":    {Job: "break", Outcome: protocol.Generated, Corpus: corpus},
		"no-tests": {Job: "fix", Outcome: protocol.NoTests},
	} {
		r.Message, r.Warnings, r.Locale = said+" is flaky.", []string{"see " + said}, said
		r.Stats = protocol.Stats{Tests: 4, Seconds: map[string]float64{"total": 4, "reproduce": 1, "search": 2.5, "compile": 1, "test": 3}}
		results[name] = &Result{Report: r, Project: said, Folder: ".", Read: func(string) (string, error) { return text, nil }}
	}
	return results
}

// manyVerdicts is a validate job on so many patches.
func manyVerdicts(n int) *Result {
	r := samples("shop")["validate"]
	kinds := r.Verdicts
	r.Verdicts = nil
	for i := range n {
		v := kinds[i*i%31%len(kinds)]
		if v.Patch = fmt.Sprintf("candidates/%05d.patch", i); i >= protocol.MaxDiffs {
			v.Diff = ""
		}
		r.Verdicts = append(r.Verdicts, v)
	}
	return r
}

// hostile is made of what means something to a browser, Markdown or a terminal.
var hostile = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{
		"<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "</details>", "</title>", "</style>", "<!--", `"`, "'", "&lt;", "<b>",
		"`", "``", "```", "\n```\n", "~~~", "\n# ", "\n- ", "1. ", "|", `\`, "**a**", "_a_", "[a](http://example.com)", "![a](b)", "www.example.com",
		"a@example.com", "@octocat", "#1", ":smile:", "$a$", "{0}", "\n", "\r", "\r\n", "\n\n", "    ", "\t",
		"\x1b[2J", "\x1b]0;title\a", "\u009b31m", "\x9b", "\x00", "\b", "\x7f", "\u202e", "\u2028", "\xff", "é",
	}
	return strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(0, 4, -1)), 1, 6).Draw(t, "pieces"), "")
})

func rendered(t rapid.TB, render func() ([]byte, error)) string {
	t.Helper()
	data, err := render()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// forms returns all that is shown of a result, by name.
func forms(t rapid.TB, r *Result) map[string]string {
	all := map[string]string{"terminal": Text(r.Report, false)}
	for _, file := range Files {
		all[file.Name] = rendered(t, func() ([]byte, error) { return file.Render(r) })
	}
	return all
}
