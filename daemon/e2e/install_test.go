package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestREADME types the README's commands, and finds in their output what it shows.
func TestREADME(t *testing.T) {
	commands := blocks(t, "README.md", "sh")
	// CI types these two itself, and the second is what runs this test.
	for _, command := range []string{"make demo", "make test"} {
		if !strings.Contains(read(t, ".ci/run"), "\n"+command+"\n") {
			t.Errorf(".ci/run does not run %s", command)
		}
		commands = strings.Replace(commands, command, "", 1)
	}
	if output, shown := asNewUser(t, commands), blocks(t, "README.md", "diff"); !strings.Contains(output, shown) {
		t.Errorf("the output lacks\n%s\nin\n%s", shown, output)
	}
}

// TestArchive installs as docs/install.md says, and then has the plugin find the executable.
func TestArchive(t *testing.T) {
	const noCompilers = `mkdir ~/stubs; for tool in go cc gcc make; do ln -s "$(type -P false)" ~/stubs/$tool; done; PATH=~/stubs:$PATH`
	commands := strings.Replace(blocks(t, "docs/install.md", "sh"), "make dist\n", `make dist DIST="$PWD/dist"; `+noCompilers+"\n", 1)
	output := asNewUser(t, commands+"rm -r ~/repaird-* ~/.local/bin/repair; cd examples/car-park; mvn -B -q repair:locate")
	if !strings.Contains(output, "Tariff.java:31") {
		t.Errorf("the faulty line is not in\n%s", output)
	}
}

func read(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("../..", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// blocks joins a page's code blocks in one language.
func blocks(t *testing.T, page, language string) (text string) {
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
		text += m[1]
	}
	if text == "" {
		t.Fatalf("%s has no block of %s", page, language)
	}
	return text
}

// asNewUser runs a script after testdata/new-user.sh, and returns its output.
func asNewUser(t *testing.T, script string) string {
	clone, _ := filepath.Abs("../..")
	shell := exec.Command("bash", "-ec", read(t, "daemon/e2e/testdata/new-user.sh")+script)
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "CLONE="+clone, "CI=true")
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	return string(output)
}
