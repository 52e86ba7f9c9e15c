package confirm

import (
	"context"
	"time"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/protocol"
)

// The targets of a patch that has passed run again this often: the least always, and the most if there is time.
const (
	minRepeats, maxRepeats = 2, 6
	repeatTime             = time.Second
)

// Repeat reports whether a patch that has passed also passes its targets' classes in further fresh JVMs.
func (c *Critic) Repeat(ctx context.Context, station *suite.Station, trial Trial) (bool, error) {
	for range suite.Rounds(minRepeats, maxRepeats, repeatTime) {
		a := &attempt{Trial: &trial, unpatched: c.known(), flaky: c.isFlaky, open: trial.Plan.Targets, targetsOnly: true}
		if err := c.run(ctx, station, a); err != nil || a.Verdict == protocol.StillFails {
			return false, err
		}
	}
	return true, nil
}
