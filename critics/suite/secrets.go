package suite

import (
	"slices"

	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
)

// Secrets finds the secrets among all that any of a project's tests are told.
func Secrets(p *protocol.Project, env []string) secrets.Scrubber {
	all := slices.Clone(env)
	for _, m := range p.Modules {
		for i := range m.Executions {
			flags, _ := project.JVMFlags(&m.Executions[i]) // With flags that cannot be read, no test runs.
			all = append(all, told(&m.Executions[i], flags)...)
		}
	}
	return secrets.New(all)
}

func secretsOf(e *Execution, env []string) secrets.Scrubber {
	return secrets.New(slices.Concat(env, told(e.Execution, e.flags)))
}

func told(e *protocol.Execution, flags []string) []string {
	return slices.Concat(flags, settings(e.Environment), settings(e.Properties), settings(e.Parameters))
}
