package review

import (
	"strings"
	"testing"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

const statement = "x.run(n);"

func patched(with string) Patch {
	file := java.Parse("A.java", "class A { int limit = 7; void f(Job x, int n) { "+statement+" } }")
	at := strings.Index(file.Text, statement)
	return Read(file, []java.Edit{{Start: at, End: at + len(statement), Text: with}})
}

func TestCaveats(t *testing.T) {
	for code, want := range map[string]protocol.Caveat{
		"if (x == null) x.run(n);":                                      protocol.DisablesCode,
		"if (n > 0 && x == null) { x.run(n); }":                         protocol.DisablesCode,
		"if (x != null) return; x.run(n);":                              protocol.DisablesCode,
		"if (x == null) return; x.run(n);":                              "",
		"x = null;":                                                     protocol.DisablesCode,
		"limit = n;":                                                    "",
		"n = 0; x.run(n);":                                              "",
		"if (n != n) x.run(n);":                                         protocol.DisablesCode,
		"if (n > 0 && false) x.run(n);":                                 protocol.DisablesCode,
		"try { x.run(n); } catch (Exception e) { return; }":             protocol.SwallowsException,
		"if (n == 42) return; x.run(n);":                                protocol.SpecialCasesTest,
		`if (!x.name().equals("bob")) x.run(n);`:                        protocol.SpecialCasesTest,
		"if (x != null) x.run(n);":                                      "",
		"if (x == null) x = make(); x.run(n);":                          "",
		"try { x.run(n); } catch (Exception e) { throw new Error(e); }": "",
		"if (n == 7 || n == 0 || n == 43) return; x.run(n);":            "",
	} {
		quoted := func(literal string) bool { return strings.Contains(` 42 7 0 "bob" `, " "+literal+" ") }
		if got := patched(code).Caveat(quoted); got != want {
			t.Errorf("%s has the caveat %q", code, got)
		}
	}
}

func TestMeanings(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"if (n >= 1) { go(); }", "if ((1 <= n)) this.go();", true},
		{"if (!(x == null)) n++;", "if (null != x) n += 1;", true},
		{"n = n * limit;", "n = limit * n;", true},
		{"n = n - limit;", "n = limit - n;", false},
		{"n = (n + 1) * 2;", "n = n + 1 * 2;", false},
		{"n = a() * b();", "n = b() * a();", false},
		{"go(n++);", "go(n += 1);", false},
	} {
		if same := patched(c.a).Meaning() == patched(c.b).Meaning(); same != c.same {
			t.Errorf("%s and %s are the same: %v", c.a, c.b, same)
		}
	}
}
