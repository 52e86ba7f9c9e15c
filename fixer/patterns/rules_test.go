package patterns

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/jvm/jvmtest"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/protocol"
)

// A fixture is named after its rule, up to an underscore. It holds A.java,
// want.diff and perhaps a failure or a test. The rule must propose the diff at the line
// marked //@fix, and nothing at one marked //@leave. The marks are comments
// that the rule does not see.
func TestRules(t *testing.T) {
	compiler := jvmtest.Compiler(t)
	for _, rule := range All {
		paths, _ := filepath.Glob("testdata/rules/" + rule.Name + "_*.txtar")
		for i, path := range append([]string{"testdata/rules/" + rule.Name + ".txtar"}, paths...) {
			t.Run(filepath.Base(path), func(t *testing.T) {
				f := readFixture(t, compiler, path)
				f.checkFix(t, compiler, rule)
				if len(f.marked["leave"]) == 0 && i == 0 {
					t.Error("the rule's main fixture has no case to leave alone")
				}
				for _, c := range propose(t, Of(rule), f.marked["leave"]...) {
					t.Errorf("proposed where it should leave alone:\n%s", changedLines(c))
				}
			})
		}
	}
}

type fixture struct {
	marked     map[string][]fixer.Site
	want, lead string
}

func readFixture(t *testing.T, compiler *jvm.Compiler, path string) fixture {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	var failures []protocol.Failure
	if class, message, ok := strings.Cut(files["failure"], ":"); ok {
		failures = append(failures, protocol.Failure{Type: class, Message: strings.TrimSpace(message)})
	}
	file := java.Parse("A.java", strings.NewReplacer(" //@fix", "", " //@leave", "").Replace(files["A.java"]))
	f, facts := fixture{map[string][]fixer.Site{}, files["want.diff"], files["lead.diff"]}, factsOf(t, compiler, file)
	for i, line := range strings.Split(files["A.java"], "\n") {
		if _, mark, ok := strings.Cut(line, "//@"); ok {
			f.marked[mark] = append(f.marked[mark], fixer.Site{Node: file.AnchorsOn(i + 1)[0], Facts: facts, Failures: failures, TestCode: lex.Texts(lex.Scan(files["test"]))})
		}
	}
	return f
}

func (f fixture) checkFix(t *testing.T, compiler *jvm.Compiler, rule *Pattern) {
	isWanted := func(c fixer.Candidate) bool { return changedLines(c) == f.want }
	candidates := propose(t, Of(rule), f.marked["fix"]...)
	i := slices.IndexFunc(candidates, isWanted)
	if i < 0 {
		for _, c := range candidates[:min(5, len(candidates))] {
			t.Log("\n" + changedLines(c))
		}
		t.Fatalf("none of %d candidates is\n%s", len(candidates), f.want)
	}
	if errors := compile(t, compiler, patched(candidates[i])); errors != nil {
		t.Errorf("the fix does not compile: %v", errors)
	}
	all := propose(t, New(), f.marked["fix"]...)
	rank := slices.IndexFunc(all, isWanted)
	if rank < 0 {
		t.Error("the other rules crowd the fix out")
	}
	t.Logf("rank %d of %d", rank+1, len(all))
}

func factsOf(t testing.TB, compiler *jvm.Compiler, file *java.File) *protocol.Facts {
	facts, err := compiler.Facts(t.Context(), protocol.CompilerSetup{}, protocol.FactsRequest{
		Source: protocol.Source{Path: file.Path, Text: file.Text}, Spans: []protocol.Span{{End: len(file.Text)}}, Deep: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

func compile(t testing.TB, compiler *jvm.Compiler, source protocol.Source) []protocol.CompileError {
	result, err := compiler.Compile(t.Context(), protocol.CompilerSetup{}, protocol.CompileRequest{Sources: []protocol.Source{source}, CheckOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	return append([]protocol.CompileError(nil), result.Errors...)
}

func propose(t testing.TB, f fixer.Fixer, sites ...fixer.Site) []fixer.Candidate {
	candidates, err := f.Propose(t.Context(), sites)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Concat(candidates...)
}

func patched(c fixer.Candidate) protocol.Source {
	return protocol.Source{Path: c.File.Path, Text: java.Apply(c.File.Text, append(c.File.ImportEdits(c.Imports), c.Edits...))}
}

func changedLines(c fixer.Candidate) string {
	var b strings.Builder
	for line := range strings.Lines(udiff.Unified("", "", c.File.Text, patched(c).Text)) {
		if (line[0] == '-' || line[0] == '+') && !strings.HasPrefix(line, "--- ") && !strings.HasPrefix(line, "+++ ") {
			b.WriteString(line)
		}
	}
	return b.String()
}
