package sandbox

import (
	"os"
	"path/filepath"
)

// Remove deletes the copy of the file or folder at path, and follows no link out of the sandbox.
func (s *Sandbox) Remove(path string) error {
	root, err := os.OpenRoot(s.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	name, err := filepath.Rel(s.Dir, s.Map(path))
	if err != nil {
		return err
	}
	return root.RemoveAll(name)
}

// Put is Write, or Remove for nil.
func (s *Sandbox) Put(path string, data []byte) error {
	if data == nil {
		return s.Remove(path)
	}
	return s.Write(path, data)
}
