package corpus

import (
	"archive/tar"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func projectOf(t *testing.T, names string) *protocol.Project {
	files, root := fstest.MapFS{}, must(filepath.EvalSymlinks(t.TempDir()))
	for name := range strings.FieldsSeq(names) {
		files[name] = &fstest.MapFile{Data: []byte("ignored\n")}
	}
	must(0, os.CopyFS(root, files))
	return &protocol.Project{Root: root, BuildDir: filepath.Join(root, "target")}
}

func create(t *testing.T, p *protocol.Project, count int) *Corpus {
	dir := t.TempDir()
	return must(Create(dir, protocol.Corpus{SchemaVersion: protocol.CorpusVersion, Count: count}, must(TakeSnapshot(t.Context(), p, dir)), nil))
}

func TestSecretsAndBuildOutputStayOut(t *testing.T) {
	p := projectOf(t, "pom.xml notes.txt .env .mvn/jvm.config .idea/x .gitignore src/A.java src/ignored target/A.class")
	must(0, os.Symlink("/etc/passwd", filepath.Join(p.Root, "src", "link")))
	checkedOut := func() string {
		dir := t.TempDir()
		must(0, create(t, p, 1).Checkout(dir, nil))
		return strings.ReplaceAll(strings.Join(project.Files("", dir), " "), dir+"/", "")
	}
	if got := checkedOut(); got != ".mvn/jvm.config notes.txt pom.xml src/A.java src/ignored" {
		t.Errorf("outside git it holds %s", got)
	}
	must(exec.Command("sh", "-c", `cd "$0" && git init -q && git add .gitignore`, p.Root).Output())
	if got := checkedOut(); got != ".gitignore pom.xml src/A.java" {
		t.Errorf("in git it holds %s", got)
	}
}

func TestACorpusIsTheFirstBugsOfItsPartsHoweverTheyArrive(t *testing.T) {
	p := projectOf(t, "pom.xml")
	trial := rapid.Custom(func(t *rapid.T) protocol.Trial {
		return protocol.Trial{
			ID: rapid.StringMatching(`[a-f]`).Draw(t, "id"), Patch: rapid.String().Draw(t, "patch"),
			Discarded: rapid.SampledFrom([]protocol.Discard{"", protocol.Survived}).Draw(t, "discarded"),
		}
	})
	rapid.Check(t, func(r *rapid.T) {
		parts, c := rapid.SliceOfN(rapid.SliceOf(trial), 3, 3).Draw(r, "parts"), create(t, p, 3)
		for _, i := range rapid.Permutation([]int{0, 1, 2}).Draw(r, "order") {
			must(0, c.Store(i, parts[i]))
			must(0, c.Advance())
		}
		var want []protocol.Trial
		seen := map[string]bool{}
		for _, part := range parts {
			for _, trial := range part {
				if !seen[trial.ID] && trial.Discarded == "" && len(want) < 3 {
					want = append(want, trial)
				}
				seen[trial.ID] = true
			}
		}
		if opened := must(Open(c.Dir)); !reflect.DeepEqual(c.Bugs, want) || !reflect.DeepEqual(opened.Bugs, want) {
			r.Fatalf("got %v, and %v when opened", c.Bugs, opened.Bugs)
		}
	})
}

func TestASpliceGivesTheBrokenBytes(t *testing.T) {
	text := rapid.SliceOf(rapid.SampledFrom([]byte("ab\xe9")))
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		if got, err := Broken(before, &protocol.Trial{Splice: SpliceOf(before, after)}); !bytes.Equal(got, after) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestADamagedFileIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{ManifestFile, "{", "is damaged"}, {ManifestFile, `{"schemaVersion": 3}`, "has version 3"},
		{"trials/000000.jsonl.zst", "junk", "damaged"}, {"trials/000000.jsonl.zst", "", "damaged"},
	} {
		dir := create(t, projectOf(t, "pom.xml"), 1).Dir
		must(0, os.WriteFile(filepath.Join(dir, c[0]), []byte(c[1]), 0o644))
		if _, err := Open(dir); !strings.Contains(fmt.Sprint(err), c[0]) || !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%v gave %v", c, err)
		}
	}
}

func TestACheckoutStaysInItsOwnNewFolder(t *testing.T) {
	c, parent := create(t, projectOf(t, "pom.xml"), 1), t.TempDir()
	var data bytes.Buffer
	archive := tar.NewWriter(&data)
	must(0, archive.WriteHeader(&tar.Header{Name: "../escaped", Mode: 0o644}))
	must(0, archive.Close())
	must(0, os.WriteFile(filepath.Join(c.Dir, ProjectFile), must(zstd.NewWriter(nil)).EncodeAll(data.Bytes(), nil), 0o644))
	if err := c.Checkout(filepath.Join(parent, "bug"), nil); err == nil || len(project.Files("", parent)) > 0 {
		t.Errorf("got %v and %v", err, project.Files("", parent))
	}
	if err := c.Checkout(c.Dir, nil); !strings.Contains(fmt.Sprint(err), "is not empty") {
		t.Errorf("a folder with files gave %v", err)
	}
}
