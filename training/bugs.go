package training

import (
	"fmt"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/training/pairs"
)

// PairsOf returns a pair for each bug of one project, in the corpus's order.
func PairsOf(c *corpus.Corpus) ([]pairs.Pair, error) {
	all := make([]pairs.Pair, len(c.Bugs))
	return all, c.Texts(func(i int, broken, green string) {
		all[i] = pairs.Between(broken, green)
		all[i].ID, all[i].Family = c.Bugs[i].ID, c.Project.Name
	})
}

// readPairs takes a file of pairs, or a corpus of bugs.
func readPairs(path string) (all []pairs.Pair, err error) {
	if !corpus.IsIn(path) {
		return pairs.Read(path)
	}
	err = corpus.Each(path, func(c *corpus.Corpus) error {
		some, err := PairsOf(c)
		all = append(all, some...)
		return err
	})
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("the corpus %s has no bugs; name another", path)
	}
	return all, err
}
