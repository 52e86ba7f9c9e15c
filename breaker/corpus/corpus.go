// Package corpus stores bugs with the project that they were put into.
//
// A corpus is a folder. Trials are stored in numbered parts, each written whole,
// so that a run can stop at any moment and workers can finish in any order.
package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/repaird/repaird/protocol"
)

// The files of a corpus, apart from its parts.
const (
	ManifestFile = "corpus.json"
	ProjectFile  = "project.tar.zst"
	TestsFile    = "tests.jsonl.zst"
)

// Corpus is what has been read of one project's folder, up to the bug that completes it.
type Corpus struct {
	*Tally
	Dir string
	// Bugs and Survivors are in the seed's order.
	Bugs, Survivors []protocol.Trial

	// member is its name in a merged corpus, or "".
	member string
}

// Open reads a corpus of one project, or the one in a job's output folder.
func Open(dir string) (*Corpus, error) {
	dir = find(dir)
	manifest, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	return open(dir, manifest)
}

func find(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "corpus", ManifestFile)); err == nil {
		return filepath.Join(dir, "corpus")
	}
	return dir
}

// IsIn reports whether Open would find a corpus.
func IsIn(dir string) bool {
	_, err := os.Stat(filepath.Join(find(dir), ManifestFile))
	return err == nil
}

func open(dir string, manifest protocol.Corpus) (*Corpus, error) {
	c := &Corpus{Tally: NewTally(manifest), Dir: dir}
	return c, c.Advance()
}

// ReadManifest returns how the corpus of one project was made.
func ReadManifest(dir string) (manifest protocol.Corpus, err error) {
	path := filepath.Join(dir, ManifestFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return manifest, fmt.Errorf("%s is not a corpus (%w); name a folder that `repair break` or `repair campaign` wrote", dir, err)
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		return manifest, fmt.Errorf("%s is damaged (%w); copy the corpus again", path, err)
	}
	switch manifest.SchemaVersion {
	case protocol.CorpusVersion:
		return manifest, nil
	case protocol.MergedCorpusVersion:
		return manifest, fmt.Errorf("%s holds a campaign's corpus of several projects; name another folder", dir)
	}
	return manifest, fmt.Errorf("%s has version %d, and this repair reads up to %d; install a newer one", path, manifest.SchemaVersion, protocol.MergedCorpusVersion)
}

// WriteManifest replaces the manifest of the corpus in dir.
func WriteManifest[T protocol.Corpus | protocol.MergedCorpus](dir string, manifest T) error {
	data, _ := json.MarshalIndent(manifest, "", "  ") // It holds only text and numbers.
	return replace(filepath.Join(dir, ManifestFile), append(data, '\n'))
}

// OtherKeyError says that a folder holds a corpus which a run cannot go on with.
type OtherKeyError struct {
	Dir         string
	Held, Given protocol.Provenance
}

func (e *OtherKeyError) Error() string {
	return e.Dir + " holds a corpus of other sources or options; delete it, or name another folder with the option out"
}

// Create starts a corpus, or resumes the one in dir if it has the same key.
func Create(dir string, manifest protocol.Corpus, project *Snapshot, tests []protocol.CoveredTest) (*Corpus, error) {
	old, err := ReadManifest(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = errors.Join(os.MkdirAll(filepath.Join(dir, partsFolder), 0o755), project.write(filepath.Join(dir, ProjectFile)),
			writeLines(filepath.Join(dir, TestsFile), tests))
	case err == nil && old.Key != manifest.Key:
		err = &OtherKeyError{dir, old.Project, manifest.Project}
	}
	if err == nil {
		err = WriteManifest(dir, manifest)
	}
	if err != nil {
		return nil, err
	}
	return open(dir, manifest)
}

func (c *Corpus) partFile(part int) string { return filepath.Join(c.Dir, PartFile(part)) }

// Has reports whether a part has been stored.
func (c *Corpus) Has(part int) bool {
	_, err := os.Stat(c.partFile(part))
	return err == nil
}

// Store writes a part. Goroutines may store different parts at once.
func (c *Corpus) Store(part int, trials []protocol.Trial) error {
	return writeLines(c.partFile(part), trials)
}

// Advance reads on as far as the parts follow each other.
func (c *Corpus) Advance() (err error) {
	for err == nil && !c.Complete() && c.Has(c.Parts) {
		err = c.Read(c.partFile(c.Parts), c.keep)
	}
	return err
}

func (c *Corpus) keep(trial protocol.Trial) {
	switch trial.Discarded {
	case "":
		c.Bugs = append(c.Bugs, trial)
	case protocol.Survived:
		c.Survivors = append(c.Survivors, trial)
	}
}

// Tests returns those that pass on the green project. There are none unless the critic was tests.
func (c *Corpus) Tests() ([]protocol.CoveredTest, error) {
	return readLines[protocol.CoveredTest](filepath.Join(c.Dir, TestsFile))
}

// Coverage returns the tests of the corpus in dir, or those given if there is no
// corpus yet. Coverage may vary between runs, and a corpus must keep its sites.
func Coverage(dir string, given []protocol.CoveredTest) ([]protocol.CoveredTest, error) {
	if _, err := ReadManifest(dir); err != nil {
		return given, nil //nolint:nilerr // Create says what is wrong, if anything is.
	}
	return (&Corpus{Dir: dir}).Tests()
}
