// Package e2e uses the product as its users do, with real JVMs, Maven and Gradle.
// Each file under testdata is a script of github.com/rogpeppe/go-internal/testscript
// and the project that it works on. One with no pom.xml gets testdata/pom.xml,
// which the others name as their parent. The plugin must be installed, as
// "make test" sees to.
package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/repaird/repaird/daemon/cli"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/protocol"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"repair": func() { os.Exit(cli.Main()) }, "rogue": serveRogue})
}

func TestShapes(t *testing.T) {
	t.Setenv("JDK8", jdk8())
	for _, home := range otherJDKs {
		if strings.HasPrefix(jvm.JDK{Home: home}.Version(), "25") {
			t.Setenv("JDK25", home)
		}
	}
	if version, err := jvm.Confinement(); err == nil {
		t.Setenv("LANDLOCK", version)
	}
	// Confined tests can write here, and so signal to their scripts.
	outside, err := os.MkdirTemp("/dev/shm", "e2e")
	if err != nil {
		outside = t.TempDir()
	}
	t.Cleanup(func() { os.RemoveAll(outside) })
	run(t, testscript.Params{Dir: "testdata/shapes"}, "FREE_PORT="+freePort(t), "OUTSIDE="+outside)
}

func TestUsage(t *testing.T) {
	example, _ := filepath.Abs("../../examples/car-park")
	run(t, testscript.Params{Dir: "testdata/usage"}, "EXAMPLE="+example, "TORCHRUN_PORT="+freePort(t))
}

var otherJDKs = filepath.SplitList(os.Getenv("REPAIR_TEST_JDKS"))

// jdk8 returns the home of a JDK 8 among those, or "".
func jdk8() string {
	for _, home := range otherJDKs {
		if _, err := os.Stat(filepath.Join(home, "lib", "tools.jar")); err == nil {
			return home
		}
	}
	return ""
}

// TestJDKs repairs under each JUnit on the default JDK, and on those that REPAIR_TEST_JDKS lists.
func TestJDKs(t *testing.T) {
	usual, err := jvm.FindJDK("", os.Environ())
	if err != nil {
		t.Fatal(err)
	}
	for _, home := range append(otherJDKs, usual.Home) {
		t.Run(filepath.Base(home), func(t *testing.T) {
			run(t, testscript.Params{Dir: "testdata/junit"}, "TEST_JDK="+home)
		})
	}
}

// run gives the scripts one daemon to share, as a user's builds do.
func run(t *testing.T, params testscript.Params, env ...string) {
	// The path of a socket must be short, and t.TempDir's is not.
	home, err := os.MkdirTemp("/tmp", "e2e")
	if err != nil {
		t.Fatal(err)
	}
	env = append(env, "XDG_RUNTIME_DIR="+home, "XDG_CACHE_HOME="+home, "CI=", "JUNIT=5",
		"PLUGIN=io.github.repaird:repair-maven-plugin:"+protocol.Version, "MAVEN_OPTS=-XX:TieredStopAtLevel=1 "+os.Getenv("MAVEN_OPTS"))
	t.Cleanup(func() {
		stop := exec.Command("repair", "daemon", "stop")
		stop.Env = append(os.Environ(), env...)
		if out, err := stop.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
		os.RemoveAll(home)
	})
	params.Cmds, params.RequireExplicitExec = commands, true
	// [NAME] holds if the variable of that name is set.
	params.Condition = func(name string) (bool, error) { return os.Getenv(name) != "", nil }
	params.Setup = func(e *testscript.Env) error {
		// Maven's way to its repositories may be anywhere in the environment.
		for _, entry := range append(os.Environ(), env...) {
			name, value, _ := strings.Cut(entry, "=")
			e.Setenv(name, value)
		}
		return addPOMs(e.WorkDir)
	}
	testscript.Run(t, params)
}

func addPOMs(dir string) error {
	pom, err := os.ReadFile("testdata/pom.xml")
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, "pom.xml")); err == nil {
		return os.WriteFile(filepath.Join(dir, "base.xml"), []byte(strings.Replace(string(pom), ">jar<", ">pom<", 1)), 0o644)
	}
	return os.WriteFile(filepath.Join(dir, "pom.xml"), pom, 0o644)
}
