package terminal

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var job = []string{
	"Running the tests", "2 of 9 tests failed", "  T#a[1]: was 1", "  T#a[2]: was \x1b[2J\nerror: two",
	"Judged 1 patch", "warning: slow", "Judged 20 patches", "Judged 300 patches",
}

const details = "Running the tests\n2 of 9 tests failed\n  T#a[1]: was 1\n  T#a[2]: was \\x1b[2J\n  | error: two\n"

func shown(live bool) string {
	var out strings.Builder
	p := &Progress{out: &out, live: live, stop: func() {}}
	for _, message := range job {
		p.Say(message)
	}
	p.Close()
	p.Close()
	return out.String()
}

func TestPlainLines(t *testing.T) {
	if got, want := shown(false), details+strings.Join(job[4:], "\n")+"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCountsReplaceEachOther(t *testing.T) {
	erased := regexp.MustCompile("[^\n]*?" + regexp.QuoteMeta(erase))
	if got, want := erased.ReplaceAllString(shown(true), ""), details+"warning: slow\nJudged 300 patches\n"; got != want {
		t.Errorf("the screen has %q, want %q", got, want)
	}
}

func TestColour(t *testing.T) {
	file, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for _, c := range []struct {
		no, force string
		want      bool
	}{{"", "", false}, {"", "0", false}, {"", "1", true}, {"1", "1", false}} {
		t.Setenv("NO_COLOR", c.no)
		t.Setenv("CLICOLOR_FORCE", c.force)
		if Colour(file) != c.want {
			t.Errorf("wrong for %+v", c)
		}
	}
}
