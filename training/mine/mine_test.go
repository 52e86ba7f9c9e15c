package mine

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repaird/repaird/fixer/neural/abstract"
)

func TestThePapersFilters(t *testing.T) {
	repo := t.TempDir()
	run := func(args ...string) {
		if _, err := output(git(t.Context(), repo, append([]string{"-c", "user.name=t", "-c", "user.email=t@localhost"}, args...)...)); err != nil {
			t.Fatal(err)
		}
	}
	commit := func(message, body string, names ...string) {
		for _, name := range names {
			text := "package a.b.c.d;\r\nclass A {\r\n  int f(int n) {\r\n    g();\r\n    " + body + "\r\n  }\r\n}\r\n"
			if err := os.WriteFile(filepath.Join(repo, name+".java"), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		run("add", ".")
		run("commit", "-m", message)
	}
	run("init")
	commit("Start", "return n;", "A", "B", "C", "D", "E", "F é")
	commit("Fix a bug in six files", "return -n;", "A", "B", "C", "D", "E", "F é")
	commit("Solve the sign problem", "return n + 1;", "A", "F é")
	commit("Fix the spelling", "return n + 2;", "A")
	commit("Fix an error in a comment", "return n + 2; // Why.", "A")
	commit("Fix bug badly", "return n +;", "B")
	commit("Grow", "return n"+strings.Repeat(" + n", 60)+";", "C")
	commit("Fix an issue in a long method", "return 0;", "C")

	m := Miner{MaxTokens: 100, Vocabulary: abstract.NewVocabulary(strings.Fields("+ - 1"), abstract.Context{})}
	if err := m.Mine(t.Context(), repo); err != nil {
		t.Fatal(err)
	}
	if want := (Stats{Commits: 8, Fixes: 5, Focused: 4, Methods: 4, SyntaxErrors: 1, TooLong: 1, Duplicates: 1, Pairs: 1}); m.Stats != want {
		t.Fatalf("got %v", m.Stats)
	}
	if p := m.Pairs[0]; p.Buggy != "return -n;" || p.Fixed != "return n + 1;" || p.Family != "a.b.c" || !strings.HasSuffix(p.Before, "g();") || len(p.Operations) == 0 {
		t.Errorf("got %+v", p)
	}
	if err := m.Mine(t.Context(), t.TempDir()); !strings.Contains(fmt.Sprint(err), "name a git repository") {
		t.Errorf("a plain folder gave %v", err)
	}
}
