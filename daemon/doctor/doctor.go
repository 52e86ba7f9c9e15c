// Package doctor says what is missing on this machine, and how to get it.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/internal/home"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/maven"
	"github.com/repaird/repaird/protocol"
)

// Finding is the result of one check.
type Finding struct {
	Name string
	// Optional parts do not keep a repair from working.
	Optional bool
	// Found describes what is there. Problem is nil, or names the cause and the next step.
	Found   string
	Problem error
}

type check struct {
	name     string
	optional bool
	run      func(context.Context) (string, error)
}

var checks = []check{
	{"JDK", false, jdk},
	{"Cache", false, func(context.Context) (string, error) { return home.Cache() }},
	{"Daemon's folder", false, func(context.Context) (string, error) { return home.Runtime() }},
	{"Maven plugin", true, maven.CheckPlugin},
	{"mvn repair:fix", true, maven.CheckPrefix},
	{"Gradle", true, tool("gradle", "only builds that have no gradlew need it; install Gradle 8 or newer for those")},
	{"git", true, tool("git", "install it for `repair mine`, and for corpora to record their commit")},
	{"Neural fixer", true, neural},
	{"Confinement", true, func(context.Context) (string, error) { return jvm.Confinement() }},
}

// Examine runs every check.
func Examine(ctx context.Context) []Finding {
	findings := make([]Finding, len(checks))
	var group sync.WaitGroup
	for i, c := range checks {
		group.Go(func() {
			found, err := c.run(ctx)
			findings[i] = Finding{c.name, c.optional, found, err}
		})
	}
	group.Wait()
	return append(findings, installed(ctx)...)
}

// jdk has the worker compile a class, which takes all that a job needs of a JDK.
func jdk(ctx context.Context) (string, error) {
	found, err := jvm.FindJDK("", os.Environ())
	if err != nil {
		return "", err
	}
	compiler := jvm.NewCompiler(found)
	defer compiler.Close()
	result, err := compiler.Compile(ctx, protocol.CompilerSetup{}, protocol.CompileRequest{Sources: []protocol.Source{{Path: "A.java", Text: "class A {}"}}})
	if err == nil && len(result.Errors) > 0 {
		err = errors.New("its javac says " + result.Errors[0].Message + "; install the JDK again")
	}
	return found.Version() + " in " + found.Home, err
}

func tool(name, advice string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("there is no %s on PATH; %s", name, advice)
		}
		return filepath.Clean(path), nil
	}
}

func neural(context.Context) (string, error) {
	m, err := model.Open(model.Config{})
	if err != nil {
		return "", err
	}
	return "the bundled model runs on " + m.Device.String(), m.Close()
}
