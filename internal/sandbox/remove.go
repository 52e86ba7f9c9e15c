package sandbox

import "os"

// Remove deletes the copy of the file or folder at path, and follows no link out of the sandbox.
func (s *Sandbox) Remove(path string) error {
	return s.inside(path, (*os.Root).RemoveAll)
}

// Put is Write, or Remove for nil.
func (s *Sandbox) Put(path string, data []byte) error {
	if data == nil {
		return s.Remove(path)
	}
	return s.Write(path, data)
}
