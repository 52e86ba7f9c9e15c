package job

import (
	"context"
	"fmt"

	"github.com/repaird/repaird/critics/build"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// check runs the option checks on the best patch, and reports whether that may be applied.
func (j *job) check(ctx context.Context, r search.Result) bool {
	goals := j.settings.List("checks")
	if len(goals) == 0 || len(r.Patches) == 0 {
		return true
	}
	j.say("Running the build's checks on the patch")
	builder := &build.Critic{Rig: j.rig, Request: j.request}
	defer builder.Close()
	var files []patch.File
	for _, c := range r.Patches[0].Changes() {
		files = append(files, patch.File{Path: c.Source.Path, After: c.Source.Patched(c.AllEdits())})
	}
	reported := &j.report.Patches[0]
	objection, err := builder.Check(ctx, files, goals)
	switch {
	case err != nil:
		reported.Checks = protocol.ChecksUnknown
		j.warn(fmt.Sprintf("the checks say nothing of the patch: %v", err))
		j.report.Message += " It is not known whether it passes the checks."
	case objection != "":
		reported.Checks = protocol.ChecksFailed
		j.warn("the patch fails the checks: " + objection)
		j.report.Message += " But it fails the checks; apply it by hand and put that right."
	default:
		reported.Checks = protocol.ChecksPassed
		j.report.Message += " It also passes the checks."
	}
	return reported.Checks == protocol.ChecksPassed
}
