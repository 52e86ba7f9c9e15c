package validation

import (
	"sync"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
)

// planner chooses the tests for a change: all that fail, and the passing ones that reach it.
type planner struct {
	tests   *tests.Critic
	failing []int
	// covers goes by the absolute paths of sources.
	covers func() faultloc.Covers
	// everything is for a change whose reach no coverage shows.
	everything *tests.Plan

	mu sync.Mutex
	// byNode keeps each plan, which learns which tests reject most.
	byNode map[*java.Node]*tests.Plan
}

func newPlanner(rig *suite.Rig, b *suite.Baseline, critic *tests.Critic) *planner {
	failing, passing := suite.Indexes(b.Failing()), suite.Indexes(b.Passing())
	return &planner{
		tests: critic, failing: failing, byNode: map[*java.Node]*tests.Plan{},
		everything: critic.Plan(faultloc.Cover{Failing: failing, Passing: passing}),
		covers: sync.OnceValue(func() faultloc.Covers {
			covers := faultloc.Covers{}
			for file, lines := range b.Spectra.Passed(passing) {
				covers[project.Locate(rig.SourceOf(file))] = lines
			}
			return covers
		}),
	}
}

// plan goes by the statement that holds the change, or else by its member.
func (p *planner) plan(change *critics.Change) *tests.Plan {
	node := change.Source.Root.Covering(change.Span())
	member := node.Member()
	if body := member.Child("body"); body == nil || !body.Contains(change.Span()) {
		return p.everything
	}
	if anchor := node.Anchor(); anchor != nil && !node.IsSequence() {
		if plan := p.planOf(change.Source, anchor); len(plan.Covering) > 0 {
			return plan
		}
	}
	return p.planOf(change.Source, member)
}

func (p *planner) planOf(source *project.Source, n *java.Node) *tests.Plan {
	covers := p.covers()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byNode[n] == nil {
		p.byNode[n] = p.tests.Plan(faultloc.Cover{Failing: p.failing, Passing: covers.Between(source.Abs, n.Line(), source.Line(n.End)).Passing})
	}
	return p.byNode[n]
}
