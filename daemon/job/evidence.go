package job

import (
	"path"
	"strings"

	"github.com/repaird/repaird/daemon/search"
	"github.com/repaird/repaird/faultloc"
	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

const (
	// namesakeOdds favours a class whose name is in that of a failing test's class.
	namesakeOdds = 2
	// feedingOdds favours a method that a test calls for the values that it fails on.
	feedingOdds = 1.5
	// traceOdds is the weight of a stack trace against all of the spectra's.
	traceOdds = 0.5
	maxTraces = 20
)

// weighEvidence adds to the sites' weights what spectra cannot see.
func (set *siteSet) weighEvidence() {
	failing, feeding := set.failing[:min(len(set.failing), maxTraces)], map[string]bool{}
	for _, test := range failing {
		if file, line := set.job.failedAt(test); file != nil {
			for _, name := range faultloc.Feeding(file, line) {
				feeding[name] = true
			}
		}
	}
	for _, site := range set.sites {
		name := strings.TrimSuffix(path.Base(site.Source.Path), ".java")
		if class := set.job.baseline.Tests[site.Cover.Failing[0]].Class.Class; strings.Contains(class[strings.LastIndex(class, ".")+1:], name) {
			site.Suspect(site.Weight*(namesakeOdds-1), "a failing test is named after its class")
		}
		if name := site.Node.Member().Child("name"); name != nil && feeding[name.Text()] {
			site.Suspect(site.Weight*(feedingOdds-1), "its method feeds the line at which a test fails")
		}
	}
	total := search.Total(set.sites)
	for _, test := range failing {
		if test.Failure != nil {
			set.weighTrace(test.Failure.Frames, total*traceOdds/float64(len(failing)))
		}
	}
	weighChanges(set.sites, set.changes)
}

// weighTrace gives the innermost frame of the project's own code half the
// weight, the next a quarter, and so on. A frame's line gets half of that, and its member the rest.
func (set *siteSet) weighTrace(frames []protocol.Frame, weight float64) {
	for _, frame := range frames {
		file := "/" + strings.ReplaceAll(classfile.Outermost(frame.Class), ".", "/") + ".java"
		inFile := lists.Where(set.sites, func(s *search.Site) bool { return strings.HasSuffix(s.Source.Abs, file) })
		if len(inFile) == 0 || frame.Line < 1 || frame.Line > inFile[0].Source.Lines() {
			continue
		}
		weight /= 2
		anchors := inFile[0].Source.AnchorsOn(frame.Line)
		for _, node := range anchors {
			share(lists.Where(inFile, func(s *search.Site) bool { return s.Node == node }), weight/2/float64(len(anchors)), "in the stack trace")
			share(lists.Where(inFile, func(s *search.Site) bool { return s.Node.Member() == node.Member() }), weight/2/float64(len(anchors)), "in a method of the stack trace")
		}
	}
}

func share(sites []*search.Site, weight float64, reason string) {
	for _, site := range sites {
		site.Suspect(weight/float64(len(sites)), reason)
	}
}
