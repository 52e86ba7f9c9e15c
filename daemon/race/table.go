package race

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// Table writes a report for people.
func Table(report *protocol.RaceReport) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Race\trepaird "+protocol.Version+"\tMedian\tPeer\tMedian\trepaird is")
	var notes []string
	for _, r := range report.Rows {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s %s\t%s\t%s\n", r.Race, r.Ours.Name, figure(r.Ours, r.Unit), r.Peer.Name, r.Peer.Version, figure(r.Peer, r.Unit), ratio(r.SpeedUp))
		for _, note := range []string{bugNote(r.Bug), entrantNote(r.Ours), entrantNote(r.Peer)} {
			if line := r.Race + ": " + note + "\n"; note != "" && !slices.Contains(notes, line) {
				notes = append(notes, line)
			}
		}
	}
	_ = table.Flush() // A Builder takes everything.
	m := report.Machine
	fmt.Fprintf(&text, "\n%s\nModule %s, seed %d, %s, %s.\n%s, %s, %.0f GiB, %s, JDK %s.\n", strings.Join(notes, ""),
		report.Module, report.Seed, plain.Count(report.Workers, "worker"), plain.Count(report.Repeats, "repeat"),
		cmp.Or(m.CPU, "Unknown processor"), plain.Count(m.Cores, "core"), float64(m.Memory)/(1<<30), m.Platform, m.JDK)
	return plain.Text(text.String())
}

func figure(e protocol.Entrant, unit string) string {
	switch {
	case e.Problem != "":
		return "none"
	case unit == protocol.Seconds:
		return fmt.Sprintf("%.2f s", e.Median)
	}
	return fmt.Sprintf("%.2f a second", e.Median)
}

func ratio(speedUp float64) string {
	switch {
	case speedUp == 0:
		return "-"
	case speedUp < 1:
		return fmt.Sprintf("%.2fx slower", 1/speedUp)
	}
	return fmt.Sprintf("%.2fx faster", speedUp)
}

func bugNote(bug *protocol.RaceBug) string {
	if bug == nil {
		return ""
	}
	note := fmt.Sprintf("the bug is at %s:%d", bug.File, bug.Line)
	if bug.PassedOver > 0 {
		note += ", after " + plain.Count(bug.PassedOver, "bug") + " that fix did not repair"
	}
	return note
}

// entrantNote says what work the first lap did, and how far the laps lie apart.
func entrantNote(e protocol.Entrant) string {
	if e.Problem != "" {
		return e.Name + ": " + strings.ReplaceAll(e.Problem, "\n", "\n    ")
	}
	var times []string
	for _, lap := range e.Laps {
		times = append(times, fmt.Sprintf("%.2f", lap.Seconds))
	}
	return strings.TrimSuffix(e.Name+": "+strings.Join(times, ", ")+" s; "+e.Laps[0].Detail, "; ")
}
