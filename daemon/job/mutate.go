package job

import (
	"context"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/breaker/mutants"
	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// mutantBatch is the most mutants in one compilation. Small batches keep all the workers busy to the end.
const mutantBatch = 200

// Mutate takes the request of a break job, and judges the project's mutants as far as the
// first test that fails. The report counts their verdicts. It also returns the files that were open to change.
func (e *Engine) Mutate(ctx context.Context, request protocol.Request) (report *protocol.Report, files []*project.Source, err error) {
	report, _, err = e.run(ctx, request, func(string) {}, func(j *job, ctx context.Context, dir string) error {
		g, err := j.openGreen(ctx, dir)
		if g == nil || err != nil {
			return err
		}
		for _, path := range slices.Sorted(maps.Keys(g.files)) {
			files = append(files, g.files[path])
		}
		changes := g.coveredMutants(files)
		if err := g.judgeMutants(ctx, changes); err != nil {
			return err
		}
		j.conclude(protocol.Generated, "The tests reach %s.", count(len(changes), "mutant"))
		return nil
	})
	return report, files, err
}

func (g *green) coveredMutants(files []*project.Source) (changes []*critics.Change) {
	for _, source := range files {
		for _, edit := range mutants.Of(source.File) {
			if len(g.covers.Between(source.Path, source.Root.Covering(edit.Start, edit.End).Line(), source.Line(edit.End)).Passing) > 0 {
				changes = append(changes, &critics.Change{Source: source, Edits: []java.Edit{edit}})
			}
		}
	}
	return changes
}

func (g *green) judgeMutants(ctx context.Context, changes []*critics.Change) error {
	g.sieve.FirstKill = true
	batches := make(chan []*critics.Change, len(changes))
	for batch := range slices.Chunk(changes, min(mutantBatch, len(changes)/len(g.stations)+1)) {
		batches <- batch
	}
	close(batches)
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for _, station := range g.stations {
		group.Go(func() error {
			for batch := range batches {
				outcomes, err := g.sieve.Judge(ctx, station, batch)
				if err != nil {
					return err
				}
				mu.Lock()
				for _, o := range outcomes {
					g.report.Stats.Candidates[o.Verdict]++
				}
				mu.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}
