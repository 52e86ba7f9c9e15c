package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repaird/repaird/protocol"
)

func TestNextCommand(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	fixed := &protocol.Report{Patches: []protocol.Patch{{File: "patches/001.patch", ConfirmedOn: protocol.WholeSuite}}}
	located := &protocol.Report{Outcome: protocol.Located}
	for _, c := range []struct {
		report            *protocol.Report
		parent, dir, want string
	}{
		{fixed, "", ".", "git apply 'my shop/out/patches/001.patch'"},
		{fixed, "maven", "my shop", "git -C ROOT apply 'ROOT/my shop/out/patches/001.patch'"},
		{fixed, "gradle", ".", "git -C ROOT apply 'ROOT/my shop/out/patches/001.patch'"},
		{located, "", ".", "repair fix --project m.json '--tests=A#b*'"},
		{located, "maven", ".", "mvn io.github.repaird:repair-maven-plugin:fix '-Drepair.tests=A#b*'"},
		{located, "gradle", ".", "gradle :repairFix '--tests=A#b*'"},
		{&protocol.Report{Corpus: &protocol.CorpusSummary{Folder: "corpus", Bugs: 1}}, "", "my shop", "repair corpus list out/corpus"},
	} {
		t.Setenv(parentVariable, c.parent)
		request := protocol.Request{
			Project: &protocol.Project{Root: filepath.Join(root, "my shop")}, Dir: filepath.Join(root, c.dir),
			Options: map[string]string{"tests": "A#b*", "json": "true"},
		}
		e := ending{Event: protocol.Event{Report: c.report, Out: filepath.Join(root, "my shop/out")}, request: request, model: "m.json"}
		if _, got, _ := strings.Cut(strings.ReplaceAll(e.advice()[len(e.advice())-2], root, "ROOT"), ": "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
