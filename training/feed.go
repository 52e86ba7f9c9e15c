package training

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/training/noise"
)

const (
	// roundBatches are drawn together and sorted by length.
	roundBatches = 64
	// minRounds lets the mixture follow the schedule of a short run too.
	minRounds = 25
	// lateness is the power of time with which the share of real samples grows.
	lateness = 4
	// soundShare of the corruptions leave their line alone, and have the empty script.
	soundShare = 0.3
)

// feed makes the trainer's batches while it learns, so no corruption is seen twice or stored.
type feed struct {
	vocabulary  *abstract.Vocabulary
	real, extra deck
	code        code
	habits      *noise.Habits
	// noise is the mean number of corruptions for each real sample.
	noise  int
	epochs int
	seed   uint64
	team   Team
}

// deck deals a process's share of its samples in an endless series of shuffles.
type deck struct {
	samples []sample
	left    []int
}

func (d *deck) draw(random *rand.Rand, team Team) *sample {
	if len(d.left) == 0 {
		d.left = team.share(len(d.samples))
		random.Shuffle(len(d.left), func(i, j int) { d.left[i], d.left[j] = d.left[j], d.left[i] })
	}
	next := d.left[0]
	d.left = d.left[1:]
	return &d.samples[next]
}

// mixture returns how many samples of the decks, and in all, come with each real one over a whole run.
func (f *feed) mixture() (dealt, all int) {
	dealt = 1 + min(len(f.extra.samples), 1)
	return dealt, dealt + f.noise*min(f.code.len(), 1)
}

// total is the number of samples in a whole run.
func (f *feed) total() int {
	_, all := f.mixture()
	return f.epochs * len(f.real.samples) * all
}

// dealtShare is the share of samples that come from the decks at that fraction of
// a run. Most come late: they are few, and what comes last is remembered best.
func (f *feed) dealtShare(fraction float64) float64 {
	dealt, all := f.mixture()
	mean := float64(dealt) / float64(all)
	slope := min(0.8, (1/mean-1)/lateness)
	return mean * (1 + slope*((lateness+1)*math.Pow(min(fraction, 1), lateness)-1))
}

// serve answers each line "position fraction size" with a round of batches of that size.
func (f *feed) serve(requests io.Reader, answers io.Writer) error {
	for {
		var position, size int
		var fraction float64
		if _, err := fmt.Fscanln(requests, &position, &fraction, &size); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read the trainer's request: %w", err)
		}
		round := net.Buffers(series(f.round(position, fraction, size)))
		if _, err := round.WriteTo(answers); err != nil {
			return nil //nolint:nilerr // The trainer has gone, and its exit status says why.
		}
	}
}

func (f *feed) round(position int, fraction float64, size int) [][]byte {
	random := rand.New(rand.NewPCG(f.seed, uint64(position*f.team.Size+f.team.Rank)))
	count := size * min(roundBatches, f.total()/f.team.Size/minRounds/size+1)
	dealt, _ := f.mixture()
	drawn := make([]*sample, max(dealt, int(math.Round(float64(count)*f.dealtShare(fraction)))))
	for i := range drawn {
		drawn[i] = []*deck{&f.real, &f.extra}[i%dealt].draw(random, f.team)
	}
	seed := random.Uint64()
	records := inParallel(count, func(i int) *record {
		if i >= len(drawn) {
			return f.corruption(rand.New(rand.NewPCG(seed, uint64(i))))
		}
		r := drawn[i].record(f.vocabulary)
		r.real = i%dealt == 0
		return r
	})
	groups := grouped(slices.DeleteFunc(records, func(r *record) bool { return r == nil }), size)
	random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	return inParallel(len(groups), func(i int) []byte { return batch(groups[i]) })
}

// corruption returns nil if the code has too little to spoil.
func (f *feed) corruption(random *rand.Rand) *record {
	sound := random.Float64() < soundShare
	for range 20 {
		code := f.code.piece(random.IntN(f.code.len()))
		if sound {
			if w, ok := noise.Sound(code, random); ok {
				return recordOf(f.vocabulary.Encode(abstract.Restore, w), nil)
			}
		} else if w, original, ok := f.habits.Corrupt(code, random); ok {
			if r := (sample{abstract.Restore, w, original}).record(f.vocabulary); r != nil {
				return r
			}
		}
	}
	return nil
}

// inParallel returns the results of 0 to n-1, in that order.
func inParallel[T any](n int, work func(int) T) []T {
	results := make([]T, n)
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				results[i] = work(i)
			}
		})
	}
	group.Wait()
	return results
}
