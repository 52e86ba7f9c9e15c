package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func newRoot() *cobra.Command {
	root := &cobra.Command{Use: "repair"}
	root.AddCommand(commands()...)
	addHelp(root)
	return root
}

func TestExamplesParse(t *testing.T) {
	for _, g := range guides {
		for line := range strings.Lines(g.examples) {
			typed, _, _ := strings.Cut(line, " # ")
			typed, _, _ = strings.Cut(typed, " > ")
			c, args, err := newRoot().Find(strings.Fields(typed)[1:])
			if err == nil {
				err = c.ParseFlags(args)
			}
			if err == nil {
				err = c.ValidateArgs(c.Flags().Args())
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	var out strings.Builder
	root := newRoot()
	root.SetOut(&out)
	root.SetErr(&out)
	root.SetArgs([]string{cobra.ShellCompRequestCmd, "fix", "--formula", ""})
	if err := root.Execute(); err != nil || !strings.HasPrefix(out.String(), "ochiai\ndstar\n") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
