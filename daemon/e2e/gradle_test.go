package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/repaird/repaird/protocol"
)

// TestGradle runs the scripts on the Gradle 8 and the Gradle 9 whose bin folders
// REPAIR_TEST_GRADLES lists. Each script's build is in the folder "shop", out of
// the way of the pom.xml that all scripts get.
func TestGradle(t *testing.T) {
	bins := filepath.SplitList(os.Getenv("REPAIR_TEST_GRADLES"))
	if len(bins) != 2 {
		t.Skip("REPAIR_TEST_GRADLES does not name two Gradles; gradle.mk says how to")
	}
	scripts := [][]string{{"shapes", "commands", "mixed"}, {"shapes", "plugin", "modules"}}
	for i, version := range []string{"8", "9"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			env := gradleEnv(t, bins[i])
			// In turn, so that one Gradle daemon serves them all.
			for _, name := range scripts[i] {
				t.Run(name, func(t *testing.T) {
					run(t, testscript.Params{Files: []string{"testdata/gradle/" + name + ".txtar"}}, env...)
				})
			}
		})
	}
}

// gradleEnv gives the test daemons of its own, and stops them. Should the test
// be killed, they soon end by themselves.
func gradleEnv(t *testing.T, bin string) []string {
	options := []string{
		os.Getenv("GRADLE_OPTS"), "-XX:TieredStopAtLevel=1",
		"-Dorg.gradle.daemon.registry.base=" + t.TempDir(), "-Dorg.gradle.daemon.idletimeout=90000",
		`"-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx768m"`,
	}
	env := []string{
		"PATH=" + bin + ":" + os.Getenv("PATH"), "GRADLE_OPTS=" + strings.Join(options, " "),
		"VERSION=" + protocol.Version, "JDK8=" + jdk8(), "GRADLE_BIN=" + bin,
	}
	t.Cleanup(func() {
		stop := exec.Command(filepath.Join(bin, "gradle"), "--stop")
		stop.Env = append(os.Environ(), env...)
		if out, err := stop.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})
	return env
}
