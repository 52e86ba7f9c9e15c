package race

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/repaird/repaird/internal/junitxml"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// mavenTest returns the arguments of `mvn test`, on the tests that the user has chosen.
func (t *track) mavenTest() []string {
	return append(maven.OnlyTests(t.settings.Text("tests")), "test")
}

// checkGreen also has Maven download all that the timed, offline runs need.
func (t *track) checkGreen(ctx context.Context) error {
	t.say("Checking that the build is green")
	if err := t.forgetReports(); err != nil {
		return err
	}
	err := maven.Plain(ctx, t.root, t.env, t.mavenTest()...)
	if _, failed := t.reported(); len(failed) > 0 {
		return fmt.Errorf("a race needs a green build, and this has %s, such as %s#%s; fix them, or leave them out with the option tests",
			plain.Count(len(failed), "failing test"), failed[0].Class, failed[0].Name)
	}
	return err
}

// reported returns what Surefire says of its last run.
func (t *track) reported() (ran, failed []junitxml.Case) {
	cases, _ := junitxml.Read(t.reportDirs) // Modules after a red one have none.
	ran = lists.Where(cases, func(c junitxml.Case) bool { return c.Status != junitxml.Skipped })
	return ran, lists.Where(ran, func(c junitxml.Case) bool { return c.Status == junitxml.Failed })
}

// offline times Maven.
func (t *track) offline(ctx context.Context, args ...string) (protocol.Lap, error) {
	if err := t.forgetReports(); err != nil {
		return protocol.Lap{}, err
	}
	return t.clock(ctx, func(ctx context.Context) error {
		return maven.Plain(ctx, t.root, t.env, append(args, "--offline")...)
	})
}

// plainMaven has a time only if its reports show that a test has caught the bug.
func (t *track) plainMaven() *entrant {
	return enter("mvn test", t.mavenVersion, func(ctx context.Context) (protocol.Lap, error) {
		lap, err := t.offline(ctx, t.mavenTest()...)
		if errors.Is(err, errTooSlow) {
			return lap, err
		}
		ran, failed := t.reported()
		if len(failed) == 0 {
			return lap, errors.Join(errors.New("reported no failing test"), err)
		}
		return withTests(lap, len(ran)), nil
	})
}

func withTests(lap protocol.Lap, tests int) protocol.Lap {
	lap.Count, lap.Detail = tests, plain.Count(tests, "test")
	return lap
}

// goal returns one of the plugin's goals twice: with no daemon, and with the one that this leaves. They must run in that order.
func (t *track) goal(name string, want protocol.Outcome) (cold, warm *entrant) {
	lap := func(ctx context.Context) (protocol.Lap, error) {
		return t.ourLap(name, want, func(options map[string]string) (protocol.Lap, error) {
			return t.offline(ctx, append(pairs("-Drepair.", options), maven.Goal(name))...)
		})
	}
	return enter("mvn repair:"+name+", cold", protocol.Version, t.cold(lap)), enter("mvn repair:"+name+", warm", protocol.Version, lap)
}

func (t *track) cold(lap lapFunc) lapFunc {
	return func(ctx context.Context) (protocol.Lap, error) {
		if err := t.repair(ctx, "daemon", "stop"); err != nil {
			return protocol.Lap{}, err
		}
		return lap(ctx)
	}
}

// ourLap has run time a job, which must end in the outcome that is wanted.
func (t *track) ourLap(name string, want protocol.Outcome, run func(options map[string]string) (protocol.Lap, error)) (protocol.Lap, error) {
	out, err := t.emptyFolder("out")
	if err = errors.Join(err, t.forgetReports()); err != nil {
		return protocol.Lap{}, err
	}
	lap, failure := run(t.job(name, out).Options)
	var report protocol.Report
	data, err := os.ReadFile(filepath.Join(out, "report.json"))
	if err = cmp.Or(failure, err, json.Unmarshal(data, &report)); err == nil && report.Outcome != want {
		err = fmt.Errorf("ended as %s: %s", report.Outcome, report.Message)
	}
	return withTests(lap, report.Stats.Tests), err
}
