package corpus

import (
	"fmt"
	"sort"

	"github.com/repaird/repaird/protocol"
)

const partsFolder = "trials"

// PartFile is where a part lies in a corpus.
func PartFile(part int) string { return fmt.Sprintf("%s/%06d.jsonl.zst", partsFolder, part) }

// FirstSlot returns where a part begins in the seed's row of candidates. Parts start
// small, so that a few bugs come soon, and grow, so that more share a compilation.
func FirstSlot(part int) int {
	const step, growing = 4, 24
	early := min(part, growing)
	return step*early*(early+1)/2 + (part-early)*step*growing
}

// PartsFor returns how many parts it takes to hold the first so many slots.
func PartsFor(slots int) int {
	return sort.Search(slots, func(part int) bool { return FirstSlot(part) >= slots })
}

// Tally counts the trials of a corpus, part by part, and keeps only their ids.
type Tally struct {
	protocol.Corpus
	// Parts counts those that have been read, and Kept the bugs in them.
	Parts, Kept int
	Discards    map[protocol.Discard]int

	seen map[string]bool
}

// NewTally has read no part.
func NewTally(manifest protocol.Corpus) *Tally {
	return &Tally{Corpus: manifest, Discards: map[protocol.Discard]int{}, seen: map[string]bool{}}
}

// Complete reports whether it has as many bugs as were asked for.
func (t *Tally) Complete() bool { return t.Kept >= t.Count }

// Finished reports whether it is complete, or has read all the parts that there can be.
func (t *Tally) Finished() bool { return t.Complete() || FirstSlot(t.Parts) >= t.Slots }

// Read takes a file as the next part. use, unless nil, gets each trial up to the bug that completes the corpus.
func (t *Tally) Read(file string, use func(protocol.Trial)) error {
	trials, err := readLines[protocol.Trial](file)
	if err != nil {
		return err
	}
	for i := 0; i < len(trials) && !t.Complete(); i++ {
		if t.add(&trials[i]); use != nil {
			use(trials[i])
		}
	}
	t.Parts++
	return nil
}

func (t *Tally) add(trial *protocol.Trial) {
	if t.seen[trial.ID] {
		trial.Discarded = protocol.Duplicate
	}
	if t.seen[trial.ID] = true; trial.Discarded == "" {
		t.Kept++
	} else {
		t.Discards[trial.Discarded]++
	}
}
