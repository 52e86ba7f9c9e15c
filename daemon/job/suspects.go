package job

import (
	"cmp"
	"context"
	"slices"

	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// bareOdds marks down a line with no statement on it, such as that of an implicit constructor.
const bareOdds = 0.1

// localize finds the sites for all the failing tests, and reports the suspects.
func (j *job) localize(ctx context.Context) (*siteSet, error) {
	defer j.stage("locate")()
	set, err := j.sites(ctx, j.baseline.Failing())
	if err != nil {
		return nil, err
	}
	if set.reportSuspects(); j.engine.Located != nil {
		j.engine.Located(j.report.Suspects)
	}
	return set, nil
}

// rankSuspects is the rest of a locate job.
func (j *job) rankSuspects(ctx context.Context) error {
	set, err := j.localize(ctx)
	if err != nil {
		return err
	}
	j.conclude(protocol.Located, "The failing tests run %s that may be edited.", count(len(set.suspects), "line"))
	return j.checkUnchanged()
}

// reportSuspects ranks the lines by the weights of their sites, which a search may have added to.
func (set *siteSet) reportSuspects() {
	j, suspects, shown := set.job, []protocol.Suspect{}, map[*java.Node]bool{}
	for _, s := range set.suspects[:min(len(set.suspects), maxSuspects)] {
		suspect := protocol.Suspect{
			File: j.relative(set.paths[s.File]), Line: s.Number, Score: bareOdds * set.weight(s),
			Spectrum: s.Score, Failing: len(s.Failing), Passing: len(s.Passing),
		}
		for _, site := range set.onLine[s.Line] {
			if shown[site.Node] = true; site.Suspicion() > suspect.Score {
				suspect.Score, suspect.Reasons = site.Suspicion(), site.Reasons
			}
		}
		suspects = append(suspects, suspect)
	}
	for _, site := range set.sites {
		if !shown[site.Node] && site.Node.IsField() {
			suspects = append(suspects, constantSuspect(site))
		}
	}
	total := 0.0
	for _, s := range suspects {
		total += s.Score
	}
	for i := range suspects {
		suspects[i].Score /= total
	}
	slices.SortStableFunc(suspects, func(a, b protocol.Suspect) int { return cmp.Compare(b.Score, a.Score) })
	j.report.Suspects = suspects[:min(len(suspects), maxSuspects)]
}

func constantSuspect(site *search.Site) protocol.Suspect {
	return protocol.Suspect{
		File: site.Source.Path, Line: site.Node.Line(), Score: site.Suspicion(), Failing: len(site.Cover.Failing), Passing: len(site.Cover.Passing),
		Reasons: append([]string{"a constant that a suspect uses"}, site.Reasons...),
	}
}

// weight is what the spectra alone give a line.
func (set *siteSet) weight(s faultloc.Suspect) float64 {
	weight := set.job.formula().Weight(s.Score)
	if len(s.Failing) < len(set.failing) {
		return weight * partialOdds
	}
	return weight
}
