package protocol

// The format versions of a corpus folder: that of one project, and that of several.
const (
	CorpusVersion       = 1
	MergedCorpusVersion = 2
)

// MergedCorpus is corpus.json where a corpus has several projects.
type MergedCorpus struct {
	SchemaVersion int `json:"schemaVersion"`
	// Projects name folders under projects/, each of which is a corpus of one project.
	Projects []string `json:"projects"`
}

// Corpus is corpus.json: how a corpus was made, and from what.
type Corpus struct {
	SchemaVersion int `json:"schemaVersion"`
	// Count is the number of bugs asked for. The corpus is the first so many of its trials that were kept.
	Count  int    `json:"count"`
	Critic string `json:"critic"`
	Seed   int    `json:"seed"`
	// Key changes with whatever else decides the trials. A run resumes only under the same one.
	Key string `json:"key"`
	// Slots is the length of the seed's row of candidates. Older corpora lack it.
	Slots   int        `json:"slots,omitempty"`
	Project Provenance `json:"project"`
}

// Provenance identifies the green project that bugs were put into.
type Provenance struct {
	Name string `json:"name"`
	// URL is the repository that a campaign fetched it from.
	URL string `json:"url,omitempty"`
	// Commit is empty outside git. Modified says that the project's files differ from it.
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified,omitempty"`
	// JDKs are the versions that compile and test it.
	JDKs []string `json:"jdks"`
	// Dependencies maps the name of each jar on a classpath to its SHA-256.
	Dependencies map[string]string `json:"dependencies"`
}

// Trial is a candidate for a corpus, with what became of it.
type Trial struct {
	// ID is the same for changes that give the same tokens.
	ID string `json:"id"`
	// Discarded is empty for a bug, and otherwise the reason.
	Discarded Discard `json:"discarded,omitempty"`
	Breaker   string  `json:"breaker"`
	Rule      string  `json:"rule"`
	// File is relative to the project's root, as the paths in the diffs are.
	File string `json:"file"`
	Line int    `json:"line"`
	// Patch introduces the bug and Fix takes it out. Both are in UTF-8.
	Patch string `json:"patch,omitempty"`
	Fix   string `json:"fix,omitempty"`
	// Splice is Patch in the file's own encoding, which is named where reading it as UTF-8 would be wrong.
	Splice       Splice        `json:"splice,omitzero"`
	Encoding     string        `json:"encoding,omitempty"`
	FailingTests []FailingTest `json:"failingTests"`
}

// Splice replaces the bytes of a file from Start up to End.
type Splice struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Bytes []byte `json:"bytes"`
}

// Discard is why a candidate is no bug. Apart from the two below it is a Verdict:
// does-not-compile, timed-out, unstable or not-judged.
type Discard string

// The reasons that are not verdicts.
const (
	Duplicate Discard = "duplicate"
	// Survived candidates pass every test. They show a gap in the suite, or change nothing.
	Survived Discard = "survived"
)

// CoveredTest is a test that passes on the green project, with the lines that it runs in each file.
type CoveredTest struct {
	Name  string           `json:"name"`
	Lines map[string][]int `json:"lines"`
}

// CorpusSummary is the part of a report about a break job.
type CorpusSummary struct {
	// Folder is relative to the report.
	Folder   string          `json:"folder"`
	Bugs     int             `json:"bugs"`
	Discards map[Discard]int `json:"discards"`
	// Survivors are the candidates that no test caught. Their fixer is a breaker.
	Survivors []Edit `json:"survivors"`
	// NotCovered counts the statements that were left alone since no test runs them.
	NotCovered int `json:"notCovered"`
}
