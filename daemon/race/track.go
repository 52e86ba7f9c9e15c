package race

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/internal/buildtool"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

// track is the copy of the project in which the races run.
type track struct {
	request  protocol.Request
	settings job.Settings
	say      func(string)
	cleanUps []func()

	// dir holds the copy, whose top is root, and all other files.
	dir, root string
	box       *sandbox.Sandbox
	// env gives commands a daemon apart from the user's.
	env          []string
	mavenVersion string

	// model has only one run of one module's tests, since PIT and flacoco take one classpath.
	model   *protocol.Project
	module  *protocol.Module
	classes []protocol.Unit
	jdk     jvm.JDK
	// reportDirs are those of the whole build.
	reportDirs []string

	seeded []seeded
	// planted is the bug that is in the copy, if any.
	planted *seeded
}

func (t *track) open(ctx context.Context, dir string) error {
	dir, err := buildtool.RealPath(dir)
	if err != nil {
		return err
	}
	original, err := maven.Root(dir)
	if err != nil {
		return fmt.Errorf("there is no pom.xml in %s or above it; name a folder of a Maven build", dir)
	}
	if err := errors.Join(t.copy(original), t.isolateDaemon()); err != nil {
		return err
	}
	t.say("Building a copy of the project")
	if err := t.compile(ctx); err != nil {
		return err
	}
	if t.mavenVersion, err = maven.Version(ctx, t.root); err != nil {
		return err
	}
	t.model = t.request.Project
	if err := t.narrow(t.box.Map(dir)); err != nil {
		return err
	}
	return t.checkGreen(ctx)
}

func (t *track) close() {
	for _, cleanUp := range slices.Backward(t.cleanUps) {
		cleanUp()
	}
}

func (t *track) copy(original string) error {
	dir, remove, err := sandbox.NewWorkDir()
	if err != nil {
		return err
	}
	t.dir, t.cleanUps = dir, append(t.cleanUps, remove)
	if t.box, err = sandbox.New(filepath.Join(dir, "copy"), []string{original}, ""); err != nil {
		return err
	}
	t.root, t.cleanUps = t.box.Map(original), append(t.cleanUps, t.box.Close)
	// It hides the history of any repository in which the cache lies.
	return t.box.Write(filepath.Join(t.root, ".git"), nil)
}

func (t *track) isolateDaemon() error {
	// The path of a socket must be short, and TMPDIR may not be.
	sockets, err := os.MkdirTemp("/tmp", "repaird-race")
	if err != nil {
		return err
	}
	t.env = append(os.Environ(), "XDG_RUNTIME_DIR="+sockets, "CI=")
	t.cleanUps = append(t.cleanUps, func() {
		_ = t.repair(context.Background(), "daemon", "stop") // One that is left ends when idle.
		_ = os.RemoveAll(sockets)
	})
	return nil
}

// compile leaves the whole build's model in the request.
func (t *track) compile(ctx context.Context) error {
	return job.Describe(ctx, &t.request, t.root, "", io.Discard)
}

// narrow keeps the tests of the module in dir or, if it has none, of the one with the most test classes.
func (t *track) narrow(dir string) (err error) {
	var chosen protocol.Execution
	for i := range t.model.Modules {
		m := &t.model.Modules[i]
		for _, e := range m.Executions {
			if e.OnRequest {
				continue
			}
			if t.reportDirs = append(t.reportDirs, e.ReportsDir); t.settings.Text("tests") != "" {
				e.Tests = t.settings.Text("tests")
			}
			classes, err := project.TestUnits(m.Test.Classes, &e)
			if err != nil {
				return err
			}
			settled := t.module != nil && t.module.Dir == dir
			if len(classes) > 0 && !settled && (m.Dir == dir || len(classes) > len(t.classes)) {
				t.module, t.classes, chosen = m, classes, e
			}
		}
		m.Executions = nil
	}
	if t.module == nil {
		return errors.New("the build runs no tests; check that they are not skipped or excluded, and the option tests")
	}
	t.module.Executions = []protocol.Execution{chosen}
	t.jdk, err = jvm.FindJDK(chosen.JavaHome, t.env)
	return err
}

// options returns those of the user's that a job takes too.
func (t *track) options(name string) map[string]string {
	options := map[string]string{}
	for _, o := range protocol.OptionsOf(name) {
		if value := t.settings.Text(o.Name); value != "" && o.Name != "json" {
			options[o.Name] = value
		}
	}
	return options
}

// job returns a request for a job on the narrowed model, whose output goes to the folder out.
func (t *track) job(name, out string) protocol.Request {
	request := t.request
	request.Job, request.Project, request.Options = name, t.model, t.options(name)
	request.Options["out"] = out
	return request
}

// emptyFolder returns one beside the copy, with nothing left of an earlier lap.
func (t *track) emptyFolder(name string) (string, error) {
	folder := filepath.Join(t.dir, name)
	return folder, errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o700))
}

// forgetReports deletes Surefire's, which would tell repaird what a peer must find out, and pass for a later run's.
func (t *track) forgetReports() (err error) {
	for _, dir := range t.reportDirs {
		if project.Within(t.root, dir) {
			err = errors.Join(err, t.box.Remove(dir))
		}
	}
	return err
}
