package job

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/repaird/repaird/breaker"
	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/daemon/breaking"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/neural"
	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

var breakerNames = []string{"mechanical", neural.Name}

func (j *job) breakCode(ctx context.Context, dir string) error {
	g, err := j.openGreen(ctx, dir)
	if g == nil || err != nil {
		return err
	}
	defer j.stage("search")()
	g.sieve.Confirmer = &confirm.Critic{Rig: j.rig, Baseline: j.baseline, Compiler: j.compiler}
	snapshot, err := corpus.TakeSnapshot(ctx, j.project, j.out)
	if err != nil {
		return err
	}
	var statements []*java.Node
	for _, path := range lists.Where(slices.Sorted(maps.Keys(g.files)), snapshot.Holds) {
		statements = append(statements, breaker.Statements(g.files[path].File)...)
	}
	folder := filepath.Join(j.out, "corpus")
	tests, err := corpus.Coverage(folder, g.coveredTests())
	if err != nil {
		return err
	}
	run := &breaking.Run{Sites: statements, Sources: g.files, Sieve: g.sieve, Stations: g.lanes(), Warn: j.warn, Shard: j.request.Shard}
	if g.covers != nil {
		run.Sites = breaking.Covered(statements, tests)
	}
	if run.Breakers, err = j.openBreakers(ctx, statements); err != nil {
		return err
	}
	if run.Corpus, err = corpus.Create(folder, j.manifest(ctx, snapshot, run), snapshot, tests); err != nil {
		return err
	}
	j.say("Breaking %s", count(len(run.Sites), "statement"))
	exhausted, err := j.spend(ctx, run)
	if err != nil {
		return err
	}
	j.describeCorpus(run.Corpus, len(statements)-len(run.Sites))
	j.concludeBreak(ctx, run.Corpus, exhausted)
	return j.checkUnchanged()
}

func (j *job) spend(ctx context.Context, run *breaking.Run) (exhausted bool, err error) {
	if budget := j.settings.Duration("budget"); budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, budget)
		defer cancel()
	}
	said := time.Now()
	return run.Fill(ctx, func(bugs int) {
		if time.Since(said) > 3*time.Second && run.Shard == nil {
			j.say("%d of %s", bugs, count(run.Corpus.Count, "bug"))
			said = time.Now()
		}
	})
}

func (j *job) openBreakers(ctx context.Context, statements []*java.Node) (breakers []fixer.Fixer, err error) {
	chosen := j.settings.List("breakers")
	if slices.Contains(chosen, "mechanical") {
		breakers = append(breakers, breaker.NewMechanical(statements))
	}
	if slices.Contains(chosen, neural.Name) {
		// Unlike a search, a corpus cannot do without one of its sources: the seed would give other bugs.
		client, err := neural.Connect(ctx, &j.engine.Neural, j.modelConfig(), neural.Breaking(j.settings.Number("beam")), j.request.Env, j.engine.Log)
		if err != nil {
			return nil, fmt.Errorf("open the neural breaker: %w; or choose only the mechanical one with the option breakers", err)
		}
		breakers = append(breakers, client)
	}
	return breakers, nil
}

func (j *job) manifest(ctx context.Context, snapshot *corpus.Snapshot, run *breaking.Run) protocol.Corpus {
	m := protocol.Corpus{
		SchemaVersion: protocol.CorpusVersion, Count: j.settings.Number("count"), Critic: j.settings.Text("critic"),
		Seed: j.settings.Number("seed"), Slots: run.Slots(), Project: corpus.ProvenanceOf(ctx, j.project, j.request.Env),
	}
	key := sha256.New()
	fmt.Fprintln(key, protocol.Version, snapshot.Digest, m.Critic, m.Seed, m.Project.JDKs, m.Project.Dependencies, j.settings.Text("tests"))
	for _, b := range run.Breakers {
		if fmt.Fprintln(key, b.Name()); b.Name() == neural.Name {
			fmt.Fprintln(key, j.settings.Number("beam"), model.Identity(j.modelConfig().Folder))
		}
	}
	for _, site := range run.Sites {
		fmt.Fprintln(key, site.File.Path, site.Start)
	}
	m.Key = fmt.Sprintf("%x", key.Sum(nil))
	return m
}

func (j *job) describeCorpus(c *corpus.Corpus, notCovered int) {
	summary := &protocol.CorpusSummary{Folder: "corpus", Bugs: len(c.Bugs), Discards: c.Discards, Survivors: []protocol.Edit{}, NotCovered: notCovered}
	for _, s := range c.Survivors {
		summary.Survivors = append(summary.Survivors, protocol.Edit{Fixer: s.Breaker, Rule: s.Rule, Source: s.File, Line: s.Line, Diff: s.Patch})
	}
	j.report.Corpus = summary
}

func (j *job) concludeBreak(ctx context.Context, c *corpus.Corpus, exhausted bool) {
	bugs := count(len(c.Bugs), "bug")
	switch {
	case c.Complete():
		j.conclude(protocol.Generated, "The corpus in %s has %s.", c.Dir, bugs)
	case exhausted:
		j.conclude(protocol.Generated, "The corpus in %s has %s, which is all that the breakers find in this code.", c.Dir, bugs)
	case ctx.Err() != nil:
		j.conclude(protocol.OutOfTime, "%s with %s in %s. The same command goes on from there.", stopped(ctx), bugs, c.Dir)
	default:
		j.conclude(protocol.Generated, "The budget ran out with %s in %s. The same command goes on from there.", bugs, c.Dir)
	}
}
