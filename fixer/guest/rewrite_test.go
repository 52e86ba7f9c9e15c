package guest

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

func statements(indent string, depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) (text string) {
		for range rapid.IntRange(0, 4).Draw(t, "count") {
			line := rapid.SampledFrom([]string{"a++;", "b = f(a, 1);", "b = f(b, 2); // é", "int c = 1; g(c);", "int d = 1; g(d);", "return;", "/* c */",
				"if (a > b) {", "if (a >= b) {", "for (;;) {", "g(() -> {"}).Draw(t, "line")
			switch {
			case !strings.HasSuffix(line, "{"):
				text += indent + line + "\n"
			case depth > 0 && line[0] == 'g':
				text += indent + line + "\n" + statements(indent+"  ", depth-1).Draw(t, "body") + indent + "});\n"
			case depth > 0:
				text += indent + line + "\n" + statements(indent+"  ", depth-1).Draw(t, "body") + indent + "}\n"
			}
		}
		return text
	})
}

func TestARewriteHasTheCodeOfTheAnswerAndShrinksToAnEnd(t *testing.T) {
	code := func(text string) []string { return lex.Texts(lex.Scan(text)) }
	rapid.Check(t, func(t *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		version := func(name string) string {
			return strings.ReplaceAll("class A {\n  void m() {\n"+statements("    ", 2).Draw(t, name)+"  }\n}\n", "\n", newline)
		}
		file, answer := java.Parse("A.java", version("before")), version("after")
		c := rewrite(file, answer, nil)
		if patched := java.Apply(file.Text, c.Edits); !slices.Equal(code(patched), code(answer)) {
			t.Fatalf("the rewrite is\n%s", patched)
		}
		for steps := 0; len(c.Edits) > 0 && len(c.Smaller()) > 0; steps++ {
			smaller := c.Smaller()
			c = smaller[rapid.IntRange(0, len(smaller)-1).Draw(t, "smaller")]
			if java.Apply(file.Text, c.Edits); len(c.Edits) == 0 || steps > 1000 {
				t.Fatalf("after %d steps it has %d edits", steps, len(c.Edits))
			}
		}
	})
}

func TestImportsGoWithTheCodeThatNeedsThem(t *testing.T) {
	file := java.Parse("A.java", "import a.Old;\nclass A {\n  void m() {\n    f(1);\n  }\n}\n")
	c := rewrite(file, strings.Replace(file.Text, "f(1);", "f(2);\n    g(New.X, Old.X);", 1), []string{"a.Old", "a.New", "a.Unused", "b.*"})
	if !slices.Equal(c.Imports, []string{"a.New", "b.*"}) || c.Removes {
		t.Fatalf("%+v", c)
	}
	least := slices.IndexFunc(c.Smaller(), func(less fixer.Candidate) bool {
		return slices.Equal(less.Edits, c.Edits[:1]) && slices.Equal(less.Imports, []string{"b.*"}) && less.Smaller()[0].Imports == nil
	})
	if least < 0 || !rewrite(file, strings.Replace(file.Text, "f(1);", "", 1), nil).Removes {
		t.Errorf("%+v", c.Smaller())
	}
}

func TestANewMethodStandsApart(t *testing.T) {
	const before = "class A {\n  int m() {\n    return 1;\n  }\n}\n"
	const after = "class A {\n  int m() {\n    return two();\n  }\n\n  int two() {\n    return 2;\n  }\n}\n"
	if got := java.Apply(before, rewrite(java.Parse("A.java", before), after, nil).Edits); got != after {
		t.Error(got)
	}
}
