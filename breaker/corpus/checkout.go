package corpus

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// SpliceOf returns the smallest splice that turns before into after.
func SpliceOf(before, after []byte) protocol.Splice {
	start, end := 0, len(before)
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for end > start && len(after) > start && before[end-1] == after[len(after)-1] {
		end, after = end-1, after[:len(after)-1]
	}
	return protocol.Splice{Start: start, End: end, Bytes: slices.Clone(after[start:])}
}

// BrokenText returns the text of a green source with a bug in it.
func BrokenText(source *project.Source, bug *protocol.Trial) (string, error) {
	raw, _ := Broken(source.Raw, bug)
	text := source.Decode(raw)
	if diff, _ := patch.Diff(source.Path, []byte(source.Text), []byte(text)); diff != bug.Patch {
		return "", fmt.Errorf("%s has changed since bugs were put into it", bug.File)
	}
	return text, nil
}

// Broken returns the bytes of a green file with a bug in them.
func Broken(green []byte, bug *protocol.Trial) ([]byte, error) {
	s := bug.Splice
	if s.Start < 0 || s.End < s.Start || s.End > len(green) {
		return nil, fmt.Errorf("bug %s does not fit %s; copy the corpus again", bug.ID, bug.File)
	}
	return slices.Concat(green[:s.Start], s.Bytes, green[s.End:]), nil
}

// Checkout writes the project into a new or empty folder, with the bug in it unless that is nil.
func (c *Corpus) Checkout(dir string, bug *protocol.Trial) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// Through a Root, since a corpus may come from anyone.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	err = c.unpack(func(header *tar.Header, data []byte) error {
		return errors.Join(root.MkdirAll(filepath.Dir(header.Name), 0o755), root.WriteFile(header.Name, data, fs.FileMode(header.Mode).Perm()))
	})
	if err != nil || bug == nil {
		return err
	}
	data, err := root.ReadFile(bug.File)
	if err == nil {
		data, err = Broken(data, bug)
	}
	if err != nil {
		return err
	}
	return root.WriteFile(bug.File, data, 0o644)
}

// Texts gives use the file of each bug, with the bug and without, in UTF-8. It needs no build.
func (c *Corpus) Texts(use func(bug int, broken, green string)) error {
	bugs := map[string][]int{}
	for i, bug := range c.Bugs {
		bugs[bug.File] = append(bugs[bug.File], i)
	}
	err := c.unpack(func(header *tar.Header, data []byte) error {
		for _, i := range bugs[header.Name] {
			raw, errSplice := Broken(data, &c.Bugs[i])
			with, errWith := project.DecodeText(raw, c.Bugs[i].Encoding)
			without, _ := project.DecodeText(data, c.Bugs[i].Encoding) // It fails when the other does.
			if err := errors.Join(errSplice, errWith); err != nil {
				return err
			}
			use(i, with, without)
		}
		delete(bugs, header.Name)
		return nil
	})
	if err == nil && len(bugs) > 0 {
		err = fmt.Errorf("the project in %s lacks files that its bugs are in; copy the corpus again", c.Dir)
	}
	return err
}

// unpack gives use each of the project's files.
func (c *Corpus) unpack(use func(*tar.Header, []byte) error) error {
	return decompress(filepath.Join(c.Dir, ProjectFile), func(content io.Reader) error {
		for archive := tar.NewReader(content); ; {
			header, err := archive.Next()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			data, err := io.ReadAll(archive)
			if err == nil {
				err = use(header, data)
			}
			if err != nil {
				return err
			}
		}
	})
}
