package protocol

import "time"

// ParentVariable is set by a build tool's plugin, which keeps the client's standard input open while it lives.
const ParentVariable = "REPAIR_PARENT"

// Request is the one line of JSON that a client sends to the daemon. Closing
// its side of the socket afterwards cancels the job, which still reports.
type Request struct {
	// Job is "fix", "locate", "validate", "break", "status" or "stop".
	Job     string   `json:"job"`
	Project *Project `json:"project,omitempty"`
	// Built says that a build has just compiled the project.
	Built bool `json:"built,omitempty"`
	// Options holds those that were given, by their names in Options.
	Options map[string]string `json:"options,omitempty"`
	// Shard, unless nil, is all that a break job judges.
	Shard *Shard `json:"shard,omitempty"`
	// Started is when the option deadline began to count. The default is the start of the job.
	Started time.Time `json:"started,omitzero"`
	// Dir and Env are the client's.
	Dir string   `json:"dir,omitempty"`
	Env []string `json:"env,omitempty"`
}

// Event is a line of JSON from the daemon. One with Progress has others after it.
type Event struct {
	Progress string `json:"progress,omitempty"`

	Report *Report `json:"report,omitempty"`
	// Out is the folder to which the report was written.
	Out    string        `json:"out,omitempty"`
	Status *DaemonStatus `json:"status,omitempty"`
	Error  string        `json:"error,omitempty"`
}

// DaemonStatus describes a running daemon.
type DaemonStatus struct {
	PID     int       `json:"pid"`
	Version string    `json:"version"`
	Started time.Time `json:"started"`
	Running int       `json:"running"`
	Done    int       `json:"done"`
	// Compilers are the homes of the JDKs whose javac is warm.
	Compilers []string `json:"compilers"`
	Log       string   `json:"log"`
}
