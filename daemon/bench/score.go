package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

// trial is a bug in a copy of its own.
type trial struct {
	box       *sandbox.Sandbox
	root      string
	reference *reference
}

func (b *Bench) score(ctx context.Context, bug string, result *protocol.BenchResult) error {
	bug, err := filepath.EvalSymlinks(b.Settings.Abs(bug))
	if err != nil {
		return err
	}
	dir, remove, err := sandbox.NewWorkDir()
	if err != nil {
		return err
	}
	defer remove()
	// The copy has neither the history nor the reference patch.
	box, err := sandbox.New(filepath.Join(dir, "bug"), []string{bug}, filepath.Join(bug, referenceFile))
	if err != nil {
		return err
	}
	defer box.Close()
	t := &trial{box: box, root: box.Map(bug)}
	if t.reference, err = readReference(filepath.Join(bug, referenceFile), t.root); err != nil {
		return err
	}
	// It marks the top for patches' paths, should the cache lie inside some repository.
	if err := os.WriteFile(filepath.Join(t.root, ".git"), nil, 0o644); err != nil {
		return err
	}
	// The copy only links to this folder, and Gradle writes there.
	if err := os.RemoveAll(filepath.Join(t.root, ".gradle")); err != nil {
		return err
	}
	if t.usesGradle() && b.Settings.Number("against-maven") > 0 {
		return errors.New("against-maven needs a Maven build, and this is Gradle's; leave the option out")
	}
	return b.repair(ctx, t, result)
}

func (b *Bench) repair(ctx context.Context, t *trial, result *protocol.BenchResult) error {
	request, err := b.fixRequest(ctx, t, result.Bug)
	if err != nil {
		return err
	}
	sample := newSample(b.Settings.Number("against-maven"))
	var asking time.Duration // It is no part of the repair.
	var unfollowed error
	score := func(s protocol.Suspect) float64 { return s.Score }
	b.engine.Located = func(suspects []protocol.Suspect) { result.LocateRank = t.reference.rankIn(suspects, score) }
	b.engine.Searched = func(ctx context.Context, s *search.Search) {
		start := time.Now()
		result.Lost = t.reference.lostIn(ctx, s)
		if s.Exhaustive {
			result.Contenders, unfollowed = s.Contenders(ctx, t.reference.recognizer())
		}
		asking = time.Since(start)
	}
	report, out, err := b.search(ctx, t, request, sample, result)
	if err := errors.Join(err, unfollowed); err != nil {
		return err
	}
	result.Outcome, result.Stats = report.Outcome, report.Stats
	result.FaultRank = t.reference.rankIn(report.Suspects, score)
	result.SpectrumRank = t.reference.rankIn(report.Suspects, func(s protocol.Suspect) float64 { return s.Spectrum })
	result.Stats.Seconds["search"] -= asking.Seconds()
	result.Stats.Seconds["total"] -= asking.Seconds()
	for i, p := range report.Patches {
		patched, err := applyPatch(filepath.Join(out, p.File), t.root)
		if err != nil {
			return err
		}
		if i == 0 && report.Outcome == protocol.Fixed {
			if result.Fixer, result.Confidence, result.Exact = p.Fixer, p.Confidence, t.reference.matches(patched); result.Exact {
				result.Lost = ""
			}
		}
		if b.Settings.Flag("verify") && len(p.StillFailing) == 0 {
			passes, _, err := t.build(ctx, patched)
			if err != nil {
				return err
			}
			result.PassesBuild = append(result.PassesBuild, passes)
		}
	}
	result.Speed, err = sample.compare(ctx, t, report)
	return err
}

// search does the fix job, and the comparison with fresh JVMs if that is asked for.
func (b *Bench) search(ctx context.Context, t *trial, request protocol.Request, sample *sample, result *protocol.BenchResult) (*protocol.Report, string, error) {
	audit := newAudit(b.Settings.Number("against-fresh"))
	b.engine.Observe = func(change *critics.Change, j critics.Judgement) {
		sample.observe(change, j)
		audit.observe(change, j)
	}
	if audit.size == 0 {
		return b.engine.Run(ctx, request, func(string) {})
	}
	report, out, fast, fresh, err := b.engine.Audit(ctx, request, func(folder string) error { return audit.draw(folder, t.reference.path) })
	if err == nil {
		result.Comparisons = audit.compare(report, fast, fresh)
	}
	return report, out, err
}

func (b *Bench) fixRequest(ctx context.Context, t *trial, name string) (protocol.Request, error) {
	request := b.Request
	request.Job, request.Options = "fix", map[string]string{}
	for _, o := range protocol.OptionsOf("fix") {
		if slices.Contains(o.Jobs, "bench") {
			request.Options[o.Name] = b.Request.Options[o.Name]
		}
	}
	request.Options["out"] = filepath.Join(b.Out, name)
	if b.Settings.Flag("given-location") {
		first := t.reference.files[0]
		request.Options["at"] = fmt.Sprintf("%s:%d-%d", filepath.Join(t.root, first.Path), first.Lines[0], first.Lines[len(first.Lines)-1])
	}
	model := filepath.Join(t.root, modelFile)
	if _, err := os.Stat(model); err != nil {
		model = ""
	}
	return request, job.Describe(ctx, &request, t.root, model, io.Discard)
}
