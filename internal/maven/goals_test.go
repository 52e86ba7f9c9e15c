package maven

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/repaird/repaird/internal/buildtool"
)

// standIn unpacks a project and returns the flag that makes a script the
// plugin's binary, so that these tests see the plugin's side of the exchange.
func standIn(t *testing.T, script string) (dir, flag string) {
	t.Helper()
	dir = unpack(t, "plain")
	must(t, os.WriteFile(filepath.Join(dir, "client"), []byte("#!/bin/sh\n"+script), 0o700))
	return dir, "-Drepair.binary=" + filepath.Join(dir, "client")
}

func TestFixRunsTheBinary(t *testing.T) {
	dir, binary := standIn(t, `
		echo "$3" > path; ls -l "$3" > mode; cp "$3" model; echo "$REPAIR_PARENT" > parent
		echo "$1 $2"; shift 3; echo "$@"
		printf 'Searching\nwarning: slow\n' >&2`)
	typedIn := filepath.Join(dir, "src")
	out, err := mvn(t, typedIn, "-f", "..", plugin+":fix", binary, "-Drepair.budget=5s", "-Drepair.apply")
	must(t, err)
	wantText(t, out, "[INFO] Searching\n[WARNING] slow\n",
		"\nfix --project\n--budget=5s --include=a/**,b/{c,d}.java --exclude=gen/** --apply=true --at=A.java:1 --test-timeout=9s\n")
	left := func(name string) string { return strings.TrimSpace(read(t, filepath.Join(typedIn, name))) }
	same(t, "parent", left("parent"), "maven")
	wantText(t, left("mode"), "-rw-------")
	wantText(t, left("model"), `"name":"plain"`)
	same(t, "the model is left behind", buildtool.IsFile(left("path")), false)
}

func TestQuietFailureStillPrintsTheResult(t *testing.T) {
	dir, binary := standIn(t, `shift 3; printf '%s caf\351\n' "$*"; printf 'Searching\nNo fix found.\n' >&2; exit 1`)
	out, err := mvn(t, dir, "--quiet", plugin+":locate", binary)
	wantError(t, err, "exit status 1")
	wantText(t, out, "--exclude=gen/** --test-timeout=9s caf\xe9\n", "on project plain: No fix found.")
	same(t, "progress is shown", strings.Contains(out, "Searching"), false)
}

func TestMistakesAreNamedBeforeCompiling(t *testing.T) {
	dir := unpack(t, "plain")
	for argument, want := range map[string]string{
		"-Drepair.bugdet=1m":     "repair:fix has no option -Drepair.bugdet.",
		"-Pmisspelt":             "unknown option <bugdet>",
		"-Drepair.binary=absent": "absent, which is no executable file",
	} {
		out, _ := mvn(t, dir, plugin+":fix", argument)
		wantText(t, out, want, "BUILD FAILURE")
	}
	_, err := os.Stat(filepath.Join(dir, "target"))
	same(t, "nothing is compiled", os.IsNotExist(err), true)
}

func TestTheJobEndsWithMaven(t *testing.T) {
	for signal, wantOutput := range map[syscall.Signal]bool{syscall.SIGTERM: true, syscall.SIGKILL: false} {
		dir, binary := standIn(t, `echo waiting >&2; cat; echo cancelled > ended; echo found so far`)
		must(t, syscall.Mkfifo(filepath.Join(dir, "ended"), 0o600))
		// SIGKILL leaves the model's file behind.
		t.Setenv("MAVEN_OPTS", "-Djava.io.tmpdir="+t.TempDir())
		cmd, err := command(t.Context(), dir, []string{plugin + ":fix", binary})
		must(t, err)
		pipe, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		out := bufio.NewReader(pipe)
		for line := ""; !strings.Contains(line, "waiting"); {
			line, err = out.ReadString('\n')
			must(t, err)
		}

		must(t, cmd.Process.Signal(signal))
		same(t, "the client's last word", read(t, filepath.Join(dir, "ended")), "cancelled\n")
		rest, _ := io.ReadAll(out)
		same(t, "the result is printed after "+signal.String(), strings.Contains(string(rest), "found so far"), wantOutput)
		_ = cmd.Wait() // It fails, having been signalled.
	}
}

func TestHelpListsGoalsAndOptions(t *testing.T) {
	out, err := mvn(t, t.TempDir(), "--quiet", plugin+":help")
	must(t, err)
	wantText(t, out, "repair:fix\n", "repair:locate\n", "budget (fix, validate, break)\n", "Default: ochiai.", "formula (fix, locate)\n")
}
