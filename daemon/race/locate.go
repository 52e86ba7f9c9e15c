package race

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

const flacocoVersion = "1.0.6"

func (t *track) locate(ctx context.Context) ([]protocol.RaceRow, error) {
	bug, err := t.plant(ctx, 0)
	if err != nil {
		return nil, err
	}
	var jar string
	flacoco := enter("flacoco", flacocoVersion, func(ctx context.Context) (protocol.Lap, error) { return t.flacoco(ctx, jar, bug) })
	t.fetch(flacoco, func(folder string) error {
		jar = filepath.Join(folder, "flacoco-"+flacocoVersion+"-jar-with-dependencies.jar")
		return maven.Fetch(ctx, "com.github.spoonlabs:flacoco:"+flacocoVersion+":jar:jar-with-dependencies", folder, io.Discard)
	})
	direct, mvn := enter("repair locate, cold", protocol.Version, t.cold(t.locateOnModel)), t.plainMaven()
	cold, warm := t.goal("locate", protocol.Located)
	t.heat(ctx, direct, flacoco, mvn, cold, warm)
	return []protocol.RaceRow{
		row("locate", protocol.Seconds, bug, direct, flacoco),
		row("locate", protocol.Seconds, bug, cold, mvn), row("locate", protocol.Seconds, bug, warm, mvn),
	}, nil
}

// locateOnModel starts where flacoco does: from compiled classes and a classpath, with no Maven.
func (t *track) locateOnModel(ctx context.Context) (protocol.Lap, error) {
	file := filepath.Join(t.dir, "model.json")
	model, err := json.Marshal(t.model)
	if err == nil {
		err = os.WriteFile(file, model, 0o600)
	}
	if err != nil {
		return protocol.Lap{}, err
	}
	return t.ourLap("locate", protocol.Located, func(options map[string]string) (protocol.Lap, error) {
		return t.clock(ctx, func(ctx context.Context) error {
			return t.repair(ctx, append([]string{"locate", "--project", file}, pairs("--", options)...)...)
		})
	})
}

func (t *track) flacoco(ctx context.Context, jar string, bug *protocol.RaceBug) (protocol.Lap, error) {
	out, err := t.emptyFolder("out")
	if err != nil {
		return protocol.Lap{}, err
	}
	file := filepath.Join(out, "ranking.csv")
	args, err := t.flacocoArguments(jar, file)
	if err != nil {
		return protocol.Lap{}, err
	}
	lap, output, err := t.java(ctx, "-jar", jar, args)
	if err != nil {
		return lap, err
	}
	ranking, _ := os.ReadFile(file) // With none, it has ranked nothing.
	tests, err := readFlacoco(output, string(ranking), className(filepath.Join(t.root, bug.File), project.SetOf(t.model, bug.File).Roots...))
	return withTests(lap, tests), err
}

func (t *track) flacocoArguments(jar, ranking string) (string, error) {
	flags, err := t.testFlags()
	if err != nil {
		return "", err
	}
	e := t.execution()
	// It would find each test twice in a folder that it is told of twice.
	own := append(t.mainClasses(), t.module.Test.Classes)
	libraries := lists.Where(e.Classpath, func(entry string) bool { return !slices.Contains(own, entry) })
	args := pairs("--", map[string]string{
		"workspace": e.WorkDir, "projectpath": t.module.Dir, "binTestDir": t.module.Test.Classes, "output": ranking,
		// Its own JUnit would come before the project's, and it would look for JaCoCo in ~/.m2.
		"classpath": strings.Join(libraries, ":"), "junitClasspath": strings.Join(e.Classpath, ":"), "jacocoClasspath": jar,
		// It splits these at spaces, whatever the quotes.
		"testRunnerJVMArgs":     strings.Join(lists.Where(flags, func(flag string) bool { return len(strings.Fields(flag)) == 1 }), " "),
		"testRunnerTimeoutInMs": strconv.FormatInt(min(t.settings.Duration("peer-timeout").Milliseconds(), 1<<30), 10),
	})
	for _, folder := range t.mainClasses() {
		args = append(args, "--binJavaDir="+folder)
	}
	// It would run every test that it finds, also those that the build leaves out.
	for _, path := range project.Files(".class", t.module.Test.Classes) {
		class := className(path, t.module.Test.Classes)
		if !slices.ContainsFunc(t.classes, func(u protocol.Unit) bool { return u.Class == class || u.Class == classfile.Outermost(class) }) {
			args = append(args, "--ignoredTests="+strings.ReplaceAll(class, "$", "."))
		}
	}
	return argumentFile(ranking+".arguments", args)
}

var testsExecuted = regexp.MustCompile(`Tests executed: (\d+)`)

// readFlacoco returns how many tests its log counts. A row of the ranking has a class, a line and a score.
// The faulty class must be among them, or else it has not seen the bug make a test fail.
func readFlacoco(log, ranking, faulty string) (tests int, err error) {
	if m := testsExecuted.FindStringSubmatch(log); m != nil {
		tests, _ = strconv.Atoi(m[1])
	}
	if tests == 0 {
		return 0, fmt.Errorf("ran no tests:\n%s", log)
	}
	for line := range strings.Lines(ranking) {
		if class, _, _ := strings.Cut(line, ","); class == faulty || strings.HasPrefix(class, faulty+"$") {
			return tests, nil
		}
	}
	return tests, fmt.Errorf("ranked no line of %s, which has the bug:\n%s", faulty, log)
}
