package pretrained

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
)

func TestHoles(t *testing.T) {
	for body, want := range map[string][]string{
		"while (a && b(c)) { d(e); }": {"while (@) { d(e); }", "while (a && b(@)) { d(e); }", "@ while (a && b(c)) { d(e); }", "@ while (a && b(c)) { d(e); }"},
		"for (i = 0; a; i++) {}": {
			"for (@) {}", "for (i = @; a; i++) {}", "for (i = 0; @; i++) {}", "@ for (i = 0; a; i++) {}", "@ for (i = 0; a; i++) {}",
		},
		"int a = b;": {"int a = @;", "@", "@ int a = b;", "@ int a = b;"},
		"return a;":  {"return @;", "@", "@ return a;", "@ return a;"},
	} {
		file := java.Parse("A.java", "class A { void f() {\nx(); "+body+"\n} }")
		var got []string
		for _, h := range holesOf(file.AnchorsOn(2)[1]) {
			got = append(got, strings.TrimPrefix(strings.Split(java.Apply(file.Text, []java.Edit{h.edit("@")}), "\n")[1], "x(); "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the holes %q", body, got)
		}
	}
}

func TestWhatAHolesTextBecomes(t *testing.T) {
	for _, c := range []struct {
		source, rule, text, want string
	}{
		{"if (a)\n b();\nelse c();", "rewritten statement", "if (d) b();", "if (a) {\n if (d) b();\n}\nelse c();"},
		{"if (a)\n b();", "rewritten statement", "c();", "if (a)\n c();"},
		{"\n} void g() {", "written statement", "b();", "\n    b();\n} void g() {"},
		{"\nb(1 + 2);", "rewritten argument", "1+2", ""},
		{"\nb(1);", "rewritten argument", "1 +", ""},
		{"\nb(1);", "rewritten argument", `"€"`, ""},
		{"\nb(1);", "rewritten argument", "\"\x1b\"", ""},
		{"\nb(\"€\");", "rewritten argument", `"€€"`, "\nb(\"€€\");"},
	} {
		const head, tail = "class A { void f() {", "\n} }"
		file := java.Parse("A.java", head+c.source+tail)
		site := fixer.Site{Node: file.AnchorsOn(2)[0]}
		holes, collector, got := holesOf(site.Node), newCollector(site), ""
		collector.add(holes[slices.IndexFunc(holes, func(h hole) bool { return h.rule == c.rule })], c.text, 1)
		for _, candidate := range collector.candidates {
			got = strings.TrimSuffix(strings.TrimPrefix(java.Apply(file.Text, candidate.Edits), head), tail)
		}
		if got != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

var cuts = []struct {
	shape      shape
	text, rest string
}{
	{expression, `f(a, ")") > 0`, ") {"},
	{expression, "new HashMap<A, B>()", ", c);"},
	{expression, "() -> { a(); }", ";\n"},
	{header, "int i = 0, j = 1; i < f(j); i++", ")"},
	{statement, "int[] a = {1, 2};", "\nb();"},
	{statement, "run(() -> { a(); });", " // Now"},
	{statement, "if (a == ';') {\n\treturn;\n}", " else"},
	{statement, "for (;;) a();", "}"},
}

// Wherever a model's tokens happen to end, the text is cut at one place.
func TestWhereATextEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(cuts).Draw(t, "case")
		all := c.text + c.rest
		end := rapid.IntRange(0, len(all)).Draw(t, "end")
		text, state := c.shape.cut(all[:end])
		if state == hopeless || state == finished && text != c.text || state == unfinished && end > len(c.text) {
			t.Fatalf("%q gave %q, %v", all[:end], text, state)
		}
	})
	for _, text := range []string{"// Note", "a /* or b */", "}", ";"} {
		if _, state := statement.cut(text); state != hopeless {
			t.Errorf("%q gave %v", text, state)
		}
	}
}
