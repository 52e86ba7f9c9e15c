package training

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/training/pairs"
)

type dataFile struct {
	Use, Name, Digest string
	// Count is of pairs, or of files of code.
	Count int
}

// maxValid is the most pairs that are held out.
const maxValid = 2000

// dataset holds the pairs for each use.
type dataset struct {
	train, extra, valid    []pairs.Pair
	restores, breaks, held []pairs.Pair
	// made are the bugs of corpora, which teach both the fixer and the breaker.
	made   []pairs.Pair
	pieces [][]lex.Token
	files  []dataFile
}

// validation yields the samples that judge the model.
func (c dataset) validation() iter.Seq[sample] {
	held := changesOf(c.held)
	return concat(fixes(abstract.Fix, changesOf(c.valid)), fixes(abstract.Restore, held), breaks(held))
}

func readDataset(o *Options) (c dataset, err error) {
	corpora, files := lists.Partition(o.Pairs, corpus.IsIn)
	for _, use := range []struct {
		name  string
		paths []string
		pairs *[]pairs.Pair
	}{
		{"training", files, &c.train}, {"made bugs", corpora, &c.made}, {"extra", o.Extra, &c.extra}, {"validation", o.Valid, &c.valid},
		{"loop, fixer", o.Restores, &c.restores}, {"loop, breaker", o.Breaks, &c.breaks}, {"loop, validation", o.Held, &c.held},
	} {
		for _, path := range use.paths {
			all, err := readPairs(path)
			if err != nil {
				return c, err
			}
			digest := sha256.New()
			_ = json.NewEncoder(digest).Encode(all) // Neither side can fail.
			*use.pairs = append(*use.pairs, all...)
			c.files = append(c.files, dataFile{use.name, filepath.Base(path), fmt.Sprintf("%.8x", digest.Sum(nil)), len(all)})
		}
	}
	for _, path := range o.Code {
		pieces, about, err := readCode(path)
		if err != nil {
			return c, err
		}
		c.pieces, c.files = append(c.pieces, pieces...), append(c.files, about)
	}
	if len(c.valid) == 0 {
		var held []pairs.Pair
		c.valid, c.train = holdOut(c.train, o.Seed)
		held, c.made = holdOut(c.made, o.Seed)
		c.held = append(c.held, held...)
	}
	return c, nil
}

func holdOut(all []pairs.Pair, seed uint64) (held, rest []pairs.Pair) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	n := min(max(len(all)/20, 1), maxValid, len(all))
	return all[:n], all[n:]
}

// checked is the number of validation samples that both PyTorch and ONNX Runtime score.
const checked = 32

// prepare writes the recipe and the validation batches, and returns the feed and the validation samples.
func prepare(o *Options, c dataset, work string) (*feed, []sample, error) {
	made := changesOf(c.made)
	changes, restores := withoutSweeps(changesOf(c.train)), append(changesOf(c.restores), made...)
	v, err := vocabulary(o, slices.Concat(changes, restores))
	if err != nil {
		return nil, nil, err
	}
	f := &feed{vocabulary: v, code: code{changes, c.pieces}, habits: habitsOf(changes, v), noise: o.Noise, epochs: o.Epochs, seed: o.Seed, team: Torchrun()}
	f.real.samples = expressible(v, fixes(abstract.Fix, changes), fixes(abstract.Restore, restores), breaks(changesOf(c.breaks)), breaks(made))
	f.extra.samples = expressible(v, fixes(abstract.FixUnseen, changes), fixes(abstract.Fix, changesOf(c.extra)),
		derived(changes, rand.New(rand.NewPCG(o.Seed, 1))))
	valid := expressible(v, c.validation())
	if len(f.real.samples) == 0 || len(valid) == 0 {
		return nil, nil, fmt.Errorf("%d pairs are usable for training and %d for validation, and each needs one: a pair's two sides must "+
			"have at most %d tokens, and differ by at most %d steps that add only names found nearby; mine more pairs",
			len(f.real.samples), len(valid), abstract.MaxSpan, abstract.MaxSteps)
	}
	if err := pin(o, c, work); err != nil {
		return nil, nil, err
	}
	if start, _ := o.start(); start != nil { // vocabulary has read it.
		err = start.Write(filepath.Join(work, "start"))
	}
	return f, valid, errors.Join(err, writeJSON(filepath.Join(work, "recipe.json"), newRecipe(Sizes[o.Size], v, o.Seed)),
		writeBatches(filepath.Join(work, "valid.batches"), v, valid))
}

// pin refuses to resume a run that had other data or settings.
func pin(o *Options, c dataset, work string) error {
	key, path := fmt.Sprint(abstract.Version, batchVersion, Sizes[o.Size], o.Seed, o.Noise, c.files, o.From), filepath.Join(work, "settings")
	if old, err := os.ReadFile(path); err == nil && string(old) != key {
		return fmt.Errorf("%s holds an unfinished run with other data or settings; repeat those to resume it, delete it, or choose another --out", work)
	}
	return renameio.WriteFile(path, []byte(key), 0o644)
}

// writeBatches keeps the order of the checked samples, as the first batch.
func writeBatches(path string, v *abstract.Vocabulary, samples []sample) error {
	records := inParallel(len(samples), func(i int) *record { return samples[i].record(v) })
	first := min(checked, len(records))
	batches := [][]byte{batch(records[:first])}
	for _, group := range grouped(records[first:], 128) {
		batches = append(batches, batch(group))
	}
	return renameio.WriteFile(path, bytes.Join(series(batches), nil), 0o644)
}

// vocabulary chooses the idioms, or takes those of the model to go on from.
func vocabulary(o *Options, changes []change) (*abstract.Vocabulary, error) {
	start, err := o.start()
	if size := Sizes[o.Size]; start == nil {
		return abstract.NewVocabulary(chooseIdioms(changes, size.Idioms), size.Context), err
	}
	return start.Vocabulary(), nil
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, append(data, '\n'), 0o644)
}
