package search

import (
	"cmp"
	"container/heap"
	"context"
	"errors"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/compiler"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/protocol"
)

// A candidate waits in proportion to what judging it costs.
const (
	aloneDiscount = 0.05
	// The first retry costs about as much as a few candidates, and the second as a hundred.
	retryDiscount, lastRetryDiscount = 0.25, 0.01
)

// judge takes batches for one station. Confirmations run under job, and all else under ctx.
func (s *Search) judge(job, ctx context.Context, station *suite.Station) error {
	j := judge{s, station, job}
	for batch := s.take(); batch != nil; batch = s.take() {
		var err error
		switch first := batch[0]; {
		case first.answer != nil && first.verdict == "":
			err = j.advised(ctx, first)
		case first.verdict == protocol.Passes:
			err = j.advance(first)
		case first.isTurn():
			err = s.followLeads(ctx, first.site)
		case first.alone:
			err = j.alone(ctx, first)
		default:
			err = j.together(ctx, batch)
		}
		s.update(func() { s.busy-- })
		if err := ignoreEnd(ctx, err); err != nil {
			return err
		}
	}
	return j.conclude()
}

type judge struct {
	*Search
	station *suite.Station
	job     context.Context
}

func (j judge) together(ctx context.Context, candidates []*Candidate) error {
	changes := make([]*critics.Change, len(candidates))
	for i, c := range candidates {
		changes[i] = &c.Change
	}
	done := j.timed("compile")
	batch, err := j.Compiler.Together(ctx, changes)
	if done(); err != nil {
		return err
	}
	for i, c := range candidates {
		switch batch.Entries[i].Fate {
		case compiler.Rejected:
			j.settle(c, critics.Judgement{Verdict: protocol.DoesNotCompile}, false)
		case compiler.Alone:
			c.alone = true
			j.requeue(c, aloneDiscount)
		case compiler.Deferred:
			j.requeue(c, 1)
		}
	}
	for i, c := range candidates {
		if entry := batch.Entries[i]; entry.Fate == compiler.Compiled {
			if err := j.advanceOverdue(); err != nil {
				return err
			}
			if err := j.test(ctx, c, tests.Trial{Load: batch.Load, Site: entry.Site, Variant: entry.Variant}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j judge) alone(ctx context.Context, c *Candidate) error {
	done := j.timed("compile")
	output, err := j.Compiler.Exact(ctx, &c.Change)
	if done(); err != nil {
		return j.unjudged(c, err)
	}
	if output.Error != "" {
		j.settle(c, critics.Judgement{Verdict: protocol.DoesNotCompile}, false)
		return nil
	}
	return j.test(ctx, c, tests.Trial{Load: output.Load()})
}

// unjudged lets the search go on in other files when one cannot be compiled.
func (j judge) unjudged(c *Candidate, err error) error {
	if _, unproven := errors.AsType[*compiler.UnprovenError](err); !unproven {
		return err
	}
	j.Warn("no patch can be tried in " + c.Source.Path + ", since we cannot compile it as the build does: " + err.Error())
	j.settle(c, critics.Judgement{Verdict: protocol.NotJudged}, false)
	return nil
}

func (j judge) test(ctx context.Context, c *Candidate, trial tests.Trial) error {
	if trial.Plan, trial.Attempt = j.planFor(c), c.attempt; trial.Plan == nil {
		j.requeue(c, 1)
		return nil
	}
	done := j.timed("test")
	result, err := j.tests.Judge(ctx, j.station, trial)
	if err == nil && result.Verdict == protocol.StillFails && !result.Progress && j.mayLead(c) {
		result.Progress, err = j.tests.PassesAny(ctx, j.station, trial)
	}
	if done(); err != nil {
		return err
	}
	if result.Verdict == protocol.Passes {
		least, trial, err := j.shrink(ctx, c, trial)
		if err != nil {
			return j.unjudged(c, err)
		}
		j.hold(least, trial)
		return nil
	}
	j.settle(c, result.Judgement, result.Progress)
	if c.attempt++; result.Verdict == protocol.TimedOut && c.attempt < tests.Attempts {
		j.requeue(c, []float64{retryDiscount, lastRetryDiscount}[min(c.attempt-1, 1)])
	}
	return nil
}

// planFor returns nil for a candidate that a patch has overtaken while it waited.
func (s *Search) planFor(c *Candidate) *tests.Plan {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.worthy(c) {
		return nil
	}
	start, end := c.Span()
	file, node, plans := c.Source.File, c.site.Node, &c.site.plans
	if file.Line(start) >= node.Line() && file.Line(max(start, end-1)) <= file.Line(node.End) {
		if plans[0] == nil {
			plans[0] = s.tests.Plan(c.site.Cover)
		}
		return plans[0]
	}
	if plans[1] == nil {
		plans[1] = s.tests.Plan(c.site.Around())
	}
	return plans[1]
}

func (s *Search) requeue(c *Candidate, discount float64) {
	s.update(func() {
		c.discount *= discount
		if !s.overtaken(c) {
			heap.Push(&s.queue, c)
		}
	})
}

// settle records a verdict, in place of the candidate's last one.
func (s *Search) settle(c *Candidate, judgement critics.Judgement, near bool) {
	if s.Observe != nil && c.verdict == "" {
		judgement.Partial = c.targets < s.Goal
		s.Observe(&c.Change, judgement)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.verdict != "" {
		s.result.Verdicts[c.verdict]--
	} else {
		s.learn(c, judgement.Verdict, near)
	}
	c.verdict, c.judgement = judgement.Verdict, judgement
	s.result.Verdicts[c.verdict]++
	if c.verdict != protocol.Passes && c.verdict != protocol.TimedOut {
		s.seen[c.print] = nil
	}
	misses := slices.DeleteFunc(s.result.NearMisses, func(m Miss) bool { return m.Candidate == c })
	if near {
		misses = append(misses, Miss{c, judgement})
		slices.SortStableFunc(misses, func(a, b Miss) int {
			return cmp.Or(nearness[b.Verdict]-nearness[a.Verdict], byRank(a.Candidate, b.Candidate))
		})
	}
	s.result.NearMisses = misses[:min(len(misses), maxNearMisses)]
}

var nearness = map[protocol.Verdict]int{protocol.Vetoed: 4, protocol.NotJudged: 3, protocol.Unstable: 2, protocol.BreaksOthers: 1}
