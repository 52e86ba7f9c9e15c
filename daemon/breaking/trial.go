package breaking

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/repaird/repaird/breaker"
	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/sieve"
	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/protocol"
)

func (r *Run) try(ctx context.Context, station *suite.Station, proposals []breaker.Proposal) ([]protocol.Trial, error) {
	changes := make([]*critics.Change, len(proposals))
	for i, p := range proposals {
		changes[i] = &critics.Change{Source: r.Sources[p.File.Path], Edits: p.Edits, Imports: p.Imports}
	}
	outcomes, err := r.Sieve.Judge(ctx, station, changes)
	if err != nil {
		return nil, err
	}
	trials := make([]protocol.Trial, len(proposals))
	for i, p := range proposals {
		trials[i] = protocol.Trial{
			ID: idOf(changes[i]), Discarded: discardOf(outcomes[i].Verdict), Breaker: p.Breaker, Rule: p.Rule,
			File: p.File.Path, Line: p.File.Line(p.Edits[0].Start),
		}
		if trials[i].Discarded == "" || trials[i].Discarded == protocol.Survived {
			err = cmp.Or(err, describe(&trials[i], changes[i], outcomes[i]))
		}
	}
	return trials, err
}

func discardOf(verdict protocol.Verdict) protocol.Discard {
	switch verdict {
	case protocol.BreaksOthers:
		return ""
	case protocol.Passes:
		return protocol.Survived
	}
	return protocol.Discard(verdict)
}

func idOf(change *critics.Change) string {
	start, end := change.Span()
	member := change.Source.Root.Covering(start, end).Member()
	text := java.ApplyWithin(change.Source.Text, min(start, member.Start), max(end, member.End), change.Edits)
	sum := sha256.Sum256(fmt.Appendln(nil, change.Source.Path, member.Start, lex.Texts(lex.Scan(text))))
	return fmt.Sprintf("%x", sum[:6])
}

func describe(trial *protocol.Trial, change *critics.Change, outcome sieve.Outcome) error {
	source, edits := change.Source, change.AllEdits()
	green, broken := []byte(source.Text), []byte(java.Apply(source.Text, edits))
	var errs [2]error
	trial.Patch, errs[0] = patch.Diff(source.Path, green, broken)
	trial.Fix, errs[1] = patch.Diff(source.Path, broken, green)
	trial.Splice, trial.FailingTests = corpus.SpliceOf(source.Raw, source.Patched(edits)), []protocol.FailingTest{}
	if string(source.Raw) != source.Text || string(source.Patched(edits)) != string(broken) {
		trial.Encoding = source.Set.Encoding
	}
	for _, f := range outcome.Failures {
		trial.FailingTests = append(trial.FailingTests, protocol.FailingTest{Name: f.Name, Failure: f.Failure.String()})
	}
	return cmp.Or(errs[:]...)
}
