package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

const defaultBudget = 2 * time.Minute

func (j *job) fix(ctx context.Context) error {
	set, err := j.localize(ctx)
	if err != nil {
		return err
	}
	defer j.stage("search")()
	if len(set.sites) == 0 {
		j.conclude(protocol.NoFixFound, "No fix found: the failing tests run no code that may be edited. The fault may be in a test or a resource, or outside include and exclude.")
		return nil
	}
	fixers, err := j.openFixers(ctx, set)
	if err != nil {
		return err
	}
	j.say("Searching %s, from %s:%d", count(len(set.sites), "place"), set.sites[0].Source.Path, set.sites[0].Node.Line())
	s := j.newSearch(set, fixers, &confirm.Critic{Rig: j.rig, Baseline: j.baseline, Compiler: j.compiler})
	divisible := len(set.failing) > 1 && j.settings.Text("at") == ""
	if divisible {
		s.Patience = j.left() * 2 / 3
	}
	result, err := j.runSearch(ctx, s, j.left())
	if err == nil && divisible && len(search.Uncured(set.failing, result.Patches[:min(len(result.Patches), 1)])) > 0 {
		err = j.searchApart(ctx, s, &result)
	}
	j.noteFlaky(s.Confirmer.Flaky()...)
	if _, flaky := errors.AsType[*tests.FlakyError](err); flaky || err != nil && len(result.Patches) == 0 {
		return err
	} else if err != nil {
		j.warn(fmt.Sprintf("the search ended early: %v", err))
	}
	if len(result.Patches) > 0 {
		result.Patches[0].Blame()
	}
	set.reportSuspects()
	j.report.Stats.Candidates = result.Verdicts
	maps.Copy(j.report.Stats.Seconds, result.Seconds)
	if err := j.writePatches(result); err != nil {
		return err
	}
	if err := j.checkUnchanged(); err != nil {
		return err
	}
	if j.concludeSearch(ctx, result); j.engine.Searched != nil {
		j.engine.Searched(ctx, s)
	}
	if len(result.Patches) == 0 {
		return j.explainFailures(fixers)
	}
	if !j.check(ctx, result) {
		return nil
	}
	return j.apply(ctx, result)
}

// left is what remains of the budget.
func (j *job) left() time.Duration {
	return cmp.Or(j.settings.Duration("budget"), defaultBudget) - j.spent
}

func (j *job) newSearch(set *siteSet, fixers []fixer.Fixer, confirmer *confirm.Critic) *search.Search {
	testCode := j.codeOf(set.failing)
	return &search.Search{
		Sites: set.sites, Goal: len(set.failing), Fixers: fixers, Aide: j.aide(fixers), TestCode: testCode, Quoted: quotedBy(testCode, set.failing),
		Baseline: j.baseline, Compiler: j.compiler, Stations: j.stations, Confirmer: confirmer, Critics: j.guests.critics,
		Exhaustive: j.settings.Flag("exhaustive"), Warn: j.warn, Observe: j.engine.Observe,
	}
}

func (j *job) runSearch(ctx context.Context, s *search.Search, budget time.Duration) (search.Result, error) {
	start := time.Now()
	defer func() { j.spent += time.Since(start) }()
	said := ""
	return s.Run(ctx, budget, func(r search.Result) {
		// Nothing changes while a slow fixer is awaited.
		if line := fmt.Sprintf("Judged %s; %d confirmed", count(total(r.Verdicts), "candidate"), len(r.Patches)); line != said {
			said = line
			j.say("%s", line)
		}
	})
}

func total(verdicts map[protocol.Verdict]int) (sum int) {
	for _, n := range verdicts {
		sum += n
	}
	return sum
}

func (j *job) concludeSearch(ctx context.Context, r search.Result) {
	tried := count(total(r.Verdicts), "candidate")
	switch {
	case len(r.Patches) > 0 && len(r.Patches[0].Remaining) > 0:
		j.conclude(protocol.PartlyFixed, "Partly fixed: the patch breaks no test, but leaves %s failing, such as %s.",
			count(len(r.Patches[0].Remaining), "test"), r.Patches[0].Remaining[0].Name)
	case len(r.Patches) > 0 && !r.Patches[0].WholeSuite:
		j.conclude(protocol.Fixed, "Fixed: the patch passes the tests that cover it. %s before the rest of the suite had run.", stopped(ctx))
	case len(r.Patches) > 0 && len(j.report.FlakyTests) > 0:
		j.conclude(protocol.Fixed, "Fixed: with the patch, %s passed in a fresh JVM. It was not judged by %s, such as %s.",
			count(r.Patches[0].Passed, "test"), count(len(j.report.FlakyTests), "flaky test"), j.report.FlakyTests[0])
	case len(r.Patches) > 0:
		j.conclude(protocol.Fixed, "Fixed: with the patch, %s passed in a fresh JVM and none failed.", count(r.Patches[0].Passed, "test"))
	case ctx.Err() != nil:
		j.conclude(protocol.OutOfTime, "%s after %s, with no fix found.", stopped(ctx), tried)
	case !r.Finished:
		j.conclude(protocol.OutOfTime, "The budget of %s ran out after %s, with no fix found. Raise budget, or narrow the search with at or include.",
			cmp.Or(j.settings.Duration("budget"), defaultBudget), tried)
	case r.Verdicts[protocol.NotJudged] > 0 && r.Verdicts[protocol.NotJudged]+r.Verdicts[protocol.DoesNotCompile] == total(r.Verdicts):
		j.conclude(protocol.Unsupported, "No candidate could be judged, since the suspect files do not compile for repaird as they do in the build. The warnings say how.")
	default:
		j.conclude(protocol.NoFixFound, "No fix found: the fixers have nothing more to propose after %s. Start from the suspects.", tried)
	}
}

// apply leaves the tree alone after an interrupt, which is the user saying stop.
func (j *job) apply(ctx context.Context, r search.Result) error {
	if !j.settings.Flag("apply") || len(r.Patches) == 0 || errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	for _, c := range r.Patches[0].Changes() {
		if err := patch.Apply(c.Source.Abs, c.Source.Raw, c.Source.Patched(c.AllEdits())); err != nil {
			return fmt.Errorf("apply the patch, which is kept in %s: %w", j.out, err)
		}
	}
	j.report.Patches[0].Applied = true
	return nil
}
