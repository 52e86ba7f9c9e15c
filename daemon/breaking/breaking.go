// Package breaking fills a corpus. The seed lays out a row of slots: each site's
// first candidate, then each one's second, and so on. A part is a fixed stretch
// of that row, so it is the same whichever worker judges it, and when.
package breaking

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/breaker"
	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/critics/sieve"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Run is one run on a corpus. Its exported fields are set before Fill.
type Run struct {
	Corpus   *corpus.Corpus
	Sites    []*java.Node
	Sources  map[string]*project.Source
	Breakers []fixer.Fixer
	Sieve    *sieve.Sieve
	Stations []*suite.Station
	Warn     func(string)
	// Shard, unless nil, is the only parts to judge.
	Shard *protocol.Shard

	// chosen maps each *java.Node that has been asked about to its []breaker.Proposal.
	chosen sync.Map
	facts  factsCache
	// mu guards Corpus, apart from Has and Store.
	mu sync.Mutex
}

var errComplete = errors.New("the corpus is complete")

// Fill judges parts until the corpus is complete, the slots are exhausted or ctx
// ends, which is no error. It tells progress the number of bugs after each part.
func (r *Run) Fill(ctx context.Context, progress func(bugs int)) (exhausted bool, err error) {
	if r.Corpus.Complete() {
		return false, nil
	}
	r.Sites = breaker.Shuffle(r.Sites, r.Corpus.Seed)
	first, end := r.Corpus.Parts, corpus.PartsFor(r.Slots())
	if r.Shard != nil {
		first, end = max(first, r.Shard.From), min(end, r.Shard.To)
	}
	var next atomic.Int64
	next.Store(int64(first))
	group, working := errgroup.WithContext(ctx)
	for _, station := range r.Stations {
		group.Go(func() (err error) {
			for part := int(next.Add(1) - 1); err == nil && part < end; part = int(next.Add(1) - 1) {
				err = r.fillPart(working, station, part, progress)
			}
			return err
		})
	}
	if err := group.Wait(); err == nil || ctx.Err() == nil && !errors.Is(err, errComplete) {
		return err == nil, err
	}
	return false, nil
}

// Slots is the length of the row.
func (r *Run) Slots() int { return len(r.Sites) * breaker.PerSite }

func (r *Run) fillPart(ctx context.Context, station *suite.Station, part int, progress func(int)) error {
	if !r.Corpus.Has(part) {
		var proposals []breaker.Proposal
		for slot := corpus.FirstSlot(part); slot < min(corpus.FirstSlot(part+1), r.Slots()); slot++ {
			chosen, err := r.proposalsAt(ctx, r.Sites[slot%len(r.Sites)])
			if err != nil {
				return err
			}
			if turn := slot / len(r.Sites); turn < len(chosen) {
				proposals = append(proposals, chosen[turn])
			}
		}
		trials, err := r.try(ctx, station, proposals)
		if err == nil {
			err = r.Corpus.Store(part, trials)
		}
		if err != nil {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.Corpus.Advance(); err != nil {
		return err
	}
	if progress(len(r.Corpus.Bugs)); r.Corpus.Complete() {
		return errComplete
	}
	return ctx.Err()
}
