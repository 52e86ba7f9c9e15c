// Package project reads a build's model, and the sources and tests that it names.
package project

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/protocol"
)

const maxModelBytes = 256 << 20

// Load reads a model file, and returns the model with absolute paths and its
// defaults filled in.
func Load(path string) (*protocol.Project, error) {
	p, err := read(path)
	if err == nil {
		err = Resolve(p, filepath.Dir(path))
	}
	if err != nil {
		return nil, fmt.Errorf("read the project model %s: %w; docs/formats.md describes the file", path, err)
	}
	return p, nil
}

func read(path string) (*protocol.Project, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxModelBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxModelBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, err = decodeUnicode(data); err != nil {
		return nil, err
	}
	var p protocol.Project
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&p)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	// A newer model's unknown fields are better explained by its version.
	if p.SchemaVersion != protocol.ProjectVersion && (err == nil || p.SchemaVersion != 0) {
		return nil, fmt.Errorf("its schemaVersion is %d, and this repaird reads version %d", p.SchemaVersion, protocol.ProjectVersion)
	}
	return &p, err
}

// Resolve checks a model, fills in its defaults, and makes its paths absolute
// and free of symbolic links. The root is relative to base.
func Resolve(p *protocol.Project, base string) error {
	base, err := filepath.Abs(base)
	if err != nil {
		return err
	}
	p.Root = resolve(base, p.Root)
	if info, err := os.Stat(p.Root); err != nil || !info.IsDir() {
		return fmt.Errorf("its root %s is not a folder", p.Root)
	}
	if len(p.Modules) == 0 {
		return errors.New("it has no modules")
	}
	p.BuildDir = resolve(p.Root, cmp.Or(p.BuildDir, "target"))
	for i := range p.Modules {
		if err := resolveModule(&p.Modules[i], p.Root); err != nil {
			return fmt.Errorf("module %q: %w", p.Modules[i].Name, err)
		}
	}
	return nil
}

func resolveModule(m *protocol.Module, root string) error {
	m.Dir = resolve(root, m.Dir)
	for _, set := range []*protocol.SourceSet{&m.Main, &m.Test} {
		if len(set.Roots) > 0 && set.Classes == "" {
			return errors.New("it has source roots but no classes folder")
		}
		resolveAll(root, set.Roots)
		resolveAll(root, set.Classpath)
		resolveAll(root, set.ModulePath)
		resolveGiven(root, &set.Classes, &set.JavaHome)
		if _, err := charset(set.Encoding); err != nil {
			return err
		}
	}
	for i := range m.Executions {
		e := &m.Executions[i]
		resolveAll(root, e.Classpath)
		resolveAll(root, e.ModulePath)
		resolveAll(root, e.Suites)
		resolveGiven(root, &e.JavaHome, &e.ReportsDir)
		e.WorkDir = resolve(root, cmp.Or(e.WorkDir, m.Dir))
		e.Framework = cmp.Or(e.Framework, frameworkOn(e.Classpath))
		if !slices.Contains([]string{"", protocol.JUnit3, protocol.JUnit4, protocol.JUnitPlatform, protocol.TestNG}, e.Framework) {
			return fmt.Errorf("its framework %q is none of junit3, junit4, junit-platform and testng", e.Framework)
		}
	}
	return nil
}

func resolveAll(base string, paths []string) {
	for i := range paths {
		paths[i] = resolve(base, paths[i])
	}
}

func resolveGiven(base string, paths ...*string) {
	for _, path := range paths {
		if *path != "" {
			*path = resolve(base, *path)
		}
	}
}

// resolve follows the links in as much of the path as exists.
func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	path = filepath.Clean(path)
	return filepath.Join(resolve(base, filepath.Dir(path)), filepath.Base(path))
}

// Within reports whether path is dir or lies under it.
func Within(dir, path string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

// SourceSets lists the project's source sets in build order.
func SourceSets(p *protocol.Project) []*protocol.SourceSet {
	var sets []*protocol.SourceSet
	for i := range p.Modules {
		sets = append(sets, &p.Modules[i].Main, &p.Modules[i].Test)
	}
	return slices.DeleteFunc(sets, func(set *protocol.SourceSet) bool { return set.Classes == "" })
}

// Redirect makes the model name another class folder wherever it names from.
func Redirect(p *protocol.Project, from, to string) {
	replace := func(paths []string) {
		for i := range paths {
			if paths[i] == from {
				paths[i] = to
			}
		}
	}
	for _, set := range SourceSets(p) {
		replace(set.Classpath)
		replace(set.ModulePath)
		if set.Classes == from {
			set.Classes = to
		}
	}
	for _, m := range p.Modules {
		for _, e := range m.Executions {
			replace(e.Classpath)
			replace(e.ModulePath)
			for i, arg := range e.ModuleArgs {
				if parts := strings.SplitN(arg, "=", 3); len(parts) == 3 && parts[0] == "--patch-module" {
					folders := strings.Split(parts[2], ":")
					replace(folders)
					e.ModuleArgs[i] = parts[0] + "=" + parts[1] + "=" + strings.Join(folders, ":")
				}
			}
		}
	}
}
