package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repaird/repaird/protocol"
)

func TestAMergedCorpusTellsItsProjectsApart(t *testing.T) {
	dir := t.TempDir()
	for name, ids := range map[string]string{"shop-1": "both first", "shop.v2-2": "both"} {
		p := projectOf(t, "A.java")
		must(0, os.WriteFile(filepath.Join(p.Root, "A.java"), []byte(name+" caf\xe9"), 0o644))
		c := must(Create(MemberDir(dir, name), protocol.Corpus{SchemaVersion: protocol.CorpusVersion, Count: 9}, must(TakeSnapshot(t.Context(), p, filepath.Dir(p.Root))), nil))
		for part, id := range strings.Fields(ids) {
			must(0, c.Store(part, []protocol.Trial{{ID: id, File: "A.java", Splice: protocol.Splice{End: 4, Bytes: []byte("\xe0")}, Encoding: "ISO-8859-1"}}))
		}
		must(0, Enrol(dir, name))
	}
	var texts []string
	must(0, Each(dir, func(c *Corpus) error {
		return c.Texts(func(i int, broken, _ string) { texts = append(texts, c.Label(&c.Bugs[i])+" "+broken) })
	}))
	if got := strings.Join(texts, ", "); got != "shop-1.both à-1 café, shop-1.first à-1 café, shop.v2-2.both à.v2-2 café" {
		t.Errorf("it holds %s", got)
	}
	for id, want := range map[string]string{"first": "shop-1.first", "shop.v2-2.both": "shop.v2-2.both", "both": "several projects", "shop.v2-2.first": "has no bug"} {
		c, bug, err := FindBug(dir, id)
		if err == nil && c.Label(bug) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, %v", id, bug, err)
		}
	}
	must(0, Enrol(dir, "../other"))
	if _, err := Folders(dir); !strings.Contains(fmt.Sprint(err), "is damaged") {
		t.Errorf("a name that leads out gave %v", err)
	}
}
