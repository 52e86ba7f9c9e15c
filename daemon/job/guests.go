package job

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repaird/repaird/critics/opinion"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/chat"
	"github.com/repaird/repaird/fixer/guest"
	"github.com/repaird/repaird/internal/plugins"
	"github.com/repaird/repaird/protocol/kit"
)

// guests are the fixers and critics that the user has added to a job. Each has a process for as long as the job runs.
type guests struct {
	fixers  []fixer.Fixer
	critics opinion.Panel
	// running has the user's plugins by name, and the chat fixer under "".
	running map[string]*kit.Client
	// env is the request's with the chat fixer's key, which is for no other process.
	env []string
}

// CheckGuests says what is wrong with the options for fixers and critics, given the user's environment.
func CheckGuests(s Settings, env []string) error {
	folder := plugins.Of(env)
	for _, option := range []string{"fixers", "critics"} {
		names := folder.Names()
		if option == "fixers" {
			names = append(OwnFixers(), names...)
		}
		if s.Text(option) == "" {
			continue
		} else if len(names) == 0 {
			return fmt.Errorf("the option %s is %q, but there is no plugin in %s", option, s.Text(option), folder)
		} else if want := s.unlessAmong(option, names); want != "" {
			return fmt.Errorf("the option %s is %q, but must be %s; plugins are installed in %s", option, s.Text(option), want, folder)
		}
	}
	switch named, given := slices.Contains(s.List("fixers"), chat.Name), s.Text("chat-url") != ""; {
	case named && given:
		_, err := chat.Resolve(s.Text("chat-url"), env)
		return err
	case named:
		return errors.New("the chat fixer needs the option chat-url, such as http://localhost:8080/v1")
	case given:
		return fmt.Errorf("the option chat-url is given, but fixers does not name chat; set fixers to %s, or leave chat-url out", strings.Join(OwnFixers(), ","))
	}
	return nil
}

// openGuests comes before any test runs, so that a plugin that cannot start costs no wait.
func (j *job) openGuests(ctx context.Context) error {
	if err := CheckGuests(j.settings, j.guests.env); err != nil {
		return err
	}
	j.guests.running = map[string]*kit.Client{}
	for _, name := range distinct(j.settings.List("fixers")) {
		if err := j.addFixer(ctx, name); err != nil {
			return fmt.Errorf("open the %s fixer: %w", name, err)
		}
	}
	for _, name := range distinct(j.settings.List("critics")) {
		client, err := j.startPlugin(ctx, name)
		if err == nil && !client.Critic {
			err = errors.New("that plugin is no critic; name it in fixers")
		}
		if err != nil {
			return fmt.Errorf("open the %s critic: %w", name, err)
		}
		j.guests.critics = append(j.guests.critics, opinion.Critic{Critic: client, Name: name, Secrets: j.secrets()})
	}
	return nil
}

func distinct(names []string) (once []string) {
	for _, name := range names {
		if !slices.Contains(once, name) {
			once = append(once, name)
		}
	}
	return once
}

func (j *job) addFixer(ctx context.Context, name string) error {
	start := j.startPlugin
	if name == chat.Name {
		start = j.startChat
	} else if slices.Contains(OwnFixers(), name) {
		return nil
	}
	client, err := start(ctx, name)
	if err != nil {
		return err
	}
	f := guest.New(name, client, guest.Host{Secrets: j.secrets(), Warn: j.warn})
	switch {
	case client.Adviser:
		j.guests.fixers = append(j.guests.fixers, j.adviser(f))
	case client.Fixer:
		j.guests.fixers = append(j.guests.fixers, f)
	default:
		return errors.New("that plugin is no fixer; name it in critics")
	}
	if client.Status != "" {
		j.say("The %s fixer %s", name, j.secrets().Scrub(client.Status))
	}
	return nil
}

// startPlugin starts one process for a plugin that is both a fixer and a critic.
func (j *job) startPlugin(ctx context.Context, name string) (*kit.Client, error) {
	if client := j.guests.running[name]; client != nil {
		return client, nil
	}
	client, err := plugins.Of(j.request.Env).Start(ctx, name, j.project.Root, j.request.Env, j.settings.Duration("plugin-timeout"), j.engine.Log)
	if err != nil {
		return nil, errors.New(j.secrets().Scrub(err.Error()))
	}
	j.guests.running[name] = client
	return client, nil
}

func (g *guests) close() {
	for _, client := range g.running {
		client.Close()
	}
}

// explainFailures is for a search that has found no patch. If guests were its only fixers, and all failed
// before there was anything to report, that is the job's error. Otherwise the report's message names them.
func (j *job) explainFailures(fixers []fixer.Fixer) error {
	var failures []error
	spent := total(j.report.Stats.Candidates)
	for _, f := range fixers {
		if g, ok := f.(interface{ Err() error }); ok && g.Err() != nil {
			failures = append(failures, fmt.Errorf("the %s fixer failed: %w", f.Name(), g.Err()))
			j.report.Message += " The " + f.Name() + " fixer failed, as a warning says."
		}
		spent += j.report.Stats.Usage[f.Name()].InputTokens
	}
	if len(failures) < len(fixers) || spent > 0 {
		return nil
	}
	return errors.Join(failures...)
}
