package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/daemon/bench"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

func benchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bench DIR",
		Short: "Score fix on a folder of prepared bugs",
		Long: "Score fix on a folder of prepared bugs. Each is a folder with a Maven or Gradle project, or a project.json,\n" +
			"and the developer's fix as reference.patch. Results go to DIR/.repair, and a run goes on where the last one stopped.",
		Args: cobra.ExactArgs(1),
	}
	given := addOptions(command)
	command.RunE = func(c *cobra.Command, args []string) error {
		request, settings, err := newRequest("bench", given())
		if err != nil {
			return err
		}
		b := &bench.Bench{
			Request: request, Settings: settings, Out: settings.Abs(cmp.Or(settings.Text("out"), filepath.Join(args[0], ".repair"))),
			Done: func(r protocol.BenchResult) { fmt.Fprintln(os.Stderr, plain.Text(describeBug(r))) },
		}
		results, err := b.Run(c.Context(), args[0])
		if err != nil {
			return err
		}
		summary := bench.Summarize(results)
		if settings.Flag("json") {
			return printJSON(summary)
		}
		printSummary(summary, settings.Flag("verify"))
		return nil
	}
	return command
}

func describeBug(r protocol.BenchResult) string {
	if r.Error != "" {
		return fmt.Sprintf("%-28s error: %s", r.Bug, r.Error)
	}
	line := fmt.Sprintf("%-28s %-14s %6.1f s  fault rank %g", r.Bug, r.Outcome, r.Stats.Seconds["total"], r.FaultRank)
	if r.Exact {
		line += ", the developer's fix"
	} else if r.Lost != "" {
		line += ", the developer's fix " + string(r.Lost)
	}
	if slices.Contains(r.PassesBuild, false) {
		line += ", FAILS THE BUILD"
	}
	if s := r.Speed; s != nil {
		line += fmt.Sprintf(", %.0f candidates a second against Maven's %.2f s each, %d of %d wrongly rejected", s.PerSecond, s.MavenSeconds, s.WronglyRejected, s.Sampled)
	}
	for _, c := range r.Comparisons {
		if c.Differs {
			line += fmt.Sprintf("\n  sample/%s DIFFERS: %s in the search, %s fast, %s fresh", c.Patch, cmp.Or(c.Search, "none"), c.Fast, c.Fresh)
		}
	}
	return line
}

func printSummary(s protocol.BenchSummary, verified bool) {
	fmt.Printf("Bugs: %d\nWith a patch that passes the tests: %d\nFirst patch is the developer's, token for token: %d\n", s.Bugs, s.Fixed, s.Exact)
	if verified {
		fmt.Printf("With a patch that fails the real build: %d\n", s.FailTheBuild)
	}
	fmt.Printf("Faulty line in the top 1 / 5 / 10: %d / %d / %d\n", s.FaultInTop[1], s.FaultInTop[5], s.FaultInTop[10])
	fmt.Printf("  Before any verdict: %d / %d / %d\n", s.LocateInTop[1], s.LocateInTop[5], s.LocateInTop[10])
	fmt.Printf("  By the formula alone: %d / %d / %d\n", s.SpectrumInTop[1], s.SpectrumInTop[5], s.SpectrumInTop[10])
	fmt.Printf("First patches by fixer: %s\n  The developer's among them: %s\nWhere the developer's fix was lost: %s\n", tally(s.FixedBy), tally(s.ExactBy), tally(s.Lost))
	fmt.Printf("Median time to the patch: %.1f s\n", s.MedianSecondsToPatch)
	if t := s.Trust; t != nil {
		fmt.Printf("Compared with a fresh JVM: %d candidates and %d references\n", t.Candidates, t.References)
		fmt.Printf("  Fast verdicts: %s\n  Judged by: %s\n", tally(t.Fast), tally(t.JudgedBy))
		fmt.Printf("  Differ: %d\n  Not judged: %d\n  A timeout on one path, a failure on the other: %d\n", t.Differ, t.NotJudged, t.TimeoutOrFailure)
	}
	if s.MedianSpeedUp > 0 {
		fmt.Printf("Median speed against Maven: %.0fx\n", s.MedianSpeedUp)
	}
}

func tally[K ~string](counts map[K]int) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[key], " ", cmp.Or(key, "none")))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}
