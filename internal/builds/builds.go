// Package builds finds the build that a folder belongs to, be it Maven's or Gradle's.
package builds

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/buildtool"
	"github.com/repaird/repaird/internal/gradle"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Build is a folder with a build file.
type Build struct {
	Dir    string
	Gradle bool
}

// In returns the build whose file is in dir itself. Of two, it is Maven's.
func In(dir string) (b Build, found bool) {
	if buildtool.Holds(dir, "pom.xml") {
		return Build{Dir: dir}, true
	}
	return Build{Dir: dir, Gradle: true}, buildtool.Holds(dir, gradle.Files...)
}

// Find returns the nearest build at or above dir.
func Find(dir string) (Build, error) {
	start, err := buildtool.RealPath(dir)
	if err != nil {
		return Build{}, err
	}
	for folder := range buildtool.Upwards(start) {
		if b, found := In(folder); found {
			return b, nil
		}
	}
	return Build{}, fmt.Errorf("there is no pom.xml or Gradle build file in %s or above it; name a project's folder, or describe another kind of build with --project FILE", start)
}

// Files returns where the files that configure a module may lie: in its folder, the
// build's root and each folder between them, since a parent need not be a module.
func Files(root, module string) (paths []string) {
	folders := []string{root, module}
	for folder := range buildtool.Upwards(filepath.Dir(module)) {
		if folder != root && project.Within(root, folder) {
			folders = append(folders, folder)
		}
	}
	for _, folder := range folders {
		for _, name := range slices.Concat([]string{"pom.xml", ".mvn/maven.config"}, gradle.Files, gradle.Inputs) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// Model compiles the whole build, and returns its model with absolute paths.
// It writes a line to progress for each slow step.
func (b Build) Model(ctx context.Context, progress io.Writer) (*protocol.Project, error) {
	if b.Gradle {
		return gradle.Model(ctx, b.Dir, progress)
	}
	return maven.Model(ctx, b.Dir, progress)
}

// RunTests runs all the tests, and returns the JUnit XML files under the build's
// folder. Tests that fail are no error.
func (b Build) RunTests(ctx context.Context) (reports []string, err error) {
	run, folder := maven.RunTests, "/surefire-reports/"
	if b.Gradle {
		run, folder = gradle.RunTests, "/test-results/"
	}
	if err := run(ctx, b.Dir); err != nil {
		return nil, err
	}
	return lists.Where(project.Files(".xml", b.Dir), func(path string) bool {
		_, below, _ := strings.Cut(strings.TrimPrefix(path, b.Dir), folder)
		return strings.Contains("/"+below, "/TEST-")
	}), nil
}
