package mutants

import (
	"slices"
	"strings"
	"testing"

	"github.com/repaird/repaird/internal/java"
)

func TestOf(t *testing.T) {
	for member, want := range map[string][]string{
		"void f() { if (a < b) g(); }":            {"if (a <= b) g();", "if (a >= b) g();"},
		"void f() { if (a && !b) g(); }":          {"if (!a && !b) g();", "if (a && !!b) g();"},
		"void f() { a += b * -c; }":               {"a -= b * -c;", "a += b / -c;", "a += b * c;"},
		"void f() { for (;; i++) n--; }":          {"for (;; i++) n++;"},
		"boolean f() { return true; }":            {"return false;"},
		"long f() { return g(-1); }":              {"return 0;"},
		"java.util.Set<T> f() { return s; }":      {"return java.util.Collections.emptySet();"},
		"List<T>[] f() { return s; }":             {"return null;"},
		`String f() { return "a" + b; }`:          {`return "";`},
		"void f() { g(() -> { return a; }); }":    nil,
		"void f() { while (true) { a = b; } }":    nil,
		"static int n = a + b; static { n++; }":   nil,
		"Object f() { if (true) return (null); }": nil,
	} {
		file := java.Parse("A.java", "class A { "+member+" }")
		var got []string
		for _, edit := range Of(file) {
			_, body, _ := strings.Cut(java.Apply(file.Text, []java.Edit{edit}), "() { ")
			got = append(got, strings.TrimSuffix(body, " } }"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", member, got, want)
		}
	}
}
