// Command fit learns the ranking's weights from the results of "repair bench --exhaustive":
//
//	go run ./fixer/ranking/fit OUT > weights.json
//
// It prints on standard error how well they do on bugs that they were not fitted to.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/repaird/repaird/fixer/ranking"
	"github.com/repaird/repaird/protocol"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: fit OUT")
	}
	bugs, err := read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	} else if len(bugs) < folds {
		log.Fatalf("%s has %d results with contenders, which is too few; run repair bench with --exhaustive", os.Args[1], len(bugs))
	}
	log.SetFlags(0)
	log.Println("Merit alone:", crossValidate(bugs, ranking.Merit+1))
	log.Println("All features:", crossValidate(bugs, len(ranking.Vector{})))
	w := fit(bugs, len(ranking.Vector{}))
	fmt.Printf("[%.3f", w[0])
	for _, weight := range w[1:] {
		fmt.Printf(", %.3f", weight)
	}
	fmt.Println("]")
}

func read(out string) (bugs []bug, err error) {
	paths, err := filepath.Glob(filepath.Join(out, "*", "result.json"))
	for _, path := range paths {
		var result protocol.BenchResult
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &result)
		}
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", path, err)
		}
		if len(result.Contenders) > 0 {
			bugs = append(bugs, newBug(result.Contenders))
		}
	}
	return bugs, err
}
