package corpus

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/klauspost/compress/zstd"

	"github.com/repaird/repaird/internal/buildtool"
	"github.com/repaird/repaird/internal/gradle"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Snapshot is the files of a project that a corpus keeps.
type Snapshot struct {
	// Digest changes with any of them.
	Digest string

	root  string
	files []string
}

func git(ctx context.Context, dir string, args ...string) string {
	out, _ := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output() // Empty outside git.
	return strings.TrimSuffix(string(out), "\n")
}

// TakeSnapshot chooses what git tracks, and new sources and build files. Outside
// git it chooses all but hidden files and build folders, since a corpus is made to
// be shared and those are where secrets lie. It leaves out the folder out or,
// if the project lies within that, the corpus there.
func TakeSnapshot(ctx context.Context, p *protocol.Project, out string) (*Snapshot, error) {
	s := &Snapshot{root: p.Root}
	if project.Within(out, p.Root) {
		out = filepath.Join(out, "corpus")
	}
	if tracked := git(ctx, p.Root, "ls-files", "-z", "--recurse-submodules"); tracked != "" {
		args := []string{"ls-files", "-z", "--others", "--exclude-standard", "--", ":(glob)**/pom.xml", ":(glob)**/src/**", ":(glob)**/*.java",
			":(glob)**/*.gradle", ":(glob)**/*.gradle.kts", ":(glob)**/gradle.properties", "gradlew", "gradle/"}
		s.files = strings.Split(tracked+git(ctx, p.Root, args...), "\x00")
	} else {
		s.files = visible(p.Root)
	}
	s.files = slices.DeleteFunc(s.files, func(name string) bool {
		path, err := filepath.EvalSymlinks(filepath.Join(p.Root, name))
		info, _ := os.Stat(path)
		return err != nil || !info.Mode().IsRegular() || !project.Within(p.Root, path) || project.Within(out, path) || isBuilt(p, path)
	})
	slices.Sort(s.files)
	digest := sha256.New()
	err := s.archive(digest)
	s.Digest = fmt.Sprintf("%x", digest.Sum(nil))
	return s, err
}

func visible(root string) (names []string) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := err != nil || strings.HasPrefix(entry.Name(), ".") && name != "." && name != ".mvn"
		if entry != nil && entry.IsDir() && (hidden || isGradleOutput(filepath.Join(root, name))) {
			return fs.SkipDir
		}
		if !hidden {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// isGradleOutput also knows buildSrc's folder, which the model does not.
func isGradleOutput(dir string) bool {
	return filepath.Base(dir) == "build" && buildtool.Holds(filepath.Dir(dir), gradle.Files...)
}

func isBuilt(p *protocol.Project, path string) bool {
	return project.Within(p.BuildDir, path) || slices.ContainsFunc(p.Modules, func(m protocol.Module) bool {
		return slices.ContainsFunc([]string{filepath.Join(m.Dir, "target"), filepath.Join(m.Dir, filepath.Base(p.BuildDir)), m.Main.Classes, m.Test.Classes}, func(dir string) bool {
			return dir != "" && project.Within(dir, path)
		})
	})
}

// Holds reports whether a file, relative to the project's root, is among them.
func (s *Snapshot) Holds(name string) bool {
	_, found := slices.BinarySearch(s.files, name)
	return found
}

// archive leaves out times and owners, so that equal files give equal bytes.
func (s *Snapshot) archive(w io.Writer) error {
	archive := tar.NewWriter(w)
	for _, name := range s.files {
		data, err := os.ReadFile(filepath.Join(s.root, name))
		info, statErr := os.Stat(filepath.Join(s.root, name))
		if err = errors.Join(err, statErr); err == nil {
			err = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(data)), Mode: int64(0o644 | info.Mode()&0o111)})
		}
		if err == nil {
			_, err = archive.Write(data)
		}
		if err != nil {
			return fmt.Errorf("store the project: %w", err)
		}
	}
	return archive.Close()
}

func (s *Snapshot) write(path string) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	compressor, _ := zstd.NewWriter(file) // Only options can be wrong here.
	if err := errors.Join(s.archive(compressor), compressor.Close()); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
