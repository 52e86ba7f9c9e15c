package build

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/builds"
	"github.com/repaird/repaird/internal/buildtool"
	"github.com/repaird/repaird/internal/gradle"
	"github.com/repaird/repaird/internal/junitxml"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// tool returns the build that the job's model came from.
func (c *Critic) tool() (builds.Build, error) {
	b, found := builds.In(c.Rig.Project.Root)
	b.Gradle = b.Gradle || c.getenv("REPAIR_PARENT") == "gradle"
	switch {
	case !found:
		return b, errors.New("the project's root has no Maven or Gradle build to run; try the patch with its own build")
	case b.Gradle && c.Tests != "":
		return b, errors.New("the option tests cannot be passed on to Gradle; leave it out")
	}
	return b, nil
}

func (c *Critic) getenv(name string) string { return jvm.Getenv(c.Request.Env, name) }

func (c *Critic) executions() (all []protocol.Execution) {
	for _, m := range c.Rig.Project.Modules {
		all = append(all, m.Executions...)
	}
	return all
}

// run tests the project with the files patched, from no classes and no reports.
// With goals it runs those instead.
func (c *Critic) run(ctx context.Context, files []patch.File, goals []string) (*outcome, error) {
	if err := c.install(files); err != nil {
		return nil, err
	}
	command, log := c.command(goals)
	start := time.Now()
	succeeded, err := command.Run(ctx, log.Add)
	if err != nil {
		return nil, err
	}
	o := &outcome{tests: map[string]junitxml.Status{}, took: time.Since(start)}
	if !succeeded {
		failure := strings.ReplaceAll(log.Explain(errors.New("it failed")).Error(), command.Dir+"/", "")
		o.failure = suite.Secrets(c.Rig.Project, c.Request.Env).Scrub(failure)
	}
	cases, err := junitxml.Read(c.reports())
	for _, test := range cases {
		o.add(test)
	}
	if !succeeded {
		err = nil // A JVM that dies leaves half a report.
	}
	return o, err
}

func (c *Critic) install(files []patch.File) error {
	if err := c.station.Reset(); err != nil {
		return err
	}
	p, box := c.Rig.Project, c.station.Sandbox
	// The copy only links to .gradle, where Gradle writes.
	stale := append(c.reports(), filepath.Join(p.Root, ".gradle"))
	for _, set := range project.SourceSets(p) {
		if !slices.ContainsFunc(set.Roots, func(root string) bool { return project.Within(set.Classes, root) }) {
			stale = append(stale, set.Classes)
		}
	}
	for _, path := range stale {
		if err := box.Remove(path); err != nil {
			return err
		}
	}
	for _, f := range files {
		path := filepath.Join(p.Root, f.Path)
		if info, err := os.Stat(path); err == nil {
			f.Mode = cmp.Or(f.Mode, info.Mode().Perm())
		}
		err := box.Put(path, f.After)
		if err == nil && f.After != nil && f.Mode != 0 {
			err = os.Chmod(box.Map(path), f.Mode)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// command lets the tool write to its own caches, since a patch may add a dependency.
func (c *Critic) command(goals []string) (jvm.Command, buildtool.Log) {
	box, home := c.station.Sandbox, c.getenv("HOME")
	root := box.Map(c.Rig.Project.Root)
	command := jvm.Command{Dir: root, Writable: c.station.Writable(), Env: append(slices.Clone(c.Request.Env), "PWD="+root, "TMPDIR="+box.Temp,
		"MAVEN_BASEDIR=", "JAVA_TOOL_OPTIONS="+c.getenv("JAVA_TOOL_OPTIONS")+` "-Djava.io.tmpdir=`+box.Temp+`"`)}
	if b, _ := c.tool(); b.Gradle {
		if goals == nil {
			goals = c.testTasks()
		}
		command.Args = gradle.TrialArgs(root, box.Temp, goals)
		command.Writable = append(command.Writable, cmp.Or(c.getenv("GRADLE_USER_HOME"), filepath.Join(home, ".gradle")))
		return command, gradle.NewLog()
	}
	command.Args = maven.TrialArgs(root, goals, c.Tests, c.getenv("MAVEN_CMD_LINE_ARGS"), c.Request.Dir)
	command.Writable = append(command.Writable, filepath.Join(home, ".m2", "repository"), filepath.Join(home, ".m2", "wrapper"))
	for _, e := range c.executions() {
		if repository := e.Properties["localRepository"]; repository != "" {
			command.Writable = append(command.Writable, repository)
			break
		}
	}
	return command, maven.NewLog()
}

func (c *Critic) testTasks() (tasks []string) {
	for _, e := range c.executions() {
		tasks = append(tasks, e.ID)
	}
	if len(tasks) == 0 || slices.ContainsFunc(tasks, func(task string) bool { return strings.HasSuffix(task, ":test") }) {
		tasks = append(tasks, "test") // Also in a project that the patch adds.
	}
	return tasks
}

// reports returns the copy's JUnit XML files.
func (c *Critic) reports() []string {
	box := c.station.Sandbox
	root := box.Map(c.Rig.Project.Root)
	var named []string
	for _, e := range lists.Where(c.executions(), func(e protocol.Execution) bool { return e.ReportsDir != "" }) {
		named = append(named, box.Map(e.ReportsDir))
	}
	return lists.Where(project.Files(".xml", root), func(path string) bool {
		name := strings.TrimPrefix(path, root)
		usual := strings.Contains(name, "/target/surefire-reports/") || strings.Contains(name, "/build/test-results/")
		return strings.HasPrefix(filepath.Base(path), "TEST-") && (usual && !strings.Contains(name, "/src/") || slices.Contains(named, filepath.Dir(path)))
	})
}
