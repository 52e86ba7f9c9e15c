package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// caution goes with every patch that is said to pass.
const caution = "A patch that passes these tests may still be wrong. Read it before you apply it."

var headlines = map[protocol.Outcome]string{
	protocol.Fixed:         "A patch passes these tests",
	protocol.PartlyFixed:   "A patch cures some of the failing tests",
	protocol.NothingToFix:  "Nothing to fix",
	protocol.NoFixFound:    "No fix found",
	protocol.OutOfTime:     "Out of time",
	protocol.NoTests:       "No tests",
	protocol.NotReproduced: "The failure was not reproduced",
	protocol.Unsupported:   "The job cannot run on this build as it is",
}

// headline holds no text of the user's.
func headline(r *protocol.Report) string {
	switch {
	case r.Outcome == protocol.Located:
		return plain.Count(len(r.Suspects), "suspect line")
	case r.Outcome == protocol.Generated && r.Corpus != nil:
		return plain.Count(r.Corpus.Bugs, "bug") + " made"
	case r.Outcome == protocol.Validated && len(r.Verdicts) == 1:
		return "The patch " + meaning(r.Verdicts[0].Verdict)
	case r.Outcome == protocol.Validated:
		passing := tally(r.Verdicts)[protocol.Passes]
		verb := "pass"
		if passing == 1 {
			verb = "passes"
		}
		return fmt.Sprintf("%d of %d patches %s these tests", passing, len(r.Verdicts), verb)
	}
	return cmp.Or(headlines[r.Outcome], string(r.Outcome))
}

// verdictOrder puts first what a reader is looking for.
var verdictOrder = []protocol.Verdict{
	protocol.Passes, protocol.NotJudged, protocol.Vetoed, protocol.Unstable, protocol.BreaksOthers,
	protocol.StillFails, protocol.TimedOut, protocol.DoesNotCompile, protocol.DoesNotApply,
}

var meanings = map[protocol.Verdict]string{
	protocol.Passes:         "passes these tests",
	protocol.NotJudged:      "could not be judged",
	protocol.Vetoed:         "is rejected by a critic",
	protocol.Unstable:       "both passes and fails a test",
	protocol.BreaksOthers:   "breaks a test that passed",
	protocol.StillFails:     "leaves a test failing",
	protocol.TimedOut:       "makes a test hang",
	protocol.DoesNotCompile: "does not compile",
	protocol.DoesNotApply:   "does not apply",
}

func meaning(v protocol.Verdict) string { return cmp.Or(meanings[v], string(v)) }

var routes = map[protocol.Route]string{
	protocol.BySchemata: "in a warm JVM, compiled with other patches",
	protocol.ByWarmJVM:  "in a warm JVM",
	protocol.ByFreshJVM: "in a fresh JVM",
	protocol.ByBuild:    "by the project's own build",
}

func tally(verdicts []protocol.PatchVerdict) map[protocol.Verdict]int {
	counts := map[protocol.Verdict]int{}
	for _, v := range verdicts {
		counts[v.Verdict]++
	}
	return counts
}

// ordered returns a map's keys: those in order first, and then the rest by name.
func ordered[K ~string, V any](values map[K]V, order ...K) []K {
	place := func(key K) uint { return uint(slices.Index(order, key)) } // -1 comes last.
	return slices.SortedFunc(maps.Keys(values), func(a, b K) int { return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a, b)) })
}

// byInterest sorts verdicts in verdictOrder. Within one, those with flags come first, so that no limit hides them.
func byInterest(verdicts []protocol.PatchVerdict) []protocol.PatchVerdict {
	return slices.SortedStableFunc(slices.Values(verdicts), func(a, b protocol.PatchVerdict) int {
		return cmp.Or(slices.Index(verdictOrder, a.Verdict)-slices.Index(verdictOrder, b.Verdict), min(len(b.Flags), 1)-min(len(a.Flags), 1))
	})
}

func flags(v protocol.PatchVerdict) string {
	names := make([]string, len(v.Flags))
	for i, flag := range v.Flags {
		names[i] = string(flag)
	}
	return strings.Join(names, ", ")
}

// reason is the first line of why a patch has its verdict.
func reason(v protocol.PatchVerdict) string {
	if v.Verdict == protocol.Passes && (v.JudgedBy == protocol.BySchemata || v.JudgedBy == protocol.ByWarmJVM) {
		return strings.TrimSuffix("not confirmed in a fresh JVM; "+because("", v.Detail), "; ")
	}
	if len(v.FailingTests) > 0 {
		return because(v.FailingTests[0].Name, v.FailingTests[0].Failure)
	}
	return because("", v.Detail)
}

func because(test, detail string) string {
	detail, _, _ = strings.Cut(strings.TrimSpace(detail), "\n")
	if detail = strings.TrimSpace(detail); test == "" || detail == "" {
		return test + detail
	}
	return test + ": " + detail
}

// evidence says what a patch has passed. Like concerns, it holds no text of the user's.
func evidence(p protocol.Patch) string {
	scope := "The whole suite"
	if p.ConfirmedOn != protocol.WholeSuite {
		scope = "Only the tests that cover it"
	}
	return fmt.Sprintf("%s ran in a fresh JVM, and %s passed. %s%s", scope, plain.Count(p.TestsPassed, "test"), checks[p.Checks], Confidence(p))
}

var checks = map[string]string{
	protocol.ChecksPassed:  "It passes the build's checks. ",
	protocol.ChecksFailed:  "It fails the build's checks. ",
	protocol.ChecksUnknown: "The build's checks gave no answer. ",
}

// Confidence rounds to what the estimate can bear.
func Confidence(p protocol.Patch) string {
	return fmt.Sprintf("A rough guess at the chance that it is the intended fix: %.0f%%.", min(max(5*math.Round(20*p.Confidence), 5), 95))
}

var caveats = map[protocol.Caveat]string{
	protocol.SwallowsException: "this patch swallows an exception, which may only hide the failure",
	protocol.SpecialCasesTest:  "this patch singles out a value from a failing test, and may cure nothing else",
}

// concerns are reasons to doubt a patch.
func concerns(p protocol.Patch) (list []string) {
	if p.RemovesBehaviour {
		list = append(list, "this patch removes behaviour, which weak tests often accept; read it with care")
	}
	if caveat := caveats[p.Caveat]; caveat != "" {
		list = append(list, caveat)
	}
	if p.ConfirmedOn != protocol.WholeSuite {
		list = append(list, "time ran out before the rest of the suite had run")
	}
	return list
}

// doubts, unlike concerns, are in a stranger's words.
func doubts(p protocol.Patch) (list []string) {
	for _, d := range p.Doubts {
		list = append(list, d.String())
	}
	return list
}

// Usage has a sentence for each fixer that has asked a language model.
func Usage(stats protocol.Stats) (lines []string) {
	for _, name := range ordered(stats.Usage) {
		u := stats.Usage[name]
		lines = append(lines, fmt.Sprintf("The %s fixer made %s, and spent %s in and %d out.",
			name, plain.Count(u.Requests, "request"), plain.Count(u.InputTokens, "token"), u.OutputTokens))
	}
	return lines
}

func origin(e protocol.Edit) string { return strings.TrimSuffix(e.Fixer+"/"+e.Rule, "/") }

func place(file string, line int) string { return fmt.Sprintf("%s:%d", file, line) }

func seconds(s float64) string {
	switch {
	case s < 1:
		return fmt.Sprintf("%.0f ms", s*1000)
	case s < 120:
		return fmt.Sprintf("%.1f s", s)
	case s < 7200:
		return fmt.Sprintf("%.1f min", s/60)
	}
	return fmt.Sprintf("%.1f h", s/3600)
}

func sum[K comparable](counts map[K]int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
