package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/daemon/server"
	"github.com/repaird/repaird/daemon/terminal"
	"github.com/repaird/repaird/protocol"
)

func jobCommand(name, short string) *cobra.Command {
	command := &cobra.Command{Use: name + " [DIR]", Short: short, Args: cobra.MaximumNArgs(1)}
	model := command.Flags().String("project", "", "Read the build's model from this JSON `file`, instead of asking Maven or Gradle")
	given := addOptions(command)
	command.RunE = func(c *cobra.Command, args []string) error {
		ctx := withParent(c.Context())
		request, settings, err := newRequest(name, given())
		if err != nil {
			return err
		}
		if len(args) > 0 && *model != "" {
			return errors.New("give either DIR or --project, not both")
		}
		progress := terminal.NewProgress(os.Stderr)
		defer progress.Close()
		if err := describe(ctx, &request, settings, append(args, ".")[0], *model, progress); err != nil {
			return err
		}
		request.Built = request.Built || os.Getenv(parentVariable) != ""
		last, err := server.Submit(ctx, request, progress.Say)
		if progress.Close(); err != nil {
			return err
		}
		if last.Report == nil {
			return errors.New(last.Error)
		}
		return ending{last, request, args, *model}.print(settings.Flag("json"))
	}
	return command
}

// addOptions gives a command the flags of its job, and returns a function that
// collects those that were given.
func addOptions(command *cobra.Command) func() map[string]string {
	return addOptionsOf(command, protocol.OptionsOf(command.Name()))
}

func addOptionsOf(command *cobra.Command, table []protocol.Option) func() map[string]string {
	options := pflag.NewFlagSet(command.Name(), pflag.ContinueOnError)
	for _, o := range table {
		doc := o.Doc
		if len(o.Choices) > 0 {
			doc += ": " + strings.Join(o.Choices, ", ")
		}
		if o.Unset != "" {
			doc += " (default: " + o.Unset + ")"
		}
		if o.Kind == protocol.Flag {
			options.Bool(o.Name, false, doc)
		} else {
			options.Var(&optionValue{kind: o.Kind, text: o.Default}, o.Name, doc)
		}
	}
	command.Flags().AddFlagSet(options)
	return func() map[string]string {
		given := map[string]string{}
		options.VisitAll(func(f *pflag.Flag) {
			if f.Changed {
				given[f.Name] = f.Value.String()
			}
		})
		return given
	}
}

// optionValue leaves checking to job.ParseSettings. A list's flag may be repeated.
type optionValue struct {
	kind protocol.OptionKind
	text string
	set  bool
}

func (v *optionValue) String() string { return v.text }
func (v *optionValue) Type() string   { return string(v.kind) }

func (v *optionValue) Set(text string) error {
	if v.kind == protocol.List && v.set {
		text = v.text + "," + text
	}
	v.text, v.set = text, true
	return nil
}

// newRequest checks the options at once, before a build has been waited for.
func newRequest(name string, options map[string]string) (protocol.Request, job.Settings, error) {
	dir, err := os.Getwd()
	if err != nil {
		return protocol.Request{}, job.Settings{}, err
	}
	settings, err := job.ParseSettings(name, options, dir)
	request := protocol.Request{Job: name, Options: options, Dir: dir, Env: userEnv()}
	return request, settings, cmp.Or(err, job.CheckGuests(settings, request.Env))
}

const parentVariable = protocol.ParentVariable

func withParent(ctx context.Context) context.Context {
	if os.Getenv(parentVariable) == "" {
		return ctx
	}
	return untilInputEnds(ctx)
}

func untilInputEnds(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel()
	}()
	return ctx
}
