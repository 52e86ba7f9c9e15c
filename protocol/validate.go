package protocol

// PatchVerdict is what a validate job says of one patch.
type PatchVerdict struct {
	// Patch is the file's name, with its folders below the one that was given.
	Patch   string  `json:"patch"`
	Verdict Verdict `json:"verdict"`
	// Detail is the compiler's message, or the reason for a verdict that no test explains.
	Detail string `json:"detail,omitempty"`
	// FailingTests decided the verdict. Judging stops early, so others may fail too.
	FailingTests []FailingTest `json:"failingTests,omitempty"`
	// Files are those that the patch touches, relative to the project's root.
	Files    []string    `json:"files,omitempty"`
	Flags    []PatchFlag `json:"flags,omitempty"`
	JudgedBy Route       `json:"judgedBy,omitempty"`
	// Diff is for reading, in UTF-8. Only the first MaxDiffs patches have it, and as
	// many later ones that pass, up to MaxDiffBytes each.
	Diff string `json:"diff,omitempty"`
}

// Limits of the diffs in a report.
const (
	MaxDiffs     = 100
	MaxDiffBytes = 64 << 10
)

// PatchFlag is something that a reviewer should know, whatever the verdict.
type PatchFlag string

// The flags.
const (
	// EditsTests is for a change to a test source or resource that is there already.
	EditsTests    PatchFlag = "edits-tests"
	DisablesTests PatchFlag = "disables-tests"
	RemovesTests  PatchFlag = "removes-tests"
	// EditsBuild is for a change to a build file, which decides what tests run.
	EditsBuild PatchFlag = "edits-build"
	// Doubted is for a patch that a critic of the user's has marked down. Detail says why.
	Doubted PatchFlag = "doubted"
	// OutsideProject patches are refused, as DoesNotApply.
	OutsideProject PatchFlag = "outside-project"
)

// Route is what gave a verdict.
type Route string

// The routes, fastest first.
const (
	// BySchemata is with other patches in one compilation, and in a warm JVM.
	BySchemata Route = "schemata"
	// ByWarmJVM is compiled alone, and in a warm JVM.
	ByWarmJVM Route = "warm-jvm"
	// ByFreshJVM is the exact patch in a new JVM with no instrumentation.
	ByFreshJVM Route = "fresh-jvm"
	// ByBuild is Maven or Gradle, in a copy of the project.
	ByBuild Route = "build"
)

// validatedStatus is 2 if a patch was not judged, else 1 if one does not pass.
func validatedStatus(verdicts []PatchVerdict) (status int) {
	for _, v := range verdicts {
		if v.Verdict == NotJudged {
			return 2
		} else if v.Verdict != Passes {
			status = 1
		}
	}
	return status
}
