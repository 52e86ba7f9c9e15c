package race

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

const (
	praprVersion = "2.0.0"
	prapr        = "org.mudebug:prapr-plugin:" + praprVersion
	// trialBudget is how long fix may search, when the question is whether it repairs a bug.
	trialBudget = "20s"
)

func (t *track) fix(ctx context.Context) ([]protocol.RaceRow, error) {
	bug, err := t.plantRepairable(ctx)
	if err != nil {
		return nil, err
	}
	mvn, peer := t.plainMaven(), enter("PraPR", praprVersion, t.prapr)
	cold, warm := t.goal("fix", protocol.Fixed)
	if bug == nil {
		t.retire(cold, fmt.Errorf("repaired none of %s in %s each; try another seed", plain.Count(len(t.seeded), "bug"), trialBudget))
		t.retire(mvn, errors.New("was not run, for want of a bug"))
		return []protocol.RaceRow{row("fix", protocol.Seconds, nil, cold, mvn)}, nil
	}
	t.fetch(peer, func(folder string) error { return maven.Plain(ctx, folder, t.env, prapr+":help") })
	t.heat(ctx, mvn, cold, warm, peer)
	return []protocol.RaceRow{
		row("fix", protocol.Seconds, bug, cold, mvn), row("fix", protocol.Seconds, bug, warm, mvn), row("fix", protocol.Seconds, bug, cold, peer),
	}, nil
}

// plantRepairable plants the first of the seed's bugs that fix repairs. It returns nil if there is none.
func (t *track) plantRepairable(ctx context.Context) (*protocol.RaceBug, error) {
	engine := newEngine()
	defer engine.Close()
	for number := 0; number == 0 || number < len(t.seeded); number++ {
		bug, err := t.plant(ctx, number)
		if err != nil {
			return nil, err
		}
		t.say(fmt.Sprintf("Trying to repair the bug at %s:%d", bug.File, bug.Line))
		request := t.job("fix", filepath.Join(t.dir, "trial"))
		request.Project, request.Options["budget"] = t.request.Project, trialBudget
		if report, _, err := engine.Run(ctx, request, func(string) {}); err != nil || report.Outcome == protocol.Fixed {
			return bug, err
		}
	}
	return nil, nil
}

func (t *track) prapr(ctx context.Context) (protocol.Lap, error) {
	out, err := t.emptyFolder("out")
	if err != nil {
		return protocol.Lap{}, err
	}
	lap, err := t.offline(ctx, "test-compile", prapr+":prapr", "-DreportsDirectory="+out, "-DtimestampedReports=false",
		"-DoutputFormats=LOG", "-Dthreads="+strconv.Itoa(t.settings.Workers()))
	if err != nil {
		return lap, err
	}
	log, _ := os.ReadFile(filepath.Join(out, "fix-report.log")) // With none, it has found nothing.
	if !plausibleFixes.Match(log) {
		return lap, errors.New("reported no patch that passes the tests")
	}
	return lap, nil
}

var plausibleFixes = regexp.MustCompile(`Number of Plausible Fixes: [1-9]`)
