package guest

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/plugin"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

// maxConsultations bounds what a job can cost, however often it searches.
const maxConsultations = 8

// Adviser is a fixer.Adviser. One goroutine consults it at a time.
type Adviser struct {
	*Fixer
	// Turns is how many answers it may give for a member.
	Turns int
	// Test describes a failing test of the baseline.
	Test func(index int) kit.Test
	Say  func(line string)
	// Spent hears the total so far.
	Spent func(protocol.Usage)

	consultations int
	usage         protocol.Usage
}

// Propose implements fixer.Fixer.
func (*Adviser) Propose(_ context.Context, sites []fixer.Site) ([][]fixer.Candidate, error) {
	return make([][]fixer.Candidate, len(sites)), nil
}

// Consult implements fixer.Adviser.
func (a *Adviser) Consult(ctx context.Context, c fixer.Case, try func(fixer.Candidate) (critics.Judgement, error)) error {
	member := c.Sites[0].Member()
	if a.consultations++; a.consultations > maxConsultations || member.Parent == nil {
		return nil
	}
	q, reveal := a.question(c)
	for n := 1; n <= a.Turns; n++ {
		answer, err := a.ask(ctx, q)
		if err != nil {
			return err
		}
		turn, outcome := kit.Turn{Answer: answer}, cmp.Or(answer.Problem, "it changes no code")
		if candidate := rewrite(member.File, reveal(java.Apply(q.File.Text, plugin.Edits(answer.Edits))), answer.Imports); len(candidate.Edits) > 0 {
			judgement, err := try(candidate)
			if err != nil {
				return err
			}
			turn.Verdict, turn.Test, turn.Detail = judgement.Verdict, judgement.Test, a.Secrets.Scrub(judgement.Detail)
			detail, _, _ := strings.Cut(turn.Detail, "\n")
			outcome = strings.TrimSuffix(string(turn.Verdict)+": "+detail, ": ")
		}
		a.Say(fmt.Sprintf("The %s fixer's answer %d for %s:%d: %s", a.Name(), n, path.Base(member.File.Path), member.Line(),
			plain.Clip(plain.Line(a.Secrets.Scrub(outcome)), maxOutcome)))
		if turn.Verdict == protocol.Passes || turn.Verdict == protocol.NotJudged || answer.Edits == nil && answer.Text == "" {
			break
		}
		q.Turns = append(q.Turns, turn)
	}
	return nil
}

// ask counts a request that is cut short too, since an endpoint may charge for it.
func (a *Adviser) ask(ctx context.Context, q kit.Question) (answer kit.Answer, err error) {
	if err := cmp.Or(ctx.Err(), a.Err()); err != nil {
		return answer, err
	}
	err = a.call(ctx, func() error {
		if answer, err = a.client.Advise(ctx, q); err != nil {
			answer.Usage.Requests = max(answer.Usage.Requests, 1)
		}
		return err
	})
	a.usage.Requests += max(answer.Usage.Requests, 0)
	a.usage.InputTokens += max(answer.Usage.InputTokens, 0)
	a.usage.OutputTokens += max(answer.Usage.OutputTokens, 0)
	a.Spent(a.usage)
	return answer, err
}

// Limits of a question.
const maxSuspects, maxTests = 3, 3

// question returns the first one about a case, and what puts the secrets back into an answer.
func (a *Adviser) question(c fixer.Case) (q kit.Question, reveal func(string) string) {
	member := c.Sites[0].Member()
	file, scrub := member.File, a.Secrets.Scrub
	texts := []string{file.Text[:member.Start], member.Text(), file.Text[member.End:]}
	for _, site := range c.Sites[:min(len(c.Sites), maxSuspects)] {
		if _, end := file.LineSpan(site.Line()); site.Field != "body" {
			texts = append(texts, file.Text[site.Start:end])
		}
	}
	texts, reveal = a.Secrets.Hide(texts...)
	q.File = kit.File{Path: file.Path, Text: strings.Join(texts[:3], "")}
	q.Member = protocol.Span{Start: len(texts[0]), End: len(texts[0]) + len(texts[1])}
	for _, line := range texts[3:] {
		q.Suspects = append(q.Suspects, strings.TrimSpace(line))
	}
	for _, outline := range outlines(member, c.Facts) {
		q.Types = append(q.Types, scrub(outline))
	}
	for _, index := range c.Failing[:min(len(c.Failing), maxTests)] {
		t := a.Test(index)
		q.Tests = append(q.Tests, kit.Test{Name: scrub(t.Name), Failure: scrub(t.Failure), Source: scrub(t.Source), Line: scrub(t.Line)})
	}
	return q, reveal
}
