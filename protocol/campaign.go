package protocol

import "time"

// Shard is the parts of a corpus from From up to To.
type Shard struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// CampaignExecutable lies beside repair, and is all that links Temporal.
const CampaignExecutable = "repair-campaign"

// CampaignCommand is what `repair campaign` has read from its flags. It is the first
// argument of the CampaignExecutable, and the projects are the others.
type CampaignCommand struct {
	// Name is "run" or "work".
	Name string `json:"name"`
	// Repair is the path of the executable that breaks code.
	Repair string `json:"repair"`
	// Temporal is the server's address, or "" for that of Temporal's own settings.
	Temporal string `json:"temporal"`
	// Options are those of the break jobs. A worker's replace the campaign's.
	Options map[string]string `json:"options"`

	// The rest is for "run".
	Out   string `json:"out"`
	Store string `json:"store"`
	Count int    `json:"count"`
	// Model is the neural breaker's folder, or "" for the bundled one.
	Model      string   `json:"model"`
	ModelFiles []string `json:"modelFiles"`
	// Key changes with each option that decides which bugs come.
	Key string `json:"key"`
	// ShardSize is in slots. LostAfter is how long a worker may be silent.
	ShardSize int           `json:"shardSize"`
	LostAfter time.Duration `json:"lostAfter"`
	// Budget is 0 for none.
	Budget time.Duration `json:"budget"`
	JSON   bool          `json:"json"`
}

// CampaignVersion is the format version of campaign.json.
const CampaignVersion = 1

// Campaign is campaign.json: which campaign a folder belongs to, and how its last run ended.
type Campaign struct {
	SchemaVersion int `json:"schemaVersion"`
	// ID begins the names of its workflows, and of its files in the store.
	ID string `json:"id"`
	// Build identifies the executables, and Key the options. A run resumes only under the same ones.
	Build    string            `json:"build"`
	Key      string            `json:"key"`
	Bugs     int               `json:"bugs"`
	Projects []CampaignProject `json:"projects"`
}

// CampaignProject is what became of one project.
type CampaignProject struct {
	// Name is that of its folder in the corpus.
	Name     string          `json:"name"`
	URL      string          `json:"url"`
	Commit   string          `json:"commit,omitempty"`
	State    ProjectState    `json:"state"`
	Bugs     int             `json:"bugs"`
	Discards map[Discard]int `json:"discards,omitempty"`
	// Reason says why it was left out or has failed.
	Reason string `json:"reason,omitempty"`
}

// ProjectState is how far a project of a campaign has come.
type ProjectState string

// The states of a project.
const (
	ProjectUnfinished ProjectState = "unfinished"
	// ProjectFinished has its bugs, or all that the breakers find in it.
	ProjectFinished ProjectState = "finished"
	// ProjectLeftOut could not be fetched or built, or is red.
	ProjectLeftOut ProjectState = "left-out"
	// ProjectFailed has begun, and could not go on.
	ProjectFailed ProjectState = "failed"
)
