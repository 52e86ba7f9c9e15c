// Package opinion asks the user's own critics about a patch that passes the tests.
package opinion

import (
	"context"
	"fmt"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

const maxReason = 1000

// Critic is a plugin that is running.
type Critic struct {
	kit.Critic
	Name string
	// Secrets are masked in what it says.
	Secrets secrets.Scrubber
}

// Panel is the critics in the order in which they are asked.
type Panel []Critic

// Finding is what a panel says. Its Judgement has a verdict only if a critic rejects the patch.
type Finding struct {
	critics.Judgement
	Doubts []protocol.Doubt
}

// Review stops at the first rejection. A critic that fails is an error, since a patch must not pass unseen.
func (p Panel) Review(ctx context.Context, patch []kit.Change) (found Finding, _ error) {
	for _, c := range p {
		opinion, err := c.Review(ctx, patch)
		if ctx.Err() != nil {
			return Finding{}, ctx.Err()
		} else if err != nil {
			return Finding{}, fmt.Errorf("the %s critic failed: %s; mend it, or leave it out of critics", c.Name, c.shown(err.Error()))
		}
		said := protocol.Doubt{Critic: c.Name, Reason: c.shown(opinion.Reason)}
		switch opinion.Stance {
		case kit.Reject:
			return Finding{Judgement: critics.Judgement{Verdict: protocol.Vetoed, Detail: said.String()}}, nil
		case kit.Doubt:
			found.Doubts = append(found.Doubts, said)
		}
	}
	return found, nil
}

func (c Critic) shown(text string) string { return plain.Clip(c.Secrets.Scrub(text), maxReason) }

// Change returns a change as a critic is shown it.
func Change(c *critics.Change) kit.Change {
	return kit.Change{Path: c.Source.Path, Before: c.Source.Text, After: java.Apply(c.Source.Text, c.AllEdits())}
}
