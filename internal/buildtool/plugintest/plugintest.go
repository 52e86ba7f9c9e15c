// Package plugintest is for the tests that generate the options of the Maven and
// Gradle plugins, and notice when they are stale.
package plugintest

import (
	"flag"
	"fmt"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/repaird/repaird/protocol"
)

var update = flag.Bool("update", false, "rewrite the plugin's generated options")

// Goals are the jobs that the plugins offer.
var Goals = []string{"fix", "locate", "validate", "break"}

// Option is an option whose Jobs are all goals.
type Option struct{ protocol.Option }

// Options returns those that some goal takes.
func Options() []Option {
	var options []Option
	for _, o := range protocol.Options {
		o.Jobs = slices.DeleteFunc(slices.Clone(o.Jobs), func(job string) bool { return !slices.Contains(Goals, job) })
		if len(o.Jobs) > 0 {
			options = append(options, Option{o})
		}
	}
	return options
}

// Field is the option's name in Java.
func (o Option) Field() string {
	return regexp.MustCompile(`-.`).ReplaceAllStringFunc(o.Name, func(s string) string { return strings.ToUpper(s[1:]) })
}

// Help is what users read about the option.
func (o Option) Help() string {
	text := o.Doc + "."
	if len(o.Choices) > 0 {
		text += " One of " + strings.Join(o.Choices, ", ") + "."
	}
	if fallback := o.Default + o.Unset; fallback != "" {
		text += " Default: " + fallback + "."
	}
	return text
}

// Javadoc is the help as a comment.
func (o Option) Javadoc() string {
	return "/** " + strings.ReplaceAll(html.EscapeString(o.Help()), "*/", "*&#47;") + " */"
}

// Row constructs the Java class Option, with the value of an expression.
func (o Option) Row(value string) string {
	return fmt.Sprintf(`new Option(%q, %s, %q, "%s")`, o.Name, value, o.Help(), strings.Join(o.Jobs, `", "`))
}

// Fresh checks that a file holds the code that a package's test has generated,
// or with -update writes it.
func Fresh(t *testing.T, pkg, file, code string) {
	t.Helper()
	command := "go test " + pkg + " -run Fresh -update"
	want := fmt.Sprintf("// Code generated from protocol.Options by %q. DO NOT EDIT.\n\n%s", command, code)
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(file); string(got) != want {
		t.Errorf("%s is stale; run %s", file, command)
	}
}

// FreshVersion checks that a POM gives our own artifacts the binary's version.
func FreshVersion(t *testing.T, file string) {
	t.Helper()
	pom, err := os.ReadFile(file)
	ours := regexp.MustCompile(`(?s)<groupId>io.github.repaird<.*?<version>(.*?)<`).FindAllSubmatch(pom, -1)
	if len(ours) == 0 {
		t.Fatalf("%s names no artifact of ours (%v)", file, err)
	}
	for _, m := range ours {
		if string(m[1]) != protocol.Version {
			t.Errorf("%s has version %s, the binary %s", file, m[1], protocol.Version)
		}
	}
}
