package patch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Tree applies patches to a project in memory. It reads each file once, and
// goroutines may share it.
type Tree struct {
	root, repository string
	// These map absolute paths to a spot, and names to a *content.
	spots, contents sync.Map
}

// NewTree takes a root that is absolute and free of symbolic links.
func NewTree(root string) *Tree { return &Tree{root: root, repository: RepositoryRoot(root)} }

// File is a file that a patch changes. A renamed one is two.
type File struct {
	// Path is relative to the project's root.
	Path string
	// Before is nil for a new file, and After for a deleted one. Neither may be written to.
	Before, After []byte
	// Mode has the permissions, if the patch sets any.
	Mode fs.FileMode
	// Lines are those of Before that the patch changes, or the two around an insertion.
	Lines []int
}

// Apply returns the files that a patch changes, in its order. Any error means
// that it does not apply, and may be ErrOutside.
func (t *Tree) Apply(text []byte) ([]File, error) {
	sections, err := parse(text)
	if err != nil {
		return nil, err
	}
	for _, s := range sections {
		if err := s.checkNames(); err != nil {
			return nil, err
		}
	}
	a, r := application{Tree: t}, t.choose(sections)
	for _, s := range sections {
		if err := a.apply(r, s); err != nil {
			return nil, err
		}
	}
	var files []File
	for _, f := range a.files {
		if f.Mode != 0 || (f.Before == nil) != (f.After == nil) || !bytes.Equal(f.Before, f.After) {
			files = append(files, f.File)
		}
	}
	return files, nil
}

// application is one patch being applied. A series of commits may come to a file again.
type application struct {
	*Tree
	files []*draft
}

type draft struct {
	File
	// unchanged is nil once After differs from Before.
	unchanged *content
}

func (a *application) apply(r reading, s section) error {
	fromPath, toPath := a.paths(r, s)
	from, err1 := a.open(fromPath)
	to, err2 := a.open(toPath)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	// diff -u does not always say that a file is new.
	creates := len(s.TextFragments) == 1 && s.TextFragments[0].OldPosition == 0
	switch {
	case fromPath != "" && from.After == nil && !creates:
		return fmt.Errorf("%s does not exist; give paths from the project's or the repository's root", from.Path)
	case toPath != "" && to != from && to.After != nil:
		return fmt.Errorf("%s exists already", to.Path)
	}
	if from.unchanged == nil {
		from.unchanged = newContent(from.After)
	}
	after, lines, err := from.unchanged.apply(s.File)
	if s.IsDelete && s.IsBinary {
		after, err = nil, nil
	}
	if err == nil && s.IsDelete && len(after) > 0 {
		err = errors.New("it has more in it than the patch deletes")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(from.Path, to.Path), err)
	}
	if !s.IsCopy {
		from.After, from.unchanged = nil, nil
	}
	to.After, to.unchanged, to.Lines, to.Mode = after, nil, append(to.Lines, lines...), cmp.Or(s.NewMode.Perm(), to.Mode)
	return nil
}

// open returns a draft of no file for "".
func (a *application) open(path string) (*draft, error) {
	if path == "" {
		return &draft{}, nil
	}
	name, err := a.inside(path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(a.files, func(d *draft) bool { return d.Path == name }); i >= 0 {
		return a.files[i], nil
	}
	c, err := a.read(name)
	if err != nil {
		return nil, err
	}
	a.files = append(a.files, &draft{File{Path: name, Before: c.data, After: c.data}, c})
	return a.files[len(a.files)-1], nil
}

const maxFileBytes = 256 << 20

// read returns nil data for a file that does not exist.
func (t *Tree) read(name string) (*content, error) {
	if known, ok := t.contents.Load(name); ok {
		return known.(*content), nil
	}
	path := filepath.Join(t.root, name)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return newContent(nil), nil
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileBytes) {
		return nil, fmt.Errorf("%s is not a plain file of at most %d MiB", name, maxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := newContent(data)
	t.contents.Store(name, c)
	return c, nil
}
