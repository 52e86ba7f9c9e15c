package job

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/fixer/chat"
	"github.com/repaird/repaird/fixer/guest"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

// withholdKey keeps the chat fixer's key from tests, builds and plugins, whether that fixer runs or not.
func (j *job) withholdKey() {
	j.guests.env = j.request.Env
	j.request.Env = chat.WithoutKey(j.request.Env)
}

func (j *job) secrets() secrets.Scrubber { return suite.Secrets(j.project, j.guests.env) }

func (j *job) startChat(ctx context.Context, _ string) (*kit.Client, error) {
	endpoint, err := chat.Resolve(j.settings.Text("chat-url"), j.guests.env)
	if err != nil {
		return nil, err
	}
	endpoint.Model, endpoint.Timeout = j.settings.Text("chat-model"), j.settings.Duration("chat-timeout")
	client, err := chat.Start(ctx, endpoint, j.request.Env, j.engine.Log)
	if err == nil {
		j.guests.running[""] = client
	}
	return client, err
}

func (j *job) adviser(f *guest.Fixer) *guest.Adviser {
	return &guest.Adviser{
		Fixer: f, Turns: j.settings.Number("chat-turns"), Test: j.failingTest,
		Say: func(line string) { j.say("%s", line) },
		Spent: func(usage protocol.Usage) {
			j.mu.Lock()
			defer j.mu.Unlock()
			if j.report.Stats.Usage == nil {
				j.report.Stats.Usage = map[string]protocol.Usage{}
			}
			j.report.Stats.Usage[f.Name()] = usage
		},
	}
}

// maxFrames is how much of a stack trace an adviser is shown.
const maxFrames = 5

func (j *job) failingTest(index int) kit.Test {
	test := j.baseline.Tests[index]
	described := kit.Test{Name: test.Name, Failure: test.Failure.String()}
	if f := test.Failure; f != nil {
		described.Failure = strings.TrimSuffix(f.Type+": "+strings.TrimSpace(f.Message), ": ")
		shown := 0
		for _, frame := range f.Frames {
			if shown < maxFrames && !libraryClass.MatchString(frame.Class) {
				described.Failure, shown = described.Failure+fmt.Sprintf("\n\tat %s, line %d", frame.Class, frame.Line), shown+1
			}
		}
	}
	if file, line := j.failedAt(test); file != nil {
		start, end := file.LineSpan(line)
		described.Line, start = strings.TrimSpace(file.Text[start:end]), start+len(file.Indent(start))
		if member := file.Root.Covering(start, start+1).Member(); member != file.Root {
			described.Source = member.Neutral()
		}
	}
	return described
}

var libraryClass = regexp.MustCompile(`^(java|jdk|sun|junit|org\.(junit|testng|opentest4j)|io\.github\.repaird)\.`)
