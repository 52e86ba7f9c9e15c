// Package patch reads and writes diffs, and applies them in memory or to the working tree.
package patch

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2"
)

// RepositoryRoot returns the top of the git work tree that holds dir, or dir
// itself if there is none.
func RepositoryRoot(dir string) string {
	for up := dir; ; up = filepath.Dir(up) {
		if _, err := os.Lstat(filepath.Join(up, ".git")); err == nil {
			return up
		}
		if up == filepath.Dir(up) {
			return dir
		}
	}
}

// Diff returns a unified diff that git applies. It works on bytes, so the
// file's encoding and line ends are the diff's too.
func Diff(path string, before, after []byte) (string, error) {
	edits := udiff.Lines(string(before), string(after))
	return udiff.ToUnified(label("a/"+path), label("b/"+path), string(before), edits, udiff.DefaultContextLines)
}

// label writes a path as git does.
func label(path string) string {
	if strings.ContainsAny(path, "\"\\\t\n") {
		return strconv.Quote(path)
	}
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}

// Apply replaces a file's bytes in one step, unless they are no longer before.
func Apply(path string, before, after []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	now, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(now, before) {
		return fmt.Errorf("%s has changed since the search read it, and was left alone; run the repair again", path)
	}
	return renameio.WriteFile(path, after, 0o644, renameio.WithExistingPermissions(), renameio.WithTempDir(filepath.Dir(path)))
}
