package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/builds"
	"github.com/repaird/repaird/internal/gradle"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

const buildTimeout = 10 * time.Minute

// build runs the real build with the files patched, and puts them back.
func (t *trial) build(ctx context.Context, files []patch.File, mavenArgs ...string) (passes bool, took time.Duration, err error) {
	write := func(text func(patch.File) []byte) {
		for _, f := range files {
			err = errors.Join(err, os.WriteFile(filepath.Join(t.root, f.Path), text(f), 0o644))
		}
	}
	write(func(f patch.File) []byte { return f.After })
	defer write(func(f patch.File) []byte { return f.Before })
	ctx, cancel := context.WithTimeout(ctx, buildTimeout)
	defer cancel()
	if err != nil {
		return false, 0, err
	}
	cmd, err := t.testCommand(ctx, mavenArgs)
	if err != nil {
		return false, 0, err
	}
	cmd.Dir, cmd.SysProcAttr = t.root, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return false, 0, err
	}
	start := time.Now()
	return cmd.Wait() == nil, time.Since(start), nil
}

func (t *trial) testCommand(ctx context.Context, mavenArgs []string) (*exec.Cmd, error) {
	if t.usesGradle() {
		return gradle.TestCommand(ctx, t.root)
	}
	return exec.CommandContext(ctx, "mvn", append([]string{"--batch-mode", "--quiet", "--offline", "test"}, mavenArgs...)...), nil
}

func (t *trial) usesGradle() bool {
	build, found := builds.In(t.root)
	return found && build.Gradle
}

// sample is a uniform choice among candidates.
type sample struct {
	size int

	mu     sync.Mutex
	random *rand.Rand
	seen   int
	chosen []judged
}

type judged struct {
	change *critics.Change
	critics.Judgement
}

func newSample(size int) *sample { return &sample{size: size, random: rand.New(rand.NewPCG(1, 1))} }

// observe takes those that compiled and ran a test, but not those that never end,
// on which Maven would wait for a timeout of our own choosing.
func (s *sample) observe(change *critics.Change, j critics.Judgement) {
	if slices.Contains([]protocol.Verdict{protocol.Passes, protocol.StillFails, protocol.BreaksOthers}, j.Verdict) {
		s.add(change, j)
	}
}

func (s *sample) add(change *critics.Change, j critics.Judgement) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seen++; len(s.chosen) < s.size {
		s.chosen = append(s.chosen, judged{change, j})
	} else if i := s.random.IntN(s.seen); i < s.size {
		s.chosen[i] = judged{change, j}
	}
}

// Judged counts the candidates that compiled and ran a test.
func Judged(stats protocol.Stats) int {
	counts := stats.Candidates
	return counts[protocol.Passes] + counts[protocol.StillFails] + counts[protocol.BreaksOthers] + counts[protocol.TimedOut]
}

// compare applies each chosen candidate and has Maven run the failing tests.
func (s *sample) compare(ctx context.Context, t *trial, report *protocol.Report) (*protocol.Speed, error) {
	if len(s.chosen) == 0 {
		return nil, nil
	}
	speed := &protocol.Speed{Sampled: len(s.chosen)}
	speed.PerSecond = float64(Judged(report.Stats)) / report.Stats.Seconds["search"]
	filter, err := t.redFilter(ctx, report.FailingTests)
	if err != nil {
		return nil, err
	}
	var seconds []float64
	for _, c := range s.chosen {
		source := c.change.Source
		files := []patch.File{{Path: source.Path, Before: source.Raw, After: source.Patched(c.change.AllEdits())}}
		passes, took, err := t.build(ctx, files, filter...)
		if err != nil {
			return nil, err
		}
		if seconds = append(seconds, took.Seconds()); passes && c.Verdict == protocol.StillFails {
			speed.WronglyRejected++
		}
	}
	speed.MavenSeconds = Median(seconds)
	return speed, nil
}

var testName = regexp.MustCompile(`^([^# ]+)(?:#([^\[ ]+))?`)

// redFilter returns the narrowest flags under which Maven fails with no patch.
// Old Surefires take one method at most, and the oldest run nothing if they are given one.
func (t *trial) redFilter(ctx context.Context, failing []protocol.FailingTest) ([]string, error) {
	var classes []string
	for _, test := range failing {
		classes = append(classes, testName.FindStringSubmatch(test.Name)[1])
	}
	filters := []string{strings.Join(slices.Compact(classes), ",")}
	if name := failing[0].Name; len(failing) == 1 && testName.FindString(name) == name {
		filters = append([]string{name}, filters...)
	}
	for _, filter := range filters {
		flags := maven.OnlyTests(filter)
		if passes, _, err := t.build(ctx, nil, flags...); err != nil || !passes {
			return flags, err
		}
	}
	return nil, errors.New("the failing tests pass under Maven, so there is nothing to compare")
}
