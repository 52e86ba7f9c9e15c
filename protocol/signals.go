package protocol

// Signals are what the ranking knows of a candidate that passes the tests.
type Signals struct {
	// Merit is its site's share of all suspicion, times the fixers' mean probability of the edit.
	Merit float64 `json:"merit"`
	// Diverted is the share of the passing tests that reach it which run other lines of its file with it.
	Diverted float64 `json:"diverted"`
	Site     Tally   `json:"site"`
}

// Tally counts the verdicts on the first round's candidates at a site.
type Tally struct {
	// Of those that were Tried on a test, those that Swayed passed a failing one.
	Tried  int `json:"tried"`
	Swayed int `json:"swayed"`
	// Removals passed all the tests by deleting or disabling behaviour.
	Removals int `json:"removals"`
}

// Contender is a candidate that passed in a bench's search.
type Contender struct {
	Signals
	// Reference says that it is the reference, or differs only in form.
	Reference bool `json:"reference,omitempty"`
}
