package protocol

// RaceVersion is the format version of RaceReport.
const RaceVersion = 1

// RaceReport is what "repair race --json" prints.
type RaceReport struct {
	SchemaVersion int `json:"schemaVersion"`
	// Module is the one whose tests PIT and flacoco were given.
	Module  string    `json:"module"`
	Machine Machine   `json:"machine"`
	Workers int       `json:"workers"`
	Repeats int       `json:"repeats"`
	Seed    int       `json:"seed"`
	Rows    []RaceRow `json:"rows"`
}

// Machine is what a race ran on. CPU and Memory, in bytes, are known only on Linux.
type Machine struct {
	CPU      string `json:"cpu,omitempty"`
	Cores    int    `json:"cores"`
	Memory   int64  `json:"memory,omitempty"`
	Platform string `json:"platform"`
	JDK      string `json:"jdk"`
}

// The units of a race.
const (
	Seconds   = "seconds"
	PerSecond = "per-second"
)

// RaceRow compares repaird with one peer.
type RaceRow struct {
	Race string  `json:"race"`
	Unit string  `json:"unit"`
	Ours Entrant `json:"ours"`
	Peer Entrant `json:"peer"`
	// SpeedUp is above 1 where repaird is faster. It is absent if either side has a Problem.
	SpeedUp float64  `json:"speedUp,omitempty"`
	Bug     *RaceBug `json:"bug,omitempty"`
}

// Entrant is one side of a race.
type Entrant struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Problem says why it has no Laps: it cannot be had, cannot run, or has not done its work.
	Problem string `json:"problem,omitempty"`
	Laps    []Lap  `json:"laps,omitempty"`
	// Median is over the Laps, in the row's unit.
	Median float64 `json:"median,omitempty"`
}

// Lap is one timed run.
type Lap struct {
	Seconds float64 `json:"seconds"`
	// Count is the work done: what was judged in a race of rates, and else the tests that ran.
	Count int `json:"count"`
	// Detail says more of that work, for people.
	Detail string `json:"detail,omitempty"`
}

// RaceBug is a seeded bug.
type RaceBug struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Patch string `json:"patch"`
	// PassedOver counts the earlier bugs of the seed that fix did not repair.
	PassedOver int `json:"passedOver"`
}
