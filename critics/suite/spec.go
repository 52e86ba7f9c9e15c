package suite

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

// Mode is how a tester runs the project's classes.
type Mode int

const (
	// Warm testers instrument the classes in a loader of ours, and reset their state between units.
	Warm Mode = iota
	// Forked ones instrument them wherever the tests load them, and serve one run.
	Forked
	// Plain ones run them as the build does, with their writes confined.
	Plain
	// Trusted ones are plain and not confined. They are for unpatched code only.
	Trusted
)

func (r *Rig) spec(e *Execution, box *sandbox.Sandbox, mode Mode) (jvm.TesterSpec, error) {
	spec := jvm.TesterSpec{
		JDK: e.jdk, Dir: box.Map(e.WorkDir), Temp: box.Temp, Classpath: mapAll(box, e.Classpath),
		Flags: mapAll(box, e.flags), Env: append(slices.Clone(r.env), "PWD="+box.Map(e.WorkDir)), Secrets: e.secrets,
		Setup: protocol.TesterSetup{
			Framework: e.Framework, Warm: mode == Warm, Assertions: !e.DisableAssertions,
			Engines: e.Engines, ExcludedEngines: e.ExcludedEngines,
			Groups: e.Groups, ExcludedGroups: e.ExcludedGroups, Parameters: e.Parameters, Suites: mapAll(box, e.Suites),
			Properties: map[string]string{"basedir": box.Map(e.WorkDir)},
		},
	}
	for name, value := range e.Properties {
		spec.Setup.Properties[name] = box.Map(value)
	}
	spec.Env = append(spec.Env, mapAll(box, settings(e.Environment))...)
	if mode == Warm || mode == Forked {
		spec.Setup.Folders = r.classFolders(e, box)
	}
	if mode != Warm && len(e.ModulePath) > 0 {
		modules := mapAll(box, e.ModulePath)
		spec.Flags = slices.Concat(spec.Flags, []string{"--module-path", strings.Join(modules, ":")}, mapAll(box, e.ModuleArgs))
		spec.Classpath = slices.DeleteFunc(spec.Classpath, func(entry string) bool { return slices.Contains(modules, entry) })
	}
	if mode != Trusted {
		spec.Writable = r.writable(box)
	}
	if !project.Within(box.Dir, spec.Dir) {
		return spec, nil
	}
	// Surefire makes a working directory that is missing.
	return spec, os.MkdirAll(spec.Dir, 0o755)
}

// writable has /tmp, which some tests and libraries insist on, unless the project or its copies lie there.
func (r *Rig) writable(box *sandbox.Sandbox) []string {
	tmp, _ := filepath.EvalSymlinks("/tmp")
	if slices.ContainsFunc(append(r.folders(), r.dir), func(folder string) bool { return project.Within(tmp, folder) }) {
		return []string{box.Dir}
	}
	return []string{box.Dir, tmp}
}

func settings(values map[string]string) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		all = append(all, name+"="+values[name])
	}
	return all
}

func mapAll(box *sandbox.Sandbox, texts []string) []string {
	mapped := make([]string, len(texts))
	for i, text := range texts {
		mapped[i] = box.Map(text)
	}
	return mapped
}

func (r *Rig) classFolders(e *Execution, box *sandbox.Sandbox) []protocol.ClassFolder {
	var folders []protocol.ClassFolder
	for _, entry := range e.Classpath {
		for i, m := range r.Project.Modules {
			switch entry {
			case m.Main.Classes:
				folders = append(folders, protocol.ClassFolder{Path: box.Map(entry), Prefix: strconv.Itoa(i) + ":"})
			case m.Test.Classes:
				folders = append(folders, protocol.ClassFolder{Path: box.Map(entry)})
			}
		}
	}
	return folders
}
