package validation

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxPatches = 1_000_000

// Patches are the files that a job judges.
type Patches struct {
	// Names are sorted, and relative to Dir.
	Dir   string
	Names []string
	// Others counts the files that were passed over for their names.
	Others int
}

// List returns the one patch at path, or those in and below a folder.
func List(path string) (Patches, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Patches{}, fmt.Errorf("read the patches: %w; name a patch file, or a folder of them", err)
	case info.Mode().IsRegular():
		return Patches{Dir: filepath.Dir(path), Names: []string{filepath.Base(path)}}, nil
	case !info.IsDir():
		return Patches{}, fmt.Errorf("%s is neither a file nor a folder; save the patch in a file first", path)
	}
	p := Patches{Dir: path}
	if err := fs.WalkDir(os.DirFS(path), ".", p.add); err != nil {
		return p, fmt.Errorf("read the patches in %s: %w", path, err)
	}
	if len(p.Names) == 0 {
		return p, fmt.Errorf("no file in %s has a name that ends in .patch or .diff; rename the patches, or name one of them", path)
	}
	slices.Sort(p.Names)
	return p, nil
}

func (p *Patches) add(name string, entry fs.DirEntry, err error) error {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case err != nil:
		return err
	case name != "." && strings.HasPrefix(entry.Name(), "."):
		if entry.IsDir() {
			return fs.SkipDir
		}
	case entry.IsDir():
	case extension != ".patch" && extension != ".diff" || entry.Type()&^fs.ModeSymlink != 0:
		p.Others++
	case len(p.Names) == maxPatches:
		return fmt.Errorf("there are more than %d; split the folder", maxPatches)
	default:
		p.Names = append(p.Names, name)
	}
	return nil
}
