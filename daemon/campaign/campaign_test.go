package campaign

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/breaker/corpus"
)

func TestProjects(t *testing.T) {
	for text, want := range map[string]string{
		"https://example.org/a/shop.git#v1.2\r": "shop https://example.org/a/shop.git v1.2",
		"\ufeffgit@example.org:shop.git":        "shop git@example.org:shop.git ",
		"ssh://git@example.org/shop/#release/2": "shop ssh://git@example.org/shop/ release/2",
		"file:///src/a b;c/.git":                "a_b_c file:///src/a b;c/.git ",
		"https://hunter2@example.org/shop":      "has credentials",
		"ssh://me:hunter2@example.org/shop":     "has credentials",
		"https://me:1/hunter2@example.org/shop": "has credentials",
		"https://example.org/shop?t=hunter2":    "has credentials",
		"https://me:hunter2#x@example.org/shop": "is not a URL",
		"me:hunter2@example.org:shop":           "is neither",
		"--upload-pack=touch:x":                 "is neither",
		"ext::sh -c id":                         "is neither",
		"ssh://-oProxyCommand=id/x":             "is not a URL",
		"https://example.org/shop#--all":        "is not of the form",
		"https://example.org/shop#a:b":          "is not of the form",
	} {
		p, err := parseProject(text)
		got := fmt.Sprint(err)
		if err == nil {
			got = p.folder() + " " + p.URL + " " + p.Ref
		}
		if !strings.HasPrefix(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestAnyURLGivesAPlainName(t *testing.T) {
	plain := regexp.MustCompile(`^\w[\w.-]{0,70}$`)
	rapid.Check(t, func(t *rapid.T) {
		if name := (Project{URL: rapid.StringMatching(`(\.git|[./: -]|.)*`).Draw(t, "url")}).name(); !plain.MatchString(name) {
			t.Fatalf("got %q", name)
		}
	})
}

func TestAWaveLeavesNoGapAndStaysInTheRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		order := Order{Count: rapid.IntRange(1, 1<<30).Draw(t, "count"), ShardSize: rapid.IntRange(1, 1<<20).Draw(t, "size")}
		s := Standing{Parts: rapid.IntRange(1, 1e5).Draw(t, "parts"), Bugs: rapid.IntRange(0, order.Count-1).Draw(t, "bugs")}
		s.Slots = corpus.FirstSlot(s.Parts) + rapid.IntRange(1, 1e8).Draw(t, "left")
		shards, next := wave(order, s), s.Parts
		for _, shard := range shards {
			if shard.From != next || shard.To <= next || corpus.FirstSlot(shard.To-1) >= min(s.Slots, corpus.FirstSlot(next)+order.ShardSize) {
				t.Fatalf("got %v", shards)
			}
			next = shard.To
		}
		if len(shards) == 0 || len(shards) > maxWave {
			t.Fatalf("got %d shards", len(shards))
		}
	})
}

func TestFetch(t *testing.T) {
	origin := t.TempDir()
	script := exec.Command("sh", "-ec", `git init -q; for n in 1 2; do
		echo $n > n; git add n; git -c user.name=t -c user.email=t@localhost commit -qm $n; git tag v$n; git branch b/$n; done; git rev-parse v1`)
	script.Dir = origin
	first, err := script.Output()
	if err != nil {
		t.Fatal(err)
	}
	for ref, want := range map[string]string{"": "2\n", "v1": "1\n", "b/1": "1\n", string(first[:40]): "1\n", string(first[:8]): "1\n", "absent": ""} {
		dir := t.TempDir()
		err := fetch(t.Context(), Project{origin, ref}, dir)
		if got, _ := os.ReadFile(filepath.Join(dir, "n")); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", ref, got, err)
		}
	}
}

func TestBuildsAndHistoryGetNoSecret(t *testing.T) {
	t.Setenv("TEMPORAL_API_KEY", "open-sesame")
	if out, err := child(t.Context(), "env").Output(); err != nil || strings.Contains(string(out), "open-sesame") {
		t.Errorf("a child sees the key, or %v", err)
	}
	text := reported(Order{}, fmt.Errorf("open-sesame for https://me:hunter22@example.org/shop")).Error()
	if !strings.HasSuffix(text, "*** for https://me:***@example.org/shop") {
		t.Errorf("got %s", text)
	}
	if _, err := storeAddress("s3://bugs?endpoint=https://me:hunter22%40example.org"); !strings.Contains(fmt.Sprint(err), "has credentials") {
		t.Errorf("got %v", err)
	}
}

func TestAnotherBuildCannotGoOn(t *testing.T) {
	out := t.TempDir()
	record, _ := readRecord(out, "old", "key")
	if err := writeRecord(out, record); err != nil {
		t.Fatal(err)
	}
	if again, err := readRecord(out, "old", "key"); err != nil || again.ID != record.ID {
		t.Errorf("got %v, %v", again, err)
	}
	if _, err := readRecord(out, "new", "key"); !strings.Contains(fmt.Sprint(err), "campaign of build old") {
		t.Errorf("got %v", err)
	}
}
