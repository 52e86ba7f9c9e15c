package chat

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/repaird/repaird/fixer/plugin"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol/kit"
)

func suspectIn(text string) *java.Node {
	at := strings.Index(text, "/*!*/")
	return java.Parse("A.java", text).Root.Covering(at, at).Member()
}

// A case has A.java, with /*!*/ in the suspect, and replies, each of which must make want.java of it.
// A reply whose name has a colon must have the problem that follows that.
func TestReplies(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, ends := range [][2]string{{"\n", "\n"}, {"\r\n", "\n"}, {"\n", "\r\n"}} {
			text := func(i int, end string) string { return strings.ReplaceAll(string(archive.Files[i].Data), "\n", end) }
			for i := 2; i < len(archive.Files); i++ {
				edits, imports, problem := read(withoutThoughts(text(i, ends[1])), suspectIn(text(0, ends[0])))
				got := java.Apply(text(0, ends[0]), plugin.Edits(edits))
				for _, name := range imports {
					got += "// " + name + ends[0]
				}
				if _, want, _ := strings.Cut(archive.Files[i].Name, ": "); !strings.Contains(problem, want) || want == "" && got != text(1, ends[0]) {
					t.Errorf("%s, %s, %q: %s\n%s", path, archive.Files[i].Name, ends, problem, got)
				}
			}
		}
	}
}

func TestAnyReplyGivesAProblemOrAFileThatParses(t *testing.T) {
	const source = "class A {\n  int n = 1;\n  int f(int a) { /*!*/\n    return a;\n  }\n}\n"
	member := suspectIn(source)
	pieces := strings.Split("```java\n|```\n|~~~\n|<think>|</think>\n|class A {|}|{|\n|\t|int f(int a) {|int f(int a) {\n return 2;\n}\n|int n = 2;|void g() {}|"+
		"import a.B;\n|return a;|\"\"\"\n|/*|// é|...|Here it is:|A() {}|enum E { X }", "|")
	rapid.Check(t, func(t *rapid.T) {
		reply := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 25).Draw(t, "reply"), "")
		edits, _, problem := read(withoutThoughts(reply), member)
		if patched := java.Apply(source, plugin.Edits(edits)); (problem == "") == (edits == nil) || !java.Parses(patched) {
			t.Fatalf("%q: %s", problem, patched)
		}
	})
}

func TestThePromptHasTheScopeAndNoOtherBody(t *testing.T) {
	member := suspectIn("package p;\r\nimport a.B;\r\nenum A { X(1) { void h() { hidden(); } };\r\n  int n = 1; /** Not this. */ int m;\r\n" +
		"  /** Doubles. */\r\n  int f() { /*!*/ return n; }\r\n  static { hidden(); }\r\n  void g(int a,\r\n    int b) { hidden(); }\r\n}")
	got := prompt(kit.Question{}, member, false)
	for _, want := range []string{"import a.B;\nenum A {\n  X(1);\n  int n = 1;", "  void g(int a, int b);\n}", "```java\n  /** Doubles. */\n  int f() {"} {
		if !strings.Contains(got, want) || strings.Contains(got, "hidden") || strings.Contains(got, "Not this") {
			t.Fatalf("want %q in\n%s", want, got)
		}
	}
}
