package bench

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repaird/repaird/protocol"
)

// Summarize adds the results up.
func Summarize(results []protocol.BenchResult) protocol.BenchSummary {
	s := protocol.BenchSummary{SchemaVersion: protocol.BenchVersion, Bugs: len(results), FaultInTop: map[int]int{1: 0, 5: 0, 10: 0}, Results: results}
	s.SpectrumInTop, s.Lost, s.FixedBy, s.ExactBy = maps.Clone(s.FaultInTop), map[protocol.Loss]int{}, map[string]int{}, map[string]int{}
	s.LocateInTop = maps.Clone(s.FaultInTop)
	var times, ratios []float64
	for _, r := range results {
		if r.Outcome == protocol.Fixed {
			s.Fixed++
			s.FixedBy[r.Fixer]++
			times = append(times, r.Stats.Seconds["total"])
		}
		if r.Exact {
			s.Exact++
			s.ExactBy[r.Fixer]++
		} else if r.Lost != "" {
			s.Lost[r.Lost]++
		}
		if slices.Contains(r.PassesBuild, false) {
			s.FailTheBuild++
		}
		countRank(s.FaultInTop, r.FaultRank)
		countRank(s.LocateInTop, r.LocateRank)
		countRank(s.SpectrumInTop, r.SpectrumRank)
		if r.Options["against-fresh"] != "" {
			s.Trust = cmp.Or(s.Trust, &protocol.Trust{Fast: map[protocol.Verdict]int{}, JudgedBy: map[protocol.Route]int{}})
			if addUp(s.Trust, r.Comparisons); len(r.Comparisons) == 0 {
				s.Trust.References++
				s.Trust.NotJudged++
			}
		}
		if r.Speed != nil {
			ratios = append(ratios, r.Speed.PerSecond*r.Speed.MavenSeconds)
		}
	}
	s.MedianSecondsToPatch, s.MedianSpeedUp = Median(times), Median(ratios)
	return s
}

func countRank(inTop map[int]int, rank float64) {
	for top := range inTop {
		if rank > 0 && rank <= float64(top) {
			inTop[top]++
		}
	}
}

// Median sorts the values, and is 0 for none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
