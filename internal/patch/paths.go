package patch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrOutside marks a patch that would reach beyond the project's own files.
var ErrOutside = errors.New("it points outside the project")

// checkNames refuses what is unsafe however the names are read.
func (s section) checkNames() error {
	const kind, link, submodule = 0o170000, 0o120000, 0o160000
	for _, name := range []string{s.minus, s.plus, s.OldName, s.NewName} {
		if filepath.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") {
			return fmt.Errorf("%w: %s; give paths from the project's or the repository's root", ErrOutside, name)
		}
	}
	for _, mode := range []fs.FileMode{s.OldMode, s.NewMode} {
		if mode&kind == link || mode&kind == submodule {
			return fmt.Errorf("%w: %s is a symbolic link or a submodule", ErrOutside, cmp.Or(s.NewName, s.OldName))
		}
	}
	return nil
}

// reading is a way to take a patch's names: from a folder, with or without their first part.
type reading struct {
	base  string
	strip bool
}

// paths returns the absolute paths of a section's file before and after, with "" where there is none.
func (t *Tree) paths(r reading, s section) (from, to string) {
	path := func(header, parsed string) string {
		// The parser has stripped git's names, and those of renames have no prefix.
		if header == "" || s.IsRename || s.IsCopy {
			return filepath.Join(r.base, parsed)
		}
		if _, rest, found := strings.Cut(header, "/"); found && r.strip {
			header = rest
		}
		return filepath.Join(r.base, header)
	}
	from, to = path(s.minus, s.OldName), path(s.plus, s.NewName)
	switch {
	case s.IsNew:
		return "", to
	case s.IsDelete:
		return from, ""
	case s.IsRename || s.IsCopy:
		return from, to
	case t.look(from).missing > 0, t.look(to).missing == 0 && !strings.HasPrefix(to, from):
		return to, to // As with diff -u A.java.orig A.java.
	}
	return from, from
}

// choose returns the reading under which the most of the patch's paths exist.
func (t *Tree) choose(sections []section) reading {
	missing := func(r reading) (sum int) {
		for _, s := range sections {
			from, to := t.paths(r, s)
			sum += t.look(cmp.Or(from, to)).missing
		}
		return sum
	}
	readings := []reading{{t.root, true}, {t.repository, true}, {t.root, false}, {t.repository, false}}
	return slices.MinFunc(readings, func(a, b reading) int { return missing(a) - missing(b) })
}

// spot is what the disk says of a path.
type spot struct {
	// real is free of symbolic links, or "" if one of them leads nowhere.
	real string
	// missing counts the parts at its end that do not exist.
	missing int
}

func (t *Tree) look(path string) spot {
	if known, ok := t.spots.Load(path); ok {
		return known.(spot)
	}
	var s spot
	if _, err := os.Lstat(path); err == nil || path == filepath.Dir(path) {
		s.real, _ = filepath.EvalSymlinks(path)
	} else if s = t.look(filepath.Dir(path)); s.real != "" {
		s = spot{filepath.Join(s.real, filepath.Base(path)), s.missing + 1}
	}
	t.spots.Store(path, s)
	return s
}

// inside returns where a path really leads, from the project's root.
func (t *Tree) inside(path string) (string, error) {
	name, err := filepath.Rel(t.root, t.look(path).real)
	if err != nil || !filepath.IsLocal(name) || slices.Contains(strings.Split(name, "/"), ".git") {
		shown, _ := filepath.Rel(t.repository, path) // Both are absolute.
		return "", fmt.Errorf("%w: %s is not among its files, or is reached by a link that leaves them", ErrOutside, shown)
	}
	return name, nil
}
