// Package chat is the fixer that asks a language model behind an OpenAI-compatible endpoint. It is a kit.Adviser.
package chat

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol/kit"
)

// Name is the fixer's name in options and reports.
const Name = "chat"

// maxMember is in bytes. A model has to write all of the member again.
const maxMember = 24 << 10

type adviser struct{ *client }

// Open is this fixer's argument to kit.Serve.
func Open(settings kit.Settings) (any, error) {
	e, err := endpointOf(settings)
	if err != nil {
		return nil, err
	}
	c, err := newClient(e)
	return adviser{c}, err
}

// Status tells the user where their code goes.
func (a adviser) Status() string { return "sends suspect code to " + a.where }

// Advise implements kit.Adviser.
func (a adviser) Advise(ctx context.Context, q kit.Question) (answer kit.Answer, err error) {
	member := java.Parse(q.File.Path, q.File.Text).Root.Covering(q.Member.Start, q.Member.End).Member()
	switch {
	case member.Parent == nil || member.Is("enum_constant"):
		return kit.Answer{Problem: "not asked, since that is no method, initializer or field"}, nil
	case member.End-member.Start > maxMember:
		return kit.Answer{Problem: fmt.Sprintf("not asked, since it is longer than %d KiB", maxMember>>10)}, nil
	}
	answer.Usage.Requests++
	reply, err := a.complete(ctx, conversation(q, member, false))
	if errors.Is(err, errTooLong) {
		answer.Usage.Requests++
		reply, err = a.complete(ctx, conversation(q, member, true))
	}
	if errors.Is(err, errTooLong) {
		answer.Problem = err.Error() + ", even without the method's surroundings"
		return answer, nil
	} else if err != nil {
		return answer, err
	}
	answer.Usage.InputTokens, answer.Usage.OutputTokens = reply.usage.InputTokens, reply.usage.OutputTokens
	text := withoutThoughts(reply.text)
	answer.Edits, answer.Imports, answer.Problem = read(text, member)
	if answer.Problem != "" && reply.cut {
		answer.Problem = "the reply was cut off at the limit of tokens"
	}
	// Some endpoints refuse a turn that is empty.
	if answer.Text = strings.TrimSpace(text); answer.Text == "" {
		answer.Text = "(no reply)"
	}
	return answer, nil
}
