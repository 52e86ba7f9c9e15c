package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/protocol"
)

// MemberDir is where a merged corpus keeps the corpus of one project.
func MemberDir(dir, name string) string { return filepath.Join(dir, "projects", name) }

// members returns the names of a merged corpus's projects. Anything else is left for ReadManifest to judge.
func members(dir string) (names []string, merged bool) {
	var manifest protocol.MergedCorpus
	data, _ := os.ReadFile(filepath.Join(dir, ManifestFile))
	merged = json.Unmarshal(data, &manifest) == nil && manifest.SchemaVersion == protocol.MergedCorpusVersion
	return manifest.Projects, merged
}

// Enrol adds projects to the merged corpus in dir, which it starts if there is none.
// They are kept by name, so the order in which they arrive leaves no trace.
func Enrol(dir string, names ...string) error {
	old, merged := members(dir)
	if _, err := os.Stat(filepath.Join(dir, ManifestFile)); err == nil && !merged {
		return fmt.Errorf("%s holds a corpus that is not a campaign's; name another folder with the option out", dir)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	all := append(append([]string{}, old...), names...)
	slices.Sort(all)
	return WriteManifest(dir, protocol.MergedCorpus{SchemaVersion: protocol.MergedCorpusVersion, Projects: slices.Compact(all)})
}

// Folders returns those of a corpus's projects. A corpus of one project is its own.
func Folders(dir string) (folders []string, err error) {
	names, merged := members(find(dir))
	if !merged {
		return []string{dir}, nil
	}
	for _, name := range names {
		if !filepath.IsLocal(name) || name != filepath.Base(name) {
			return nil, fmt.Errorf("%s is damaged: %q is not the name of a project; copy the corpus again", filepath.Join(find(dir), ManifestFile), name)
		}
		folders = append(folders, MemberDir(find(dir), name))
	}
	return folders, nil
}

// Each gives use the projects of any corpus, with only one in memory at a time.
func Each(dir string, use func(*Corpus) error) error {
	return each(dir, func(string) bool { return true }, use)
}

func each(dir string, wanted func(member string) bool, use func(*Corpus) error) error {
	folders, err := Folders(dir)
	for i := 0; i < len(folders) && err == nil; i++ {
		member := ""
		if folders[i] != dir {
			member = filepath.Base(folders[i])
		}
		if !wanted(member) {
			continue
		}
		var c *Corpus
		if c, err = Open(folders[i]); err == nil {
			c.member = member
			err = use(c)
		}
	}
	return err
}

// InstanceID names a bug among those of all projects. Two commits of one project share many ids.
func (c *Corpus) InstanceID(bug *protocol.Trial) string {
	return cmp.Or(c.member, c.Project.Name) + "." + bug.ID
}

// Label is the shortest name that is sure to mean this bug in its corpus.
func (c *Corpus) Label(bug *protocol.Trial) string {
	if c.member == "" {
		return bug.ID
	}
	return c.InstanceID(bug)
}

// FindBug returns the bug of any corpus that has an id or an InstanceID, and its project.
func FindBug(dir, id string) (in *Corpus, bug *protocol.Trial, err error) {
	dot := strings.LastIndex(id, ".")
	err = each(dir, func(member string) bool { return dot < 0 || member == "" || member == id[:dot] }, func(c *Corpus) error {
		i := slices.IndexFunc(c.Bugs, func(b protocol.Trial) bool { return b.ID == id || c.InstanceID(&b) == id })
		if i >= 0 && bug != nil {
			return fmt.Errorf("several projects have a bug %s; name one, as in %s", id, in.InstanceID(bug))
		} else if i >= 0 {
			in, bug = c, &c.Bugs[i]
		}
		return nil
	})
	if err == nil && bug == nil {
		err = fmt.Errorf("%s has no bug %q; `repair corpus list` shows the ids", dir, id)
	}
	return in, bug, err
}
