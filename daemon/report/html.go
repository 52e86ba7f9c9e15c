package report

import (
	"bytes"
	"embed"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

//go:embed page
var pageFiles embed.FS

// Limits of a page, which keep it quick to open. report.json has everything.
const (
	pageVerdicts, pageSurvivors, pageTests, pageSuspects = 10000, 500, 200, 10
	// pageMessage is in bytes, as is pageDetail, which is for each of thousands of verdicts.
	pageMessage, pageDetail = 8000, 2000
	pageDiffLines           = 400
)

// pages have no script and fetch nothing, which their Content-Security-Policy enforces.
var pages = sync.OnceValues(func() (*template.Template, error) {
	style, err := pageFiles.ReadFile("page/style.css")
	if err != nil {
		return nil, err
	}
	return template.New("").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) },
		"name":    func(text string) string { return plain.Clip(plain.Line(text), maxLine) },
		"text":    func(text string) string { return plain.Clip(plain.Text(text), pageMessage) },
		"detail":  func(text string) string { return plain.Clip(plain.Text(text), pageDetail) },
		"add":     func(a, b int) int { return a + b },
		"version": func() string { return protocol.Version },
		"caution": func() string { return caution },
		"route":   func(r protocol.Route) string { return routes[r] },
		"count":   plain.Count, "evidence": evidence, "concerns": concerns, "doubts": doubts, "usage": Usage, "origin": origin, "place": place, "reason": reason,
		"because": because, "meaning": meaning, "seconds": seconds, "join": strings.Join,
	}).ParseFS(pageFiles, "page/*.html")
})

func render(name string, data any) ([]byte, error) {
	templates, err := pages()
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	err = templates.ExecuteTemplate(&b, name, data)
	return b.Bytes(), err
}

// some is the start of a list, and how many items are left out.
type some[T any] struct {
	Shown []T
	More  int
}

func upTo[T any](n int, list []T) some[T] { return some[T]{first(n, list), max(0, len(list)-n)} }

type jobPage struct {
	*Result
	Headline              string
	Tests                 some[protocol.FailingTest]
	Ranking               []rankedSuspect
	Listings              []listing
	Groups                []verdictGroup
	Survivors             some[protocol.Edit]
	Counts, Discards      []bar
	WallTime, WorkersTime []bar
}

// rankedSuspect has no Anchor if its line is not on the page.
type rankedSuspect struct {
	protocol.Suspect
	Anchor string
}

type verdictGroup struct {
	some[protocol.PatchVerdict]
	Verdict protocol.Verdict
	Size    int
}

// Diff is for the templates.
func (p *jobPage) Diff(diff string) some[row] { return upTo(pageDiffLines, p.diffRows(diff)) }

// HTML is one file that needs no other.
func (r *Result) HTML() ([]byte, error) {
	p := &jobPage{
		Result: r, Headline: headline(r.Report), Tests: upTo(pageTests, r.FailingTests),
		Listings: r.listings(), Groups: groups(r.Verdicts), Counts: verdictBars(r.Stats.Candidates),
	}
	if len(r.Verdicts) > 0 {
		p.Counts = verdictBars(tally(r.Verdicts))
	}
	if r.Corpus != nil {
		p.Survivors, p.Discards = upTo(pageSurvivors, r.Corpus.Survivors), countBars(r.Corpus.Discards)
	}
	for rank, s := range first(pageSuspects, r.Suspects) {
		p.Ranking = append(p.Ranking, rankedSuspect{Suspect: s})
		if slices.ContainsFunc(p.Listings, func(l listing) bool { return l.File == s.File }) {
			p.Ranking[rank].Anchor = anchor(rank)
		}
	}
	p.WallTime, p.WorkersTime = timeBars(r.Stats.Seconds)
	return render("job.html", p)
}

// groups shares out the page's room, so that a large group does not crowd out those after it.
func groups(verdicts []protocol.PatchVerdict) (all []verdictGroup) {
	runs := slices.Collect(lists.Runs(byInterest(verdicts), func(v protocol.PatchVerdict) protocol.Verdict { return v.Verdict }))
	for _, run := range runs {
		room := len(run)
		if len(verdicts) > pageVerdicts {
			room = pageVerdicts / len(runs)
		}
		all = append(all, verdictGroup{upTo(room, run), run[0].Verdict, len(run)})
	}
	return all
}
