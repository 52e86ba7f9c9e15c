package build

import (
	"context"
	"fmt"

	"github.com/repaird/repaird/internal/patch"
)

// Check runs some of the build's own goals or tasks on a patch, and returns their
// objection or "". It is an error if they object to the unpatched project too.
func (c *Critic) Check(ctx context.Context, files []patch.File, goals []string) (objection string, err error) {
	if err := c.open(); err != nil {
		return "", err
	}
	patched, err := c.run(ctx, files, goals)
	if err != nil || patched.failure == "" {
		return "", err
	}
	unpatched, err := c.run(ctx, nil, goals)
	if err == nil && unpatched.failure != "" {
		err = fmt.Errorf("they fail without it too: %s", unpatched.failure)
	}
	return patched.failure, err
}
