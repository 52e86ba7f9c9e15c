package protocol

// BenchVersion is the format version of BenchResult and BenchSummary.
const BenchVersion = 1

// BenchResult is a bug's result.json.
type BenchResult struct {
	SchemaVersion int               `json:"schemaVersion"`
	Bug           string            `json:"bug"`
	Options       map[string]string `json:"options"`
	// Error is set if the bug could not be built, run or scored.
	Error   string  `json:"error,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	// Fixer proposed the first patch, and Exact says that it is the reference, token for token.
	Fixer string `json:"fixer,omitempty"`
	Exact bool   `json:"exact"`
	// FaultRank is the place among the suspects of the best line that the
	// reference changes, with ties averaged, or 0 if it changes no suspect.
	FaultRank float64 `json:"faultRank"`
	// LocateRank is the same before any verdict, and SpectrumRank by the formula alone.
	LocateRank   float64 `json:"locateRank"`
	SpectrumRank float64 `json:"spectrumRank"`
	// Confidence is the first patch's.
	Confidence float64 `json:"confidence,omitempty"`
	// Lost is the stage at which the reference was lost, unless it is Exact.
	Lost Loss `json:"lost,omitempty"`
	// Contenders are the best candidates that passed in an exhaustive search, from which the ranking can learn.
	Contenders []Contender `json:"contenders,omitempty"`
	// PassesBuild has the real build's word on each patch, if it was asked for.
	PassesBuild []bool `json:"passesBuild,omitempty"`
	Speed       *Speed `json:"speed,omitempty"`
	// Comparisons are those of the option against-fresh.
	Comparisons []Comparison `json:"comparisons,omitempty"`
	Stats       Stats        `json:"stats"`
}

// Loss is a stage at which a search can lose the developer's fix.
type Loss string

// The stages, in order.
const (
	NotLocalized Loss = "not-localized"
	NotProposed  Loss = "not-proposed"
	NotReached   Loss = "not-reached"
	// Rejected is by a critic, and Outranked by another patch, which may be equivalent.
	Rejected  Loss = "rejected"
	Outranked Loss = "outranked"
)

// Speed compares our critics with applying each candidate and running Maven.
type Speed struct {
	// PerSecond counts distinct candidates that compiled and ran a test, over the whole search.
	PerSecond float64 `json:"perSecond"`
	// MavenSeconds is the median for one of the Sampled candidates.
	MavenSeconds float64 `json:"mavenSeconds"`
	Sampled      int     `json:"sampled"`
	// WronglyRejected counts those that failed a failing test for us, and none for Maven.
	WronglyRejected int `json:"wronglyRejected"`
}

// Comparison is what each path says of one patch in the folder "sample" beside the result.
type Comparison struct {
	Patch     string `json:"patch"`
	Reference bool   `json:"reference,omitempty"`
	// Search is the first verdict that the search gave.
	Search Verdict `json:"search,omitempty"`
	// Fast is validate's with no confirmation, and Fresh that of a fresh JVM alone.
	Fast     Verdict `json:"fast"`
	JudgedBy Route   `json:"judgedBy,omitempty"`
	Fresh    Verdict `json:"fresh"`
	// Differs takes a timeout for a failure of the test in which it happened.
	Differs  bool   `json:"differs,omitempty"`
	Evidence string `json:"evidence,omitempty"`
}

// Trust adds up comparisons.
type Trust struct {
	Candidates int             `json:"candidates"`
	References int             `json:"references"`
	Fast       map[Verdict]int `json:"fast"`
	JudgedBy   map[Route]int   `json:"judgedBy"`
	Differ     int             `json:"differ"`
	NotJudged  int             `json:"notJudged"`
	// TimeoutOrFailure counts those that agree, though one path saw a timeout and the other a failure.
	TimeoutOrFailure int `json:"timeoutOrFailure"`
}

// BenchSummary is what "repair bench --json" prints.
type BenchSummary struct {
	SchemaVersion int `json:"schemaVersion"`
	Bugs          int `json:"bugs"`
	Fixed         int `json:"fixed"`
	Exact         int `json:"exact"`
	// FailTheBuild counts the bugs with a reported patch that the real build rejects.
	FailTheBuild  int          `json:"failTheBuild"`
	FaultInTop    map[int]int  `json:"faultInTop"`
	LocateInTop   map[int]int  `json:"locateInTop"`
	SpectrumInTop map[int]int  `json:"spectrumInTop"`
	Lost          map[Loss]int `json:"lost"`
	// FixedBy and ExactBy count first patches by their fixers.
	FixedBy              map[string]int `json:"fixedBy"`
	ExactBy              map[string]int `json:"exactBy"`
	MedianSecondsToPatch float64        `json:"medianSecondsToPatch"`
	MedianSpeedUp        float64        `json:"medianSpeedUp,omitempty"`
	Trust                *Trust         `json:"trust,omitempty"`
	Results              []BenchResult  `json:"results"`
}
