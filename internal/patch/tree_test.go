package patch

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// folder makes one with the files, given as names and texts in turn.
func folder(t *testing.T, files ...string) string {
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	for i := 0; i < len(files); i += 2 {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, files[i])), 0o755))
		must(0, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o644))
	}
	return dir
}

// applied saves a patch, applies it, and describes the result.
func applied(t *testing.T, root string, text []byte) (string, error) {
	files, err := NewTree(root).Apply(must(Read(filepath.Join(folder(t, "p", string(text)), "p"))))
	var parts []string
	for _, f := range files {
		if f.After == nil {
			parts = append(parts, f.Path+" gone")
		} else {
			parts = append(parts, fmt.Sprintf("%s %q", f.Path, f.After))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", "), err
}

func TestPatchesFromEveryTool(t *testing.T) {
	const (
		edit     = "sed s/two/2/ shop/src/A.java > A && mv A shop/src/A.java && "
		edited   = `src/A.java "one\n2\nthree\n"`
		commit   = "git add -A && git -c user.name=a -c user.email=a@example.com commit -qm change && "
		reshaped = edit + `git mv shop/src/B.java "shop/src/é b.java" && git rm -q shop/C && echo new > shop/src/D.java && git add -A && `
		all      = `C gone, ` + edited + `, src/B.java gone, src/D.java "new\n", src/é b.java "b\r\n"`
	)
	files := []string{"shop/src/A.java", "one\ntwo\nthree\n", "shop/src/B.java", "b\r\n", "shop/C", "c"}
	repository := folder(t, append(files, ".git/HEAD", "")...)
	for script, want := range map[string]string{
		edit + "git diff":                                      edited,
		edit + "git diff --no-prefix":                          edited,
		edit + "git diff -U0":                                  edited,
		edit + "cd shop && git diff --relative":                edited,
		reshaped + "git diff --cached":                         all,
		reshaped + commit + "git format-patch -1 --stdout":     all,
		"cp -r shop old && " + reshaped + "diff -ruN old shop": all,
		"cp shop/src/A.java shop/src/A.java.orig && " + edit + "cd shop && diff -u src/A.java.orig src/A.java": edited,
		"cd shop && sed s/two/2/ src/A.java > Fixed.java && diff -u src/A.java Fixed.java":                     edited,
		edit + commit + "echo four >> shop/src/A.java && " + commit + "git format-patch -2 --stdout":           `src/A.java "one\n2\nthree\nfour\n"`,
		`printf 'b\r\nc\r\n' > shop/src/B.java && git diff`:                                                    `src/B.java "b\r\nc\r\n"`,
		`printf 'a\0b' > shop/E && git add -A && git diff --cached --binary`:                                   `E "a\x00b"`,
	} {
		sh := exec.Command("sh", "-c", "git init -q && "+commit+script)
		sh.Dir, sh.Env = folder(t, files...), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		text, _ := sh.Output() // diff's status is 1.
		windows := bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
		powerShell := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows))
		for _, saved := range [][]byte{text, windows, powerShell, append([]byte("\uFEFF"), text...)} {
			if got, err := applied(t, filepath.Join(repository, "shop"), saved); got != want {
				t.Errorf("%s\ngave %q\nwhich makes %s: %v", script, saved, got, err)
			}
		}
	}
}

func TestAHunkIsFoundWhereItHasMovedAndTakesTheFilesLineEnds(t *testing.T) {
	got, err := applied(t, folder(t, "A", "new\r\na\r\nb\r\n"), []byte("--- a/A\n+++ b/A\n@@ -1,2 +1,2 @@\n a\n-b\n+c"))
	if got != `A "new\r\na\r\nc\r\n"` {
		t.Error(got, err)
	}
}

func TestWhatDoesNotApply(t *testing.T) {
	top := folder(t, "shop/A", "a\nb\n", "other/A", "a\n", ".git/config", "a\n", "shop/sub/.git/config", "a\n")
	root := filepath.Join(top, "shop")
	must(0, errors.Join(os.Symlink("../other", root+"/out"), os.Symlink("../other/A", root+"/link"), os.Symlink("../other/none", root+"/dangling")))
	edit := func(from, to string) string { return "--- " + from + "\n+++ " + to + "\n@@ -1 +1 @@\n-a\n+z\n" }
	create := func(name string) string { return "--- /dev/null\n+++ " + name + "\n@@ -0,0 +1 @@\n+z\n" }
	for text, want := range map[string]string{
		edit("a/../other/A", "b/../other/A"):                         "outside",
		edit("a/A", "b/../other/A"):                                  "outside",
		edit(top+"/other/A", top+"/other/A"):                         "outside",
		edit("a/other/A", "b/other/A"):                               "outside",
		edit("a/link", "b/link"):                                     "outside",
		edit("a/sub/.git/config", "b/sub/.git/config"):               "outside",
		create("b/out/new/B"):                                        "outside",
		create("b/dangling"):                                         "outside",
		"diff --git a/A b/B\nrename from A\nrename to ../B\n":        "outside",
		"diff --git a/L b/L\nnew file mode 120000\n" + create("b/L"): "outside",
		"diff --git a/E b/E\nnew file mode 100644\nBinary files /dev/null and b/E differ\n": "git diff --binary",
		create("b/A"):          "exists already",
		edit("a/B", "b/B"):     "B does not exist",
		edit("a/sub", "b/sub"): "not a plain file",
		"--- a/A\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n": "more in it",
		"--- a/A\n+++ b/A\n@@ -1 +1 @@\n-x\n+y\n":     "hunk for line 1 does not match",
		"--- a/A\n+++ b/A\n@@ -99,0 +99 @@\n+y\n":     "does not match",
		"--- a/A\n+++ b/A\n@@ -1,2 +1,2 @@\n-a\n":     "damaged at line",
		"": "no unified diff",
	} {
		if got, err := applied(t, root, []byte(text)); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrOutside) != (want == "outside") {
			t.Errorf("%q makes %s: %v", text, got, err)
		}
	}
}

func TestEveryDiffAppliesAndNoDamageCrashes(t *testing.T) {
	root := folder(t)
	text := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\r\n", "\n", "\t", "\xe9", "-- c\n", "++ d\n", "@@ -", "\\", "\r"}), 1, 30)
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"A.java", "a b.java", "é[1].java", `q"\.java`}).Draw(t, "name")
		before, after := strings.Join(text.Draw(t, "before"), ""), strings.Join(text.Draw(t, "after"), "")
		if before == after {
			t.Skip()
		}
		must(0, os.WriteFile(filepath.Join(root, name), []byte(before), 0o644))
		diff := []byte(must(Diff(name, []byte(before), []byte(after))))
		if files, err := NewTree(root).Apply(diff); err != nil || string(files[0].After) != after {
			t.Fatalf("%q gave %v: %v", diff, files, err)
		}
		diff[rapid.IntRange(0, len(diff)-1).Draw(t, "at")] = rapid.SampledFrom([]byte("09-+ \n,@/")).Draw(t, "damage")
		_, _ = NewTree(root).Apply(diff)
	})
}
