// Package guest makes fixers of the plugins that a user names: their own, and the chat fixer.
package guest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/plugin"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol/kit"
)

// Limits of a plugin's words, in bytes.
const maxError, maxOutcome, maxRule = 1000, 200, 100

// Host is what a job gives its guests.
type Host struct {
	Secrets secrets.Scrubber
	Warn    func(string)
}

// Fixer is a fixer.Guest. It serves all the searches of a job, or those until its first error.
type Fixer struct {
	Host
	client *plugin.Client

	mu     sync.Mutex
	failed error
}

// New takes a plugin that is running.
func New(name string, client *kit.Client, host Host) *Fixer {
	return &Fixer{Host: host, client: plugin.Named(name, client)}
}

// Name implements fixer.Fixer.
func (f *Fixer) Name() string { return f.client.Name() }

// Witnesses implements fixer.Witness.
func (*Fixer) Witnesses() {}

// Visits implements fixer.Guest.
func (*Fixer) Visits() {}

// Err returns what has ended its part in the job, or nil.
func (f *Fixer) Err() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.failed
}

// Propose implements fixer.Fixer.
func (f *Fixer) Propose(ctx context.Context, sites []fixer.Site) (proposed [][]fixer.Candidate, err error) {
	err = f.call(ctx, func() error {
		proposed, err = f.client.Propose(ctx, sites)
		return err
	})
	for _, candidates := range proposed {
		for i := range candidates {
			candidates[i].Rule = plain.Clip(f.Secrets.Scrub(candidates[i].Rule), maxRule)
		}
	}
	return proposed, err
}

// noticeable is how long a call must have been waited for for its end to be worth a warning.
const noticeable = time.Second

func (f *Fixer) call(ctx context.Context, call func() error) error {
	if err := f.Err(); err != nil {
		return err
	}
	start := time.Now()
	err := call()
	if err != nil && ctx.Err() != nil && time.Since(start) > noticeable {
		f.Warn(fmt.Sprintf("the %s fixer had not answered when the search ended; exhaustive and a longer budget give it time", f.Name()))
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.failed = errors.New(plain.Clip(f.Secrets.Scrub(err.Error()), maxError))
	return f.failed
}
