package job

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/repaird/repaird/daemon/report"
	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

// newReport has empty lists, not nil ones, which JSON would show as null.
func newReport(job string) *protocol.Report {
	return &protocol.Report{
		SchemaVersion: protocol.ReportVersion, Job: job,
		FailingTests: []protocol.FailingTest{}, Suspects: []protocol.Suspect{}, Patches: []protocol.Patch{},
		NearMisses: []protocol.NearMiss{}, Warnings: []string{},
		Stats: protocol.Stats{Candidates: map[protocol.Verdict]int{}, Seconds: map[string]float64{}},
	}
}

func patchFile(index int) string { return fmt.Sprintf("patches/%03d.patch", index+1) }

const lockFile = ".lock"

// checkOutput refuses a folder in which no job has run, and where a report would replace a file of the user's.
func (j *job) checkOutput() error {
	holds := func(name string) bool {
		_, err := os.Lstat(filepath.Join(j.out, name))
		return err == nil
	}
	for _, file := range report.Files {
		if holds(file.Name) && !holds(lockFile) && !holds("report.json") {
			return fmt.Errorf("%s is not from repaird, and would be replaced; move it, or name another folder with the option out", filepath.Join(j.out, file.Name))
		}
	}
	return nil
}

// claimOutput locks the output folder. It removes an earlier job's files, and
// only those: the folder may be the user's own.
func (j *job) claimOutput() (release func(), err error) {
	if err := j.checkOutput(); err != nil {
		return nil, err
	}
	lock, ours := flock.New(filepath.Join(j.out, lockFile)), false
	if err = os.MkdirAll(j.out, 0o755); err == nil {
		ours, err = lock.TryLock()
	}
	if err == nil && !ours {
		return nil, fmt.Errorf("another run is writing to %s; wait for it, or name another folder with the option out", j.out)
	}
	release = func() { _ = lock.Close() }
	var names []string
	for _, file := range report.Files {
		names = append(names, file.Name)
	}
	// Those may be the very patches that validate is to judge.
	for i := 0; i < search.MaxPatches && j.request.Job != "validate"; i++ {
		names = append(names, patchFile(i))
	}
	for _, name := range names {
		if removal := os.Remove(filepath.Join(j.out, name)); !errors.Is(removal, fs.ErrNotExist) {
			err = cmp.Or(err, removal)
		}
	}
	if err != nil {
		release()
		return nil, fmt.Errorf("prepare the output folder: %w; name another with the out option", err)
	}
	return release, nil
}

func (j *job) write(name string, data []byte) error {
	path := filepath.Join(j.out, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}

func (j *job) writeReport() error {
	result := &report.Result{
		Report: j.report, Project: filepath.Base(j.project.Root), Folder: j.inRepository(j.project.Root),
		Read: j.sourceText, Secrets: j.secrets(),
	}
	var failures []error
	for _, file := range report.Files {
		data, err := file.Render(result)
		if err == nil {
			err = j.write(file.Name, data)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (j *job) sourceText(file string) (string, error) {
	source, err := j.sources.Find(file)
	if source == nil { // An earlier read has failed, if there is no error.
		return "", cmp.Or(err, fs.ErrInvalid)
	}
	return source.Text, nil
}

func (j *job) inRepository(path string) string {
	relative, _ := filepath.Rel(patch.RepositoryRoot(j.project.Root), path) // Both are absolute.
	return relative
}
