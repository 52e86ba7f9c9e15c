package race

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/breaker/mutants"
	"github.com/repaird/repaird/daemon/bench"
	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

const pitVersion = "1.31.0"

// pitPlugins are for the frameworks that PIT does not know by itself.
var pitPlugins = map[string][]string{
	protocol.JUnitPlatform: {"org.pitest:pitest-junit5-plugin:1.2.3"},
	protocol.TestNG:        {"org.pitest:pitest-testng-plugin:1.0.0"},
}

// mutation is the race against PIT.
type mutation struct {
	*track
	jars []string
	// targets are the classes that repaird was free to mutate.
	targets []string
}

func (t *track) mutants(ctx context.Context) ([]protocol.RaceRow, error) {
	m := &mutation{track: t}
	ours, pit := enter("repaird's critics", protocol.Version, m.ours), enter("PIT", pitVersion, m.pit)
	t.fetch(pit, func(folder string) (err error) {
		m.jars, err = maven.Resolve(ctx, folder, append([]string{"org.pitest:pitest-command-line:" + pitVersion}, pitPlugins[t.execution().Framework]...)...)
		return err
	})
	t.heat(ctx, ours, pit)
	return []protocol.RaceRow{row("mutants", protocol.PerSecond, nil, ours, pit)}, nil
}

// newEngine returns one with no warm JVM.
func newEngine() *job.Engine { return &job.Engine{Log: hclog.NewNullLogger()} }

func (m *mutation) ours(ctx context.Context) (protocol.Lap, error) {
	out, err := m.emptyFolder("out")
	if err = errors.Join(err, m.forgetReports()); err != nil {
		return protocol.Lap{}, err
	}
	start, engine := time.Now(), newEngine()
	report, files, err := engine.Mutate(ctx, m.job("break", out))
	engine.Close()
	took := time.Since(start)
	if err != nil {
		return protocol.Lap{}, err
	} else if bench.Judged(report.Stats) == 0 || report.Outcome != protocol.Generated {
		return protocol.Lap{}, errors.New(report.Message)
	}
	m.targets = nil
	for _, source := range files {
		m.targets = append(m.targets, className(source.Abs, source.Set.Roots...))
	}
	counts := report.Stats.Candidates
	lap := mutantLap(counts[protocol.BreaksOthers], counts[protocol.Passes], counts[protocol.TimedOut])
	lap.Seconds = took.Seconds()
	return lap, nil
}

func mutantLap(killed, survived, endless int) protocol.Lap {
	all := killed + survived + endless
	return protocol.Lap{Count: all, Detail: fmt.Sprintf("%s: %d killed, %d survived, %d endless", plain.Count(all, "mutant"), killed, survived, endless)}
}

func (m *mutation) pit(ctx context.Context) (protocol.Lap, error) {
	if m.targets == nil {
		return protocol.Lap{}, errors.New("was not run, since repaird names the classes")
	}
	out, err := m.emptyFolder("out")
	if err != nil {
		return protocol.Lap{}, err
	}
	args, err := m.pitArguments(out)
	if err != nil {
		return protocol.Lap{}, err
	}
	timed, output, err := m.java(ctx, args)
	if err != nil {
		return timed, err
	}
	table, _ := os.ReadFile(filepath.Join(out, "mutations.csv")) // With none, it has judged nothing.
	lap := readPIT(string(table))
	if lap.Seconds = timed.Seconds; lap.Count == 0 {
		return lap, fmt.Errorf("ran no test on any mutant:\n%s", output)
	}
	return lap, nil
}

// pitArguments leaves PIT its defaults of stopping at the first kill and keeping no history.
func (m *mutation) pitArguments(out string) (string, error) {
	flags, err := m.testFlags()
	if err != nil {
		return "", err
	}
	// In a file, the flags are safe from PIT's splitting at commas and spaces.
	flagFile, err := argumentFile(filepath.Join(out, "flags"), flags)
	if err != nil {
		return "", err
	}
	var tests []string
	for _, unit := range m.classes {
		tests = append(tests, unit.Class)
	}
	e := m.execution()
	options := map[string]string{
		"reportDir": out, "sourceDirs": m.root, "outputFormats": "CSV", "verbosity": "QUIET",
		"classPath": strings.Join(e.Classpath, ","), "includeLaunchClasspath": "false", "jvmArgs": flagFile,
		"mutableCodePaths": strings.Join(m.mainClasses(), ","), "targetClasses": withNested(m.targets), "targetTests": withNested(tests),
		"mutators": strings.Join(mutants.Operators, ","), "threads": strconv.Itoa(m.settings.Workers()),
		// It pays this for each endless mutant. The default is 4000.
		"timeoutConst": "1000",
	}
	for name, groups := range map[string][]string{"includedGroups": e.Groups, "excludedGroups": e.ExcludedGroups} {
		if len(groups) > 0 {
			options[name] = strings.Join(groups, ",")
		}
	}
	launch := []string{"-cp", strings.Join(m.jars, ":"), "org.pitest.mutationtest.commandline.MutationCoverageReport"}
	return argumentFile(filepath.Join(out, "arguments"), append(launch, pairs("--", options)...))
}

// withNested returns PIT's globs for classes and all that they hold.
func withNested(classes []string) string {
	return strings.Join(classes, ",") + "," + strings.Join(classes, "$*,") + "$*"
}

// readPIT counts the mutants in mutations.csv that loaded and ran a test. A row has the
// file, class, operator, method, line, status and killing test.
func readPIT(table string) protocol.Lap {
	counts := map[string]int{}
	for line := range strings.Lines(table) {
		if fields := strings.SplitN(line, ",", 7); len(fields) == 7 {
			counts[fields[5]]++
		}
	}
	return mutantLap(counts["KILLED"], counts["SURVIVED"], counts["TIMED_OUT"]+counts["MEMORY_ERROR"])
}
