package race

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/protocol"
)

func TestReadPITCountsOnlyMutantsThatRanATest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		statuses := []string{"KILLED", "SURVIVED", "TIMED_OUT", "MEMORY_ERROR", "NO_COVERAGE", "NON_VIABLE", "RUN_ERROR"}
		var table strings.Builder
		counts := make([]int, len(statuses))
		for _, i := range rapid.SliceOf(rapid.IntRange(0, len(statuses)-1)).Draw(t, "statuses") {
			killer := rapid.SampledFrom([]string{"none", "a.ATest.[method:f(int, int)]", "a.ATest.f[,KILLED,]"}).Draw(t, "killer")
			fmt.Fprintf(&table, "A.java,a.A,org.pitest.mutationtest.engine.gregor.mutators.MathMutator,f,3,%s,%s\n", statuses[i], killer)
			counts[i]++
		}
		if got, want := readPIT(table.String()), mutantLap(counts[0], counts[1], counts[2]+counts[3]); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestReadFlacoco(t *testing.T) {
	const ran = "[0] INFO CoverageRunner - Tests found: 19\n[1] INFO CoverageRunner - Tests executed: 18"
	for _, c := range []struct{ log, ranking, problem string }{
		{ran, "a.B,4,1.0\r\na.A,3,0.5\r\n", ""},
		{ran, "a.A$1,3,0.5\r\n", ""},
		{ran, "a.AB,3,0.5\r\n", "ranked no line of a.A"},
		{ran, "", "ranked no line of a.A"},
		{"Tests found: 19\nTests executed: 0", "a.A,3,0.5\r\n", "ran no tests"},
		{"", "", "ran no tests"},
	} {
		tests, err := readFlacoco(c.log, c.ranking, "a.A")
		if c.problem == "" && (err != nil || tests != 18) || !strings.HasPrefix(fmt.Sprint(err), c.problem) {
			t.Errorf("%q, %q: got %d, %v", c.log, c.ranking, tests, err)
		}
	}
}

func TestChangesOneLine(t *testing.T) {
	for hunk, want := range map[string]bool{
		" a\n-b\n+c\n d\n": true, "-b\n": false, "+b\n": false, "-a\n-b\n+c\n": false, "-a\n b\n+a\n": false, "+a\n b\n-a\n": false,
	} {
		if changesOneLine("--- a/A.java\n+++ b/A.java\n@@ -1,3 +1,3 @@\n"+hunk) != want {
			t.Errorf("%q: want %v", hunk, want)
		}
	}
}

// scripted takes the seconds in turn, and then fails.
func scripted(name string, count int, seconds ...float64) *entrant {
	return enter(name, "1", func(context.Context) (lap protocol.Lap, err error) {
		if len(seconds) == 0 {
			return lap, errors.New("refused hunter2-secret")
		}
		lap, seconds = protocol.Lap{Seconds: seconds[0], Count: count}, seconds[1:]
		return lap, nil
	})
}

func TestMediansAndAPeerThatFails(t *testing.T) {
	settings, err := job.ParseSettings("race", nil, "")
	if err != nil {
		t.Fatal(err)
	}
	track := &track{settings: settings, say: func(string) {}, model: &protocol.Project{}, request: protocol.Request{Env: []string{"API_TOKEN=hunter2-secret"}}}
	ours, quitter, peer := scripted("ours", 100, 9, 2, 1), scripted("quitter", 1, 1, 1), scripted("peer", 10, 1, 1, 7)
	track.heat(t.Context(), ours, quitter, peer)
	table := Table(&protocol.RaceReport{Rows: []protocol.RaceRow{
		row("time", protocol.Seconds, nil, ours, peer), row("rate", protocol.PerSecond, nil, ours, peer), row("time", protocol.Seconds, nil, ours, quitter),
	}})
	for _, want := range []string{
		"time ours 2.00 s peer 1 1.00 s 2.00x slower", "rate ours 50.00 a second peer 1 10.00 a second 5.00x faster",
		"time ours 2.00 s quitter 1 none -", "time: ours: 9.00, 2.00, 1.00 s", "time: quitter: refused",
	} {
		if !strings.Contains(strings.Join(strings.Fields(table), " "), want) || strings.Contains(table, "hunter2") {
			t.Errorf("want %q and no secret in\n%s", want, table)
		}
	}
}
