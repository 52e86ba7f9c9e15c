package job

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/internal/builds"
	"github.com/repaird/repaird/internal/project"
)

// stamps maps the sources, the resources beside them and the build files to when they last changed.
type stamps map[string]time.Time

func (j *job) stamp() stamps {
	all := stamps{}
	for _, m := range j.project.Modules {
		paths := project.Files("", slices.Concat(m.Main.Roots, m.Test.Roots, []string{filepath.Join(m.Dir, "src")})...)
		for _, path := range append(paths, builds.Files(j.project.Root, m.Dir)...) {
			if info, err := os.Stat(path); err == nil && !isEditors(filepath.Base(path)) && !project.Within(j.out, path) {
				all[path] = info.ModTime()
			}
		}
		// A clean takes the classes from under the tests. An IDE may well write them anew.
		if _, err := os.Stat(m.Main.Classes); err == nil {
			all[m.Main.Classes] = time.Time{}
		}
	}
	return all
}

// isEditors reports whether a file is an editor's swap file or backup.
func isEditors(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
}

func (s stamps) latest() (last time.Time) {
	for _, changed := range s {
		if changed.After(last) {
			last = changed
		}
	}
	return last
}

// checkUnchanged keeps results from being reported for a project that is no longer the one that was tested.
func (j *job) checkUnchanged() error {
	now := j.stamp()
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(j.stamps)), slices.Sorted(maps.Keys(now))) {
		before, existed := j.stamps[path]
		if after, exists := now[path]; existed == exists && before.Equal(after) {
			continue
		}
		kept := ""
		if len(j.report.Patches) > 0 {
			kept = ". The patch for the code as it was is kept in " + filepath.Join(j.out, patchFile(0))
		}
		return fmt.Errorf("%s has changed during the job, so its result is out of date; run the command again%s", j.relative(path), kept)
	}
	return nil
}
