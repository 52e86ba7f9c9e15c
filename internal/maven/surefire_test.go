package maven

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The real Surefire runs first, and its test records what it was given.
func TestSurefireExecutions(t *testing.T) {
	dir := unpack(t, "surefire")
	project, out := modelOf(t, dir, "-Dtyped=command line", "-DexcludedGroups=slow, db & !fast", "test")
	executions := project.Modules[0].Executions
	if len(executions) != 2 {
		t.Fatalf("want the two executions that are not skipped, got %+v", executions)
	}
	first, second := executions[0], executions[1]

	t.Run("as Surefire has it", func(t *testing.T) {
		var real struct {
			WorkDir                 string
			Properties, Environment map[string]string
		}
		must(t, json.Unmarshal([]byte(read(t, filepath.Join(dir, "target/probe.json"))), &real))
		same(t, "working directory", first.WorkDir, real.WorkDir)
		same(t, "properties", first.Properties, real.Properties)
		same(t, "environment", first.Environment, real.Environment)
	})
	t.Run("argLine", func(t *testing.T) {
		wantText(t, first.ArgLine, "-javaagent:", "jacoco", ` -Dquoted="a b" `, " -Dfork=1")
		same(t, "assertions off", []bool{first.DisableAssertions, second.DisableAssertions}, []bool{false, true})
	})
	t.Run("selection", func(t *testing.T) {
		words(t, "includes", first.Includes, "**/*Probe.java **/Listed*.java")
		words(t, "excludes", first.Excludes, "**/Live*.java")
		same(t, "excluded groups", first.ExcludedGroups, []string{"slow", "db & !fast"})
		same(t, "test", second.Tests, "Absent#one+two")
		words(t, "groups", second.Groups, "fast")
		words(t, "an empty exclude lets nested classes in", second.Excludes, "no-class")
		words(t, "engines", second.Engines, "junit-jupiter")
		words(t, "excluded engines", second.ExcludedEngines, "junit-vintage")
		wantText(t, out, "[WARNING] repair ignores Surefire's dependenciesToScan")
	})
	t.Run("the rest", func(t *testing.T) {
		same(t, "parameters", first.Parameters, map[string]string{"junit.jupiter.testinstance.lifecycle.default": "per_class", "a": "b c"})
		words(t, "reports", short(dir, first.ReportsDir, second.ReportsDir), "target/surefire-reports target/second")
		has := func(classpath []string, name string) bool { return slices.Contains(short(dir, classpath...), name) }
		same(t, "excluded dependency", []bool{has(first.Classpath, "hamcrest-core-1.3.jar"), has(second.Classpath, "hamcrest-core-1.3.jar")}, []bool{true, false})
		same(t, "additional element", []bool{has(first.Classpath, "conf"), has(second.Classpath, "conf")}, []bool{false, true})
	})
}

func TestFrameworks(t *testing.T) {
	project, _ := modelOf(t, unpack(t, "frameworks"))
	for _, c := range []struct{ module, framework, launcherAndEngines string }{
		{"junit3", "junit3", ""},
		{"testng", "testng", ""},
		{"old-surefire", "junit4", "junit-jupiter-engine-5.10.2 junit-platform-engine-1.10.2"},
		{"forced", "junit4", "junit-jupiter-engine-5.10.2 junit-platform-engine-1.10.2"},
		{"api-only", "junit-platform", "junit-jupiter-engine-5.10.2 junit-platform-engine-1.10.2 junit-platform-launcher-1.10.2 junit-vintage-engine-5.10.2"},
		{"plugin-engine", "junit-platform", "junit-platform-engine-1.10.2 junit-platform-launcher-1.10.2 junit-vintage-engine-5.10.2"},
		{"junit6", "junit-platform", "junit-jupiter-engine-6.0.0 junit-platform-engine-6.0.0 junit-platform-launcher-6.0.0"},
	} {
		execution := module(t, project, c.module).Executions[0]
		same(t, c.module, execution.Framework, c.framework)
		var jars []string
		for _, path := range execution.Classpath {
			if name := filepath.Base(path); strings.Contains(name, "-engine-") || strings.Contains(name, "-launcher-") {
				jars = append(jars, strings.TrimSuffix(name, ".jar"))
			}
		}
		slices.Sort(jars)
		words(t, c.module, jars, c.launcherAndEngines)
	}
	words(t, "the default includes of 2.12.4", module(t, project, "old-surefire").Executions[0].Includes,
		"**/Test*.java **/*Test.java **/*TestCase.java")
}
