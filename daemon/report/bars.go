package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/repaird/repaird/protocol"
)

// bar is a row of a bar chart.
type bar struct {
	Name, Meaning, Value string
	Percent              float64
}

func countBars[K ~string](counts map[K]int, order ...K) (bars []bar) {
	for _, name := range ordered(counts, order...) {
		if n := counts[name]; n > 0 {
			bars = append(bars, bar{Name: string(name), Value: strconv.Itoa(n), Percent: 100 * float64(n) / float64(sum(counts))})
		}
	}
	return bars
}

func verdictBars(counts map[protocol.Verdict]int) []bar { return countBars(counts, verdictOrder...) }

// stages follow each other, in this order. All other times are parts of the last, summed over the workers.
var stages = []string{"reproduce", "locate", "search", "judge"}

var activities = map[string]string{
	"reproduce": "running the tests as they are", "locate": "ranking the lines", "search": "trying candidates", "judge": "judging the patches",
	"other": "starting and cleaning up", "read": "reading patches", "propose": "proposing edits", "compile": "compiling",
	"test": "tests in warm JVMs", "confirm": "tests in fresh JVMs", "build": "the project's own build",
}

// timeBars returns the wall time by stage, and the workers' time by activity.
func timeBars(times map[string]float64) (wall, work []bar) {
	timed := func(name string, time, whole float64) bar {
		return bar{Name: name, Meaning: activities[name], Value: seconds(time), Percent: 100 * time / cmp.Or(whole, 1)}
	}
	var parts []string
	rest, worked := times["total"], 0.0
	for _, name := range ordered(times, slices.Concat(stages, []string{"read", "propose", "compile", "test", "confirm"})...) {
		if slices.Contains(stages, name) {
			wall, rest = append(wall, timed(name, times[name], times["total"])), rest-times[name]
		} else if name != "total" {
			parts, worked = append(parts, name), worked+times[name]
		}
	}
	for _, name := range parts {
		work = append(work, timed(name, times[name], worked))
	}
	return append(wall, timed("other", max(rest, 0), times["total"])), work
}
