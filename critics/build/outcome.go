package build

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/internal/junitxml"
)

// outcome is how a run of the build ended.
type outcome struct {
	// tests maps CLASS#NAME, or CLASS for a result of the class as a whole, to its worst status.
	tests map[string]junitxml.Status
	// failure is the build's own account, if it failed.
	failure string
	took    time.Duration
}

// What the tools say when a test's JVM dies, when code does not compile, and when the fault may be the network's.
var (
	crashed     = regexp.MustCompile(`forked VM terminated|error in the forked process|Test Executor \d+' finished with non-zero`)
	uncompiled  = regexp.MustCompile(`^the project does not compile.*\n`)
	unavailable = regexp.MustCompile(`(?i)could not (be )?(resolve|transfer|get|download|find artifact)|cannot access .* offline|permission denied|no space left`)
)

func (o *outcome) add(c junitxml.Case) {
	name := strings.TrimSuffix(c.Class+"#"+c.Name, "#")
	if before := o.tests[name]; before != junitxml.Failed && (before == "" || c.Status != junitxml.Skipped) {
		o.tests[name] = c.Status
	}
}

// reachedTests reports whether tests explain the build's failure.
func (o *outcome) reachedTests() bool {
	return !uncompiled.MatchString(o.failure) && !unavailable.MatchString(o.failure) && (o.anyFailed() || crashed.MatchString(o.failure))
}

func (o *outcome) anyFailed() bool {
	return slices.Contains(slices.Collect(maps.Values(o.tests)), junitxml.Failed)
}

// names returns the tests of both runs, those that fail in this one first.
func (o *outcome) names(other *outcome) []string {
	all := maps.Clone(other.tests)
	maps.Copy(all, o.tests)
	names := slices.Sorted(maps.Keys(all))
	rank := map[junitxml.Status]int{junitxml.Failed: -1}
	slices.SortStableFunc(names, func(a, b string) int { return rank[o.tests[a]] - rank[o.tests[b]] })
	return names
}

// status is "" for a test that did not run. A class whose set-up no longer fails
// has no result of its own, and has passed if one of its tests has.
func (o *outcome) status(name string) junitxml.Status {
	class, method, _ := strings.Cut(name, "#")
	if status := o.tests[name]; status != "" {
		return status
	}
	if !slices.Contains([]string{"", "initializationError", "classMethod"}, method) {
		return map[junitxml.Status]junitxml.Status{junitxml.Skipped: junitxml.Skipped}[o.tests[class]]
	}
	for other, status := range o.tests {
		if status == junitxml.Passed && strings.HasPrefix(other, class+"#") {
			return status
		}
	}
	return ""
}

// cutShort reports whether a test may be missing because of a failure around it.
func (o *outcome) cutShort(name string) bool {
	class, _, _ := strings.Cut(name, "#")
	return o.tests[class] == junitxml.Failed || crashed.MatchString(o.failure)
}
