// Package tests is the critic that runs candidates in warm JVMs: the failing
// tests first, then the passing ones that reach the edit, until one fails.
package tests

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/lists"
)

// Critic holds what the judges of one job learn together. Goroutines may share it.
type Critic struct {
	baseline *suite.Baseline
	byClass  map[*suite.Class][]*suite.Test

	mu     sync.Mutex
	groups map[string]*group
}

// group is tests of one class that run together.
type group struct {
	tests []*suite.Test
	// fallback runs in its place if it turns out to need the rest of its class.
	fallback *group

	// These are the most that one of its tests is known to take, and to wait for its set-up.
	steps, setUpMicros int64

	// The rest is guarded by Critic.mu. repeats counts its runs that were to rule out luck.
	kills, repeats int
	trust          trust
}

// trust says whether passing tests are known to pass in a warm tester when no
// candidate is selected. It is checked the first time that they reject one.
type trust int

const (
	unchecked trust = iota
	trusted
	untrusted
)

// Plan is the tests that judge the candidates of one place.
type Plan struct {
	// Targets are the failing tests that a candidate must turn green.
	Targets []*suite.Test
	// Covering are the passing tests that reach the place.
	Covering []*suite.Test

	failing []*group
	// killers have each rejected an earlier candidate, and run alone before the classes.
	killers []*group
	classes []*group

	usualMu sync.Mutex
	usual   Paths
}

// New returns a critic that judges against the baseline.
func New(b *suite.Baseline) *Critic {
	c := &Critic{baseline: b, byClass: map[*suite.Class][]*suite.Test{}, groups: map[string]*group{}}
	for _, test := range b.Passing() {
		c.byClass[test.Class] = append(c.byClass[test.Class], test)
	}
	return c
}

// Plan returns the plan for a place that the given tests reach.
func (c *Critic) Plan(cover faultloc.Cover) *Plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := &Plan{Targets: c.tests(cover.Failing), Covering: c.tests(cover.Passing)}
	for class := range lists.Runs(p.Targets, classOf) {
		together := false
		for _, test := range class {
			if together = together || !test.Alone; test.Alone {
				p.failing = append(p.failing, c.group([]*suite.Test{test}))
			}
		}
		if together {
			p.failing = append(p.failing, c.group(slices.Concat(c.byClass[class[0].Class], class)))
		}
	}
	for class := range lists.Runs(p.Covering, classOf) {
		g := c.group(class)
		if whole := c.group(c.byClass[class[0].Class]); whole != g {
			g.fallback = whole
		}
		p.classes = append(p.classes, g)
	}
	quickest := func(a, b *group) int { return cmp.Compare(a.micros(), b.micros()) }
	slices.SortStableFunc(p.failing, quickest)
	slices.SortStableFunc(p.classes, quickest)
	return p
}

func (c *Critic) tests(indexes []int) []*suite.Test {
	tests := make([]*suite.Test, len(indexes))
	for i, index := range indexes {
		tests[i] = c.baseline.Tests[index]
	}
	return tests
}

func classOf(test *suite.Test) *suite.Class { return test.Class }

// group returns the one group of these tests, so that all plans learn from it.
func (c *Critic) group(tests []*suite.Test) *group {
	var key strings.Builder
	for _, test := range tests {
		key.WriteString(strconv.Itoa(test.Index) + " ")
	}
	if c.groups[key.String()] == nil {
		g := &group{tests: tests}
		for _, test := range tests {
			if g.setUpMicros = max(g.setUpMicros, test.SetUpMicros); !test.RanAway() {
				g.steps = max(g.steps, test.Steps)
			}
		}
		c.groups[key.String()] = g
	}
	return c.groups[key.String()]
}

func (g *group) micros() (sum int64) {
	for _, test := range g.tests {
		if !test.RanAway() {
			sum += test.Micros
		}
	}
	return sum
}

// order returns the groups of a stage as they should run now, best killers first.
func (c *Critic) order(stages ...*[]*group) []*group {
	c.mu.Lock()
	defer c.mu.Unlock()
	var groups []*group
	for _, list := range stages {
		slices.SortStableFunc(*list, func(a, b *group) int { return b.kills - a.kills })
		for _, g := range *list {
			for g != nil && g.trust == untrusted {
				g = g.fallback
			}
			if g != nil {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// Learn makes a test that has rejected a candidate of the plan run early for the next ones.
func (c *Critic) Learn(p *Plan, killer *suite.Test) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if g := c.group([]*suite.Test{killer}); !slices.Contains(p.killers, g) {
		p.killers = append(p.killers, g)
	}
}
