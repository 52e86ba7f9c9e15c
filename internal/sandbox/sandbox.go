// Package sandbox keeps disposable copies of a project, in which tests run.
package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Sandbox is a copy of some folders, for one goroutine at a time.
type Sandbox struct {
	// Dir holds the copies and Temp.
	Dir string
	// Temp stands in for the system's folder of temporary files.
	Temp string

	mounts  []mount
	omit    string
	watcher *watcher
}

type mount struct {
	original, copy string
	mention        *regexp.Regexp
}

// New copies the folders into dir, which must not exist, leaving out the
// folder omit.
func New(dir string, folders []string, omit string) (*Sandbox, error) {
	s := &Sandbox{Dir: dir, Temp: filepath.Join(dir, "tmp"), omit: omit, watcher: newWatcher()}
	for i, folder := range folders {
		s.mounts = append(s.mounts, mount{
			original: folder,
			// Tests may depend on the name of the folder that they run in.
			copy:    filepath.Join(dir, strconv.Itoa(i), filepath.Base(folder)),
			mention: regexp.MustCompile(`(^|[^\w./-]|//)` + regexp.QuoteMeta(folder) + `($|[^\w.-])`),
		})
	}
	err := os.MkdirAll(s.Temp, 0o700)
	if err == nil {
		_, err = s.sync()
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("copy the project: %w; if the disk is full, free some space or point XDG_CACHE_HOME elsewhere", err)
	}
	return s, nil
}

// Map returns text with each mention of an original folder turned into its copy.
func (s *Sandbox) Map(text string) string {
	for _, m := range s.mounts {
		// The sandbox itself may lie inside a folder that it copies.
		if !strings.Contains(text, s.Dir) {
			text = m.mention.ReplaceAllString(text, "${1}"+strings.ReplaceAll(m.copy, "$", "$$")+"${2}")
		}
	}
	return text
}

// Write puts data in the copy of the file at path. Reset undoes it.
func (s *Sandbox) Write(path string, data []byte) error {
	return s.inside(path, func(root *os.Root, name string) error {
		if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := root.RemoveAll(name); err != nil {
			return err
		}
		return root.WriteFile(name, data, 0o644)
	})
}

// inside acts on the copy of path through a Root, so that a symbolic link cannot lead to an original.
func (s *Sandbox) inside(path string, act func(root *os.Root, name string) error) error {
	root, err := os.OpenRoot(s.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	name, err := filepath.Rel(s.Dir, s.Map(path))
	if err != nil {
		return err
	}
	return act(root, name)
}

// Reset makes the copies like the originals again, and reports whether they
// differed. On Linux it costs one system call when nothing was written.
func (s *Sandbox) Reset() (differed bool, err error) {
	if !s.watcher.touched() {
		return false, nil
	}
	return s.sync()
}

func (s *Sandbox) sync() (differed bool, err error) {
	c := copier{sandbox: s}
	for _, m := range s.mounts {
		if err := c.folder(m.original, m.copy); err != nil {
			return true, err
		}
	}
	s.watcher.touched() // Forgets our own writes.
	return c.differed, nil
}

// Close deletes the copies.
func (s *Sandbox) Close() {
	s.watcher.close()
	_ = RemoveAll(s.Dir)
}

// RemoveAll is os.RemoveAll for a folder in which tests may have taken
// permissions away.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry os.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
