package protocol

// ReportVersion is the format version of Report. report.schema.json describes it.
const ReportVersion = 1

// Outcome is how a job ended.
type Outcome string

// The outcomes.
const (
	Fixed         Outcome = "fixed"
	PartlyFixed   Outcome = "partly-fixed"
	NothingToFix  Outcome = "nothing-to-fix"
	NoFixFound    Outcome = "no-fix-found"
	OutOfTime     Outcome = "out-of-time"
	NoTests       Outcome = "no-tests"
	NotReproduced Outcome = "not-reproduced"
	Unsupported   Outcome = "unsupported"
	// Located is the outcome of a locate job that ranked suspects.
	Located Outcome = "located"
	// Generated is the outcome of a break job that was not interrupted.
	Generated Outcome = "generated"
	// Validated is the outcome of a validate job that has come to its patches. Verdicts say the rest.
	Validated Outcome = "validated"
)

// Verdict is what the critics say of a candidate.
type Verdict string

// The verdicts.
const (
	Passes         Verdict = "passes"
	DoesNotApply   Verdict = "does-not-apply"
	DoesNotCompile Verdict = "does-not-compile"
	StillFails     Verdict = "still-fails"
	BreaksOthers   Verdict = "breaks-others"
	TimedOut       Verdict = "timed-out"
	// Unstable candidates have both passed and failed the same test.
	Unstable  Verdict = "unstable"
	NotJudged Verdict = "not-judged"
	// Vetoed candidates pass the tests, and a critic of the user's rejects them.
	Vetoed Verdict = "vetoed"
)

// Report is report.json.
type Report struct {
	SchemaVersion int     `json:"schemaVersion"`
	Job           string  `json:"job"`
	Outcome       Outcome `json:"outcome"`
	// Message says what happened, or why the search stopped, and what to do next.
	Message      string        `json:"message"`
	FailingTests []FailingTest `json:"failingTests"`
	// Suspects and Patches come best first.
	Suspects   []Suspect      `json:"suspects"`
	Patches    []Patch        `json:"patches"`
	NearMisses []NearMiss     `json:"nearMisses"`
	Warnings   []string       `json:"warnings"`
	Stats      Stats          `json:"stats"`
	Corpus     *CorpusSummary `json:"corpus,omitempty"`
	// Verdicts has each patch of a validate job, in the order of their names.
	Verdicts []PatchVerdict `json:"verdicts,omitempty"`
	// FlakyTests both pass and fail with no patch. They count neither for a patch nor against it.
	FlakyTests []string `json:"flakyTests,omitempty"`
	Regional
}

// Regional is the JVM's defaults under which the tests ran.
type Regional struct {
	TimeZone string `json:"timeZone,omitempty"`
	Locale   string `json:"locale,omitempty"`
}

// ExitStatus is 0 for a job done, 1 if tests still fail or a patch does not pass, and 2 if we could not find out.
func (r *Report) ExitStatus() int {
	switch r.Outcome {
	case Fixed, NothingToFix, Located, Generated:
		return 0
	case Validated:
		return validatedStatus(r.Verdicts)
	case PartlyFixed, NoFixFound:
		return 1
	case OutOfTime:
		if r.Job == "fix" && len(r.FailingTests) > 0 {
			return 1
		}
	}
	return 2
}

// FailingTest is a test that fails without any patch.
type FailingTest struct {
	Name    string `json:"name"`
	Failure string `json:"failure"`
}

// Suspect is a line that may be at fault. File is relative to the project's root.
type Suspect struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Score is the line's share of all suspicion, and Spectrum what the formula alone gives it.
	Score    float64 `json:"score"`
	Spectrum float64 `json:"spectrum"`
	// Reasons say what else speaks against it.
	Reasons []string `json:"reasons,omitempty"`
	// Failing and Passing count the tests that ran the line.
	Failing int `json:"failing"`
	Passing int `json:"passing"`
}

// Edit says where a candidate came from and what it changes.
type Edit struct {
	Fixer string `json:"fixer"`
	Rule  string `json:"rule"`
	// Source is relative to the project's root.
	Source string `json:"source"`
	Line   int    `json:"line"`
	// Diff is for reading, in UTF-8. A patch's file has the source's own encoding.
	Diff string `json:"diff"`
}

// How much of the suite a patch has passed in a fresh JVM.
const (
	WholeSuite    = "whole-suite"
	CoveringTests = "covering-tests"
)

// Caveat is a way in which a patch may pass without being a fix.
type Caveat string

// The caveats.
const (
	DisablesCode      Caveat = "disables-code"
	SwallowsException Caveat = "swallows-exception"
	SpecialCasesTest  Caveat = "special-cases-test"
)

// Doubt is why a critic of the user's has marked a patch down.
type Doubt struct {
	Critic string `json:"critic"`
	Reason string `json:"reason"`
}

func (d Doubt) String() string { return "the " + d.Critic + " critic says: " + d.Reason }

// What the build's own checks say of a patch.
const (
	ChecksPassed  = "passed"
	ChecksFailed  = "failed"
	ChecksUnknown = "unknown"
)

// Patch is a candidate that has been confirmed.
type Patch struct {
	// File is relative to the report.
	File string `json:"file"`
	// Edit is that of the first changed file, but with the diff of all. Files has each, if there are several.
	Edit
	Files []Edit `json:"files,omitempty"`
	// Confidence estimates the chance that it is the fix that a developer would accept.
	Confidence  float64 `json:"confidence"`
	Caveat      Caveat  `json:"caveat,omitempty"`
	Doubts      []Doubt `json:"doubts,omitempty"`
	ConfirmedOn string  `json:"confirmedOn"`
	TestsPassed int     `json:"testsPassed"`
	// StillFailing names the tests that fail with the patch as they do without it.
	StillFailing []string `json:"stillFailing,omitempty"`
	// RemovesBehaviour flags a patch that deletes or disables code, which weak tests accept.
	RemovesBehaviour bool `json:"removesBehaviour,omitempty"`
	Applied          bool `json:"applied,omitempty"`
	// Checks is set on the best patch, if the option of that name is.
	Checks string `json:"checks,omitempty"`
}

// Edits returns one for each file that the patch changes.
func (p *Patch) Edits() []Edit {
	if p.Files != nil {
		return p.Files
	}
	return []Edit{p.Edit}
}

// NearMiss is a candidate that passed a failing test and is still no patch.
type NearMiss struct {
	Edit
	Verdict Verdict `json:"verdict"`
	Test    string  `json:"test,omitempty"`
	Detail  string  `json:"detail,omitempty"`
}

// Stats say where the work went.
type Stats struct {
	Candidates map[Verdict]int `json:"candidates"`
	// Seconds are wall time for "reproduce", "locate", "search" and "total". The
	// parts of the search overlap, and each is summed over the workers:
	// "propose", "compile", "test" and "confirm". A validate job has "judge" for
	// "search", with the parts "read", "compile", "test", "confirm" and "build".
	Seconds map[string]float64 `json:"seconds"`
	// Tests counts those that ran before any patch.
	Tests int `json:"tests"`
	// Usage is by the name of the fixer, for those that ask a language model.
	Usage map[string]Usage `json:"usage,omitempty"`
}

// Usage is what a fixer has spent. Tokens are as the endpoint counts them, for the requests that it answered in time.
type Usage struct {
	Requests     int `json:"requests"`
	InputTokens  int `json:"inputTokens"`
	OutputTokens int `json:"outputTokens"`
}
