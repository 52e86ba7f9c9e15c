package gradle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repaird/repaird/internal/buildtool/plugintest"
	"github.com/repaird/repaird/protocol"
)

const (
	pluginDir = "../../jvm-shim/gradle-plugin"
	javaDir   = pluginDir + "/src/main/java/io/github/repaird/gradle/"
)

const extensionClass = `package io.github.repaird.gradle;

import io.github.repaird.plugin.Option;
import java.util.Arrays;
import java.util.List;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** An extension with a property for each option. */
public abstract class OptionsExtension {
  static final String VERSION = %q;

%s  final List<Option> options() {
    return Arrays.asList(
        %s);
  }
}
`

// A path is an Object, so that it may be a file or its name.
var propertyTypes = map[protocol.OptionKind]string{
	protocol.Flag: "Property<Boolean>", protocol.Number: "Property<Integer>",
	protocol.Path: "Property<Object>", protocol.List: "ListProperty<String>",
}

func TestExtensionIsFresh(t *testing.T) {
	var getters strings.Builder
	var rows []string
	for _, o := range plugintest.Options() {
		getter := "get" + capital(o.Field()) + "()"
		fmt.Fprintf(&getters, "  %s\n  public abstract %s %s;\n\n", o.Javadoc(), cmp.Or(propertyTypes[o.Kind], "Property<String>"), getter)
		rows = append(rows, o.Row(getter+".getOrNull()"))
	}
	plugintest.Fresh(t, "./internal/gradle", javaDir+"OptionsExtension.java",
		fmt.Sprintf(extensionClass, protocol.Version, &getters, strings.Join(rows, ",\n        ")))
}

const tasksClass = `package io.github.repaird.gradle;

import java.util.List;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.options.Option;

/** A task for each job, with the job's options. */
public final class JobTasks {
  private JobTasks() {}

  static void register(TaskContainer tasks) {
%s  }
%s}
`

const taskClass = `
  public abstract static class %[1]s extends JobTask {
    public %[1]s() {
      super(%[2]q, %[3]q);
    }
%[4]s  }
`

const optionMethod = `
    @Option(option = %[1]q, description = %[2]q)
    public void %[3]s(%[4]s value) {
      type(%[1]q, value);
    }
`

var descriptions = map[string]string{
	"fix":      "Searches for a patch that makes the failing tests pass, and prints it.",
	"locate":   "Ranks the lines that the failing tests make suspect.",
	"validate": "Judges patches from any source: one verdict each.",
	"break":    "Puts bugs into copies of a green build, to make a corpus.",
}

var argumentTypes = map[protocol.OptionKind]string{protocol.Flag: "boolean", protocol.List: "List<String>"}

func TestTasksAreFresh(t *testing.T) {
	var registrations, classes strings.Builder
	for _, goal := range plugintest.Goals {
		if descriptions[goal] == "" {
			t.Fatalf("the goal %s has no description", goal)
		}
		var methods strings.Builder
		for _, o := range plugintest.Options() {
			if slices.Contains(o.Jobs, goal) {
				fmt.Fprintf(&methods, optionMethod, o.Name, o.Help(), o.Field(), cmp.Or(argumentTypes[o.Kind], "String"))
			}
		}
		fmt.Fprintf(&registrations, "    tasks.register(\"repair%s\", %[1]s.class);\n", capital(goal))
		fmt.Fprintf(&classes, taskClass, capital(goal), goal, descriptions[goal], &methods)
	}
	plugintest.Fresh(t, "./internal/gradle", javaDir+"JobTasks.java", fmt.Sprintf(tasksClass, &registrations, &classes))
}

func TestPluginVersionIsFresh(t *testing.T) {
	plugintest.FreshVersion(t, pluginDir+"/pom.xml")
	plugintest.FreshVersion(t, pluginDir+"/marker.xml")
}

func capital(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
