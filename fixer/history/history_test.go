package history

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

func changed(old, now string) (*Fixer, *java.File) {
	f, file := New(), java.Parse("A.java", now)
	f.Add(file, [][]byte{[]byte(old)}, func(raw []byte) string { return string(raw) })
	return f, file
}

// A fixture has the committed file, the present one, and a result that the fixer must reach, byte for byte.
func TestPartsOfAChangeAreUndone(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		for _, newline := range []string{"\n", "\r\n"} {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			saved := func(i int) string { return strings.ReplaceAll(string(archive.Files[i].Data), "\n", newline) }
			f, file := changed(string(archive.Files[0].Data), saved(1))
			var sites []fixer.Site
			for line := range file.Lines() {
				for _, node := range file.AnchorsOn(line + 1) {
					sites = append(sites, fixer.Site{Node: node})
				}
			}
			proposed, _ := f.Propose(t.Context(), sites)
			var results []string
			for queue := slices.Concat(proposed...); len(queue) > 0; queue = queue[1:] {
				c := queue[0]
				if result := java.Apply(file.Text, java.Sorted(file.ImportEdits(c.Imports), c.Edits)); !slices.Contains(results, result) {
					results, queue = append(results, result), append(queue, c.Smaller()...)
				}
			}
			if !slices.Contains(results, saved(2)) {
				t.Errorf("%s with %q: not among\n%s", path, newline, strings.Join(results, "---\n"))
			}
		}
	}
}

func TestOnlyChangedCodeIsTouched(t *testing.T) {
	f, file := changed("class A {\n void f() {\n  a(1);\n  b();\n }\n void g() {\n  c( );\n }\n}\n",
		"class A {\n void f() {\n  a(2);\n  b();\n }\n void g() {\n  c(); // why\n }\n}\n")
	for line, want := range map[int][]Touch{3: {{"since the last commit", 1, 1}}, 4: {{"since the last commit", 1, nearby}}, 7: nil} {
		if got := f.Touches(file.AnchorsOn(line)[0]); !slices.Equal(got, want) {
			t.Errorf("line %d has %v", line, got)
		}
	}
}

func TestAllStepsLeadToTheEarlierTokens(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{
		"a();", "a(b);", "int c = a + b;", "if (a) {", "if (a && b) {", "}", "} else {", " ", "  ", "\n", "\n  ", "\r\n", "// c;\n", "/* d\n */", `f(";");`, "x ",
	}), 0, 16)
	rapid.Check(t, func(t *rapid.T) {
		now, old := newVersion(strings.Join(pieces.Draw(t, "now"), "")), newVersion(strings.Join(pieces.Draw(t, "old"), ""))
		c := &change{difference: differenceOf(now, old)}
		if got := java.Apply(now.text, c.edits(c.all())); !slices.Equal(lex.Texts(lex.Scan(got)), lex.Texts(old.tokens)) {
			t.Fatalf("%q to %q gave %q", now.text, old.text, got)
		}
	})
}

func TestThePastEndsWithTheRepository(t *testing.T) {
	dir, paths := t.TempDir(), []string{"a b.java", "New.java"}
	if past := Past(t.Context(), dir, os.Environ(), paths); len(past) > 0 {
		t.Errorf("a plain folder has the past %q", past)
	}
	script := exec.Command("sh", "-ec", `git init -q; commit() { git add .; git -c user.name=t -c user.email=t@localhost commit -qm c; }
		printf 1 > 'a b.java'; commit; printf '2\n' > 'a b.java'; : > New.java; commit`)
	script.Dir = dir
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	past := Past(t.Context(), dir, os.Environ(), paths)
	if old, made := past[paths[0]], past[paths[1]]; len(old) != 2 || string(old[0])+string(old[1]) != "2\n1" || len(made) != 2 || made[0] == nil || made[1] != nil {
		t.Errorf("the past is %q", past)
	}
}
