package job

import (
	"context"
	"slices"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/chat"
	"github.com/repaird/repaird/fixer/history"
	"github.com/repaird/repaird/fixer/patterns"
)

// builtIn lists the fixers that run by default. open is called once
// for each search; what should stay warm between jobs belongs in
// the Engine. It returns nil for a fixer that the job must do without.
var builtIn = []struct {
	name string
	open func(context.Context, *siteSet) (fixer.Fixer, error)
}{
	{"patterns", func(context.Context, *siteSet) (fixer.Fixer, error) { return patterns.New(), nil }},
	{"neural", func(ctx context.Context, set *siteSet) (fixer.Fixer, error) { return openNeural(ctx, set.job) }},
	{history.Name, func(_ context.Context, set *siteSet) (fixer.Fixer, error) { return set.changes, nil }},
}

// OwnFixers returns the names that no plugin can have as a fixer.
func OwnFixers() []string {
	var names []string
	for _, f := range builtIn {
		names = append(names, f.name)
	}
	return append(names, chat.Name)
}

func (j *job) uses(fixer string) bool {
	chosen := j.settings.List("fixers")
	return len(chosen) == 0 || slices.Contains(chosen, fixer)
}

func (j *job) openFixers(ctx context.Context, set *siteSet) ([]fixer.Fixer, error) {
	var fixers []fixer.Fixer
	for _, f := range builtIn {
		if !j.uses(f.name) {
			continue
		}
		opened, err := f.open(ctx, set)
		if err != nil {
			return nil, err
		}
		if opened != nil {
			fixers = append(fixers, opened)
		}
	}
	return append(fixers, j.guests.fixers...), nil
}
