package campaign

import (
	"context"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/protocol"
)

// merge copies the parts that are next in the seed's order into the corpus, which can be read at any time.
func (m *member) merge(ctx context.Context) error {
	if m.tally == nil {
		if begun, err := m.get(ctx, corpus.ManifestFile); !begun || err != nil {
			return err
		}
		if err := m.enrol(ctx); err != nil {
			return err
		}
	}
	err := m.advance(ctx, m.tally)
	if m.Bugs, m.Discards = m.tally.Kept, m.tally.Discards; m.tally.Finished() {
		m.State, m.tally = protocol.ProjectFinished, nil
	}
	return err
}

func (m *member) enrol(ctx context.Context) error {
	manifest, err := corpus.ReadManifest(m.local)
	if err == nil {
		err = m.getAll(ctx, corpus.ProjectFile, corpus.TestsFile)
	}
	if err == nil {
		manifest.Count, manifest.Project.URL = m.order.Count, m.URL
		err = corpus.WriteManifest(m.local, manifest)
	}
	if err == nil {
		err = corpus.Enrol(m.run.corpus(), m.Name)
	}
	if err == nil {
		m.Commit, m.tally = manifest.Project.Commit, corpus.NewTally(manifest)
	}
	return err
}

// restore gives a new or emptied store what the corpus has, so that the workers go on from there, at the same commit.
func (m *member) restore(ctx context.Context) error {
	if m.tally == nil {
		return nil
	}
	if begun, err := m.stored(ctx, corpus.ManifestFile); begun || err != nil {
		return err
	}
	for part := range m.tally.Parts {
		if err := m.putPart(ctx, part); err != nil {
			return err
		}
	}
	return m.begin(ctx)
}
