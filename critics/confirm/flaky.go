package confirm

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/protocol"
)

// A test that rejects a patch is run without it this often: the least always, and the most if there is time.
const (
	minProbes, maxProbes = 3, 10
	probeTime            = 2 * time.Second
)

// probe reports whether a test that has passed without a patch can fail without one. It tries each test once.
func (c *Critic) probe(ctx context.Context, station *suite.Station, key suite.Key) (flaky bool, err error) {
	tests := c.Baseline.Of(key.Class)
	i := slices.IndexFunc(tests, func(t *suite.Test) bool { return t.ID == key.ID && t.Status == protocol.Passed })
	c.mu.Lock()
	name, probed := c.flaky[key]
	c.mu.Unlock()
	if probed || i < 0 {
		return name != "", nil
	}
	passes, failures := 0, 0
	for range suite.Rounds(minProbes, maxProbes, probeTime) {
		// Each in a JVM of its own, since a class need not pass twice in one.
		run, finish := station.Fresh(suite.Plain)
		results, err := c.Rig.TraceClass(ctx, run, key.Class, c.Baseline, nil)
		if err = cmp.Or(err, finish()); err != nil {
			return false, err
		}
		if slices.ContainsFunc(results, func(r *protocol.TestResult) bool { return r.ID == key.ID && r.Status.Fails() }) {
			failures++
		} else {
			passes++
		}
		if flaky = min(passes, failures) > 0; flaky {
			name = tests[i].Name
			break
		}
	}
	c.note(key, name)
	return flaky, nil
}

// The whole suite is run this often in a survey: the least always, and the most if there is time.
const (
	minSurveys, maxSurveys = 1, 12
	surveyTime             = 20 * time.Second
)

// byStranger reports whether the test that rejected the patch passed without running the code that it changes.
func (a *attempt) byStranger() bool {
	return a.Killer != nil && !slices.Contains(a.Plan.Covering, a.Killer)
}

// survey repeats the unpatched suite, once in a job, and notes the tests that both pass and
// fail. Some do so only after other classes, or as the JVM happens to order their methods.
func (c *Critic) survey(ctx context.Context, station *suite.Station) error {
	c.surveying.Lock()
	defer c.surveying.Unlock()
	if c.surveyed {
		return nil
	}
	passed, failed := map[suite.Key]bool{}, map[suite.Key]bool{}
	for range suite.Rounds(minSurveys, maxSurveys, surveyTime) {
		results, err := c.findUnpatched(ctx, station)
		if err != nil {
			return err
		}
		for key, result := range results {
			passed[key], failed[key] = passed[key] || result.Status == protocol.Passed, failed[key] || result.Status.Fails()
			if passed[key] && failed[key] {
				c.note(key, result.Name)
			}
		}
	}
	c.surveyed = true
	return nil
}

// note takes the name of a test that is flaky, or "" for one that has not shown itself to be.
func (c *Critic) note(key suite.Key, name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.flaky == nil {
		c.flaky = map[suite.Key]string{}
	}
	c.flaky[key] = cmp.Or(c.flaky[key], name)
}

func (c *Critic) isFlaky(key suite.Key) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.flaky[key] != ""
}

// Flaky names the tests that confirmation has found to be flaky.
func (c *Critic) Flaky() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Values(c.flaky)), func(name string) bool { return name == "" })
}
