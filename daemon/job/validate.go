package job

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/repaird/repaird/critics/build"
	"github.com/repaird/repaird/critics/confirm"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/daemon/validation"
	"github.com/repaird/repaird/protocol"
)

// listPatches gives each patch its place in the report, however the job may end.
func (j *job) listPatches() (err error) {
	if j.patches, err = validation.List(j.settings.Abs(j.settings.Text("patches"))); err != nil {
		return err
	}
	j.report.Verdicts = validation.Unjudged(j.patches)
	j.report.Stats.Candidates[protocol.NotJudged] = len(j.patches.Names)
	if j.patches.Others > 0 {
		j.warn(fmt.Sprintf("passed over %s in %s, for not being named *.patch or *.diff", count(j.patches.Others, "file"), j.patches.Dir))
	}
	return nil
}

func (j *job) validate(ctx context.Context, dir string) error {
	if err := j.reproduce(ctx, dir); errors.Is(err, suite.ErrUnsupported) && j.rig != nil {
		j.conclude(protocol.Unsupported, "%v.", err)
	} else if err != nil {
		return err
	}
	defer j.stage("judge")()
	judging := ctx
	if budget := j.settings.Duration("budget"); budget > 0 {
		var cancel context.CancelFunc
		judging, cancel = context.WithTimeout(ctx, budget)
		defer cancel()
	}
	mode := validation.Confirmed
	if j.settings.Flag("unconfirmed") {
		mode = validation.Unconfirmed
	}
	j.say("Judging %s", count(len(j.patches.Names), "patch"))
	for {
		verdicts, err := j.judge(judging, j.patches, mode)
		flaky, again := errors.AsType[*tests.FlakyError](err)
		if j.report.Verdicts = verdicts; err != nil && !again {
			return err
		} else if !again {
			j.criticise(ctx)
			j.concludeValidation(ctx, judging)
			return j.checkUnchanged()
		}
		for _, test := range flaky.Tests {
			test.MarkFlaky()
		}
		if err := j.describeBaseline(judging); err != nil && judging.Err() == nil {
			return err
		}
	}
}

// criticise is not bound by the budget, or a job that has spent it could pass no patch.
func (j *job) criticise(ctx context.Context) {
	if err := validation.Criticise(ctx, j.guests.critics, j.project, j.patches, j.report.Verdicts); err != nil && ctx.Err() == nil {
		j.warn(err.Error())
	}
}

// buildOnly says why our own testers cannot judge this project, or is empty.
func (j *job) buildOnly() string {
	switch outcome := j.report.Outcome; {
	case outcome == protocol.NoTests:
		return "the unpatched build runs no test"
	case outcome == protocol.Unsupported:
		return "the project is " + strings.TrimSuffix(j.report.Message, ".")
	case outcome == protocol.NotReproduced && len(j.report.FailingTests) > 0:
		return j.report.FailingTests[0].Name + " fails only after other classes"
	}
	return ""
}

func (j *job) judge(ctx context.Context, patches validation.Patches, mode validation.Mode) ([]protocol.PatchVerdict, error) {
	run := &validation.Run{
		Patches: patches, Mode: mode, Project: j.project, Sources: j.sources, Compiler: j.compiler, Stations: j.stations,
		Builder:   &build.Critic{Rig: j.rig, Request: j.request, Tests: j.settings.Text("tests")},
		BuildOnly: j.buildOnly(), Confirmer: &confirm.Critic{Rig: j.rig, Baseline: j.baseline, Compiler: j.compiler},
		Progress: func(judged int) { j.say("Judged %d of %s", judged, count(len(patches.Names), "patch")) },
	}
	if run.BuildOnly == "" {
		run.Builder.Baseline = j.baseline
	} else {
		j.warn("each patch goes to the real build, which is far slower, since " + run.BuildOnly)
	}
	defer run.Builder.Close()
	verdicts, seconds, err := run.Judge(ctx)
	if j.noteFlaky(run.Confirmer.Flaky()...); j.request.Job == "validate" {
		maps.Copy(j.report.Stats.Seconds, seconds)
	}
	return verdicts, err
}

func (j *job) concludeValidation(ctx, judging context.Context) {
	counts, flagged := map[protocol.Verdict]int{}, 0
	for _, v := range j.report.Verdicts {
		if counts[v.Verdict]++; v.Verdict == protocol.Passes && slices.ContainsFunc(v.Flags, func(f protocol.PatchFlag) bool { return f != protocol.Doubted }) {
			flagged++
		}
	}
	j.report.Stats.Candidates = counts
	all, left := len(j.report.Verdicts), counts[protocol.NotJudged]
	if left == all && j.buildOnly() != "" && judging.Err() == nil {
		return // What is wrong with the project is the news.
	}
	message := fmt.Sprintf("%d of %s passed", counts[protocol.Passes], count(all, "patch"))
	if flagged > 0 {
		message += fmt.Sprintf(", %d of them with changes to the tests or the build", flagged)
	}
	switch {
	case left == 0:
	case ctx.Err() != nil:
		message += fmt.Sprintf(". %s with %d not judged", stopped(ctx), left)
	case judging.Err() != nil:
		message += fmt.Sprintf(". The budget of %s ran out with %d not judged; raise budget", j.settings.Duration("budget"), left)
	default:
		message += fmt.Sprintf(". %d could not be judged; the report says why", left)
	}
	j.conclude(protocol.Validated, "%s.", message)
}

// Audit does a fix job, and then judges the patches in the folder that draw
// fills: by the fast path alone, and by fresh JVMs alone.
func (e *Engine) Audit(ctx context.Context, request protocol.Request, draw func(folder string) error) (report *protocol.Report, out string, fast, fresh []protocol.PatchVerdict, err error) {
	report, out, err = e.run(ctx, request, func(string) {}, func(j *job, ctx context.Context, dir string) error {
		if err := j.repair(ctx, dir); err != nil || j.buildOnly() != "" {
			return err
		}
		folder := j.out + "/sample"
		if err := draw(folder); err != nil {
			return err
		}
		patches, err := validation.List(folder)
		if err == nil {
			fast, err = j.judge(ctx, patches, validation.Unconfirmed)
		}
		if err == nil {
			fresh, err = j.judge(ctx, patches, validation.Fresh)
		}
		return err
	})
	return report, out, fast, fresh, err
}
