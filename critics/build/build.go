// Package build is the critic of last resort: Maven or Gradle itself, in a
// confined copy of the project. It judges what javac and our testers cannot.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/junitxml"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// Critic judges for one job, one patch at a time.
type Critic struct {
	Rig *suite.Rig
	// Baseline, unless nil, is how the unpatched build must end.
	Baseline *suite.Baseline
	Request  protocol.Request
	// Tests is the option of that name.
	Tests string

	station   *suite.Station
	unpatched *outcome
	// unfit says why the build can judge nothing.
	unfit error
}

// Result is the build's word on a patch.
type Result struct {
	Verdict protocol.Verdict
	Detail  string
	Failing []protocol.FailingTest
	// Disabled and Removed count the tests that ran before, and that are now skipped or gone.
	Disabled, Removed int
}

// slowdown is how many times as long as the unpatched build a patched one may take.
const slowdown = 5

// Judge returns NotJudged with the reason if the build cannot tell. editsTests
// lets the patch drop or skip tests that pass.
func (c *Critic) Judge(ctx context.Context, files []patch.File, editsTests bool) (Result, error) {
	if c.unpatched == nil && c.unfit == nil {
		c.unfit = c.prepare(ctx)
	}
	if c.unfit != nil {
		return Result{Verdict: protocol.NotJudged, Detail: c.unfit.Error()}, ctx.Err()
	}
	limit := slowdown*c.unpatched.took + c.Rig.TestTimeout
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	patched, err := c.run(limited, files, nil)
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return Result{Verdict: protocol.TimedOut, Detail: fmt.Sprintf("the build did not end in %s; raise test-timeout if it is just slow", limit.Round(time.Second))}, nil
	case err != nil:
		return Result{Verdict: protocol.NotJudged, Detail: err.Error()}, nil
	}
	return c.compare(patched, editsTests), nil
}

// prepare runs the unpatched build. The copy may lack what the user's own
// build has, such as git or an option, so it must end as our run of the tests did.
func (c *Critic) prepare(ctx context.Context) (err error) {
	if err := c.open(); err != nil {
		return err
	}
	if c.unpatched, err = c.run(ctx, nil, nil); err != nil {
		return err
	}
	if c.unpatched.failure != "" && !c.unpatched.reachedTests() {
		return fmt.Errorf("the unpatched build fails in a copy of the project: %s", c.unpatched.failure)
	}
	if class := c.disagreement(); class != "" {
		return fmt.Errorf("in a copy of the project, the unpatched build and repaird disagree about %s; put any options that the tests need into the build's own files", class)
	}
	return nil
}

func (c *Critic) open() error {
	if _, err := c.tool(); err != nil {
		return err
	}
	station, err := c.Rig.NewStation("build")
	if err == nil {
		c.station = station
	}
	return err
}

// disagreement returns a class that fails for only one of us, or the first if the build runs none.
func (c *Critic) disagreement() string {
	if c.Baseline == nil {
		return ""
	}
	ours, theirs := map[string]bool{}, map[string]bool{}
	for _, test := range c.Baseline.Failing() {
		ours[classfile.Outermost(test.Class.Class)] = true
	}
	for name, status := range c.unpatched.tests {
		if class, _, _ := strings.Cut(name, "#"); status == junitxml.Failed && !c.isFlaky(name) {
			theirs[classfile.Outermost(class)] = true
		}
	}
	for _, class := range slices.Concat(slices.Sorted(maps.Keys(ours)), slices.Sorted(maps.Keys(theirs))) {
		if ours[class] != theirs[class] {
			return class
		}
	}
	if passing := c.Baseline.Passing(); len(passing) > 0 && len(c.unpatched.tests) == 0 {
		return passing[0].Class.Class
	}
	return ""
}

// isFlaky takes a test's name in a report, which may go on after the method's.
func (c *Critic) isFlaky(name string) bool {
	method := func(name string) string { return name[:strings.IndexAny(name+"(", "([ ")] }
	return c.Baseline != nil && slices.ContainsFunc(c.Baseline.Tests, func(t *suite.Test) bool { return t.Flaky && method(t.Name) == method(name) })
}

// Close deletes the copy.
func (c *Critic) Close() {
	if c.station != nil {
		c.station.Close()
	}
}

func (c *Critic) compare(patched *outcome, editsTests bool) (r Result) {
	if patched.failure != "" && !patched.reachedTests() {
		if r = (Result{Verdict: protocol.DoesNotCompile, Detail: uncompiled.ReplaceAllString(patched.failure, "")}); unavailable.MatchString(patched.failure) {
			r.Verdict = protocol.NotJudged
		}
		return r
	}
	var still, broken []protocol.FailingTest
	for _, name := range patched.names(c.unpatched) {
		before, now := c.unpatched.tests[name], patched.status(name)
		if now == junitxml.Passed || now != junitxml.Failed && (before == "" || before == junitxml.Skipped) || c.isFlaky(name) {
			continue
		}
		dropped := now != junitxml.Failed && editsTests && !patched.cutShort(name)
		if dropped && now == "" {
			r.Removed++
		} else if dropped {
			r.Disabled++
		}
		if test := (protocol.FailingTest{Name: name, Failure: wording[now]}); before == junitxml.Failed {
			still = append(still, test)
		} else if !dropped {
			broken = append(broken, test)
		}
	}
	switch {
	case len(still) > 0:
		r.Verdict, r.Failing = protocol.StillFails, still
	case len(broken) > 0 || patched.failure != "":
		r.Verdict, r.Failing = protocol.BreaksOthers, broken
	case !slices.Contains(slices.Collect(maps.Values(patched.tests)), junitxml.Passed):
		r.Verdict, r.Detail = protocol.NotJudged, "the patched build runs no test"
	default:
		r.Verdict = protocol.Passes
	}
	if len(r.Failing) == 0 || !patched.anyFailed() {
		r.Detail = cmp.Or(r.Detail, patched.failure)
	}
	return r
}

var wording = map[junitxml.Status]string{junitxml.Failed: "it fails in the build", junitxml.Skipped: "the test was skipped", "": "the test did not run"}
