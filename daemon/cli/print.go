package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/repaird/repaird/daemon/report"
	"github.com/repaird/repaird/daemon/terminal"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// ending is a job that has reported.
type ending struct {
	protocol.Event
	request protocol.Request
	// args and model named the project: the command's DIR, or its --project.
	args  []string
	model string
}

// print puts the result on standard output and the rest on standard error,
// whose last line is the report's message.
func (e ending) print(asJSON bool) error {
	if !asJSON {
		fmt.Print(report.Text(e.Report, terminal.Colour(os.Stdout)))
	} else if err := printJSON(e.Report); err != nil {
		return err
	}
	for _, line := range e.advice() {
		fmt.Fprintln(os.Stderr, plain.Line(line))
	}
	fmt.Fprintln(os.Stderr, plain.Text(e.Report.Message))
	if status := e.Report.ExitStatus(); status != 0 {
		return exitStatus(status)
	}
	return nil
}

func printJSON(value any) error {
	data, err := plain.JSON(value)
	if err == nil {
		_, err = os.Stdout.Write(data)
	}
	return err
}

func (e ending) advice() (lines []string) {
	r := e.Report
	if lines = report.Usage(r.Stats); len(r.Patches) > 0 {
		lines = append(lines, report.Confidence(r.Patches[0]))
	}
	for _, concern := range report.Concerns(r) {
		lines = append(lines, "warning: "+concern)
	}
	switch {
	case len(r.Patches) > 0 && r.Patches[0].Applied:
		for _, file := range r.Patches[0].Edits() {
			lines = append(lines, "Applied to "+file.Source)
		}
	case len(r.Patches) > 0:
		lines = append(lines, "To apply it: "+e.gitApply(r.Patches[0].File))
	case r.Outcome == protocol.Located:
		lines = append(lines, "To search for a patch: "+e.fixCommand())
	case r.Corpus != nil && r.Corpus.Bugs > 0:
		lines = append(lines, "To list the bugs: "+commandLine("repair", "corpus", "list", e.path(r.Corpus.Folder)))
	}
	for _, other := range r.Patches[min(1, len(r.Patches)):] {
		lines = append(lines, "Also passes: "+e.path(other.File))
	}
	return append(lines, "Report: "+e.path(report.Page))
}

// typedIn returns the folder in which the user stands, or "": Gradle runs us in its root project's.
func (e ending) typedIn() string {
	if os.Getenv(parentVariable) == "gradle" {
		return ""
	}
	return e.request.Dir
}

// path is short where the user stands above the output folder.
func (e ending) path(name string) string {
	path := filepath.Join(e.Out, name)
	if relative, err := filepath.Rel(e.typedIn(), path); err == nil && filepath.IsLocal(relative) && relative[0] != '-' {
		return relative
	}
	return path
}

// gitApply works where the user stands. Below the root, git would pass over other folders' files in silence.
func (e ending) gitApply(name string) string {
	if root := patch.RepositoryRoot(e.request.Project.Root); root != e.typedIn() {
		return commandLine("git", "-C", root, "apply", filepath.Join(e.Out, name))
	}
	return commandLine("git", "apply", e.path(name))
}

// fixCommand repeats the options of a locate job, since they may leave out tests that must not run.
func (e ending) fixCommand() string {
	words, flag := append([]string{"repair", "fix"}, e.args...), "--"
	switch {
	case os.Getenv(parentVariable) == "maven":
		words, flag = []string{"mvn", "io.github.repaird:repair-maven-plugin:fix"}, "-Drepair."
	case os.Getenv(parentVariable) == "gradle":
		words = []string{"gradle", ":repairFix"}
	case e.model != "":
		words = append(words, "--project", e.model)
	}
	for _, o := range protocol.OptionsOf("fix") {
		if value, given := e.request.Options[o.Name]; given && o.Kind != protocol.Flag {
			words = append(words, flag+o.Name+"="+value)
		}
	}
	return commandLine(words...)
}

func commandLine(words ...string) string {
	for i, word := range words {
		words[i] = plain.ShellWord(word)
	}
	return strings.Join(words, " ")
}
