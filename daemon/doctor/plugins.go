package doctor

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/internal/plugins"
)

const pluginTimeout = 15 * time.Second

// installed starts each of the user's plugins, to learn what it is.
func installed(ctx context.Context) (findings []Finding) {
	env := os.Environ()
	folder := plugins.Of(env)
	for _, name := range folder.Names() {
		found, err := roles(ctx, folder, name, env)
		findings = append(findings, Finding{"Plugin " + name, true, found, err})
	}
	if findings == nil {
		return []Finding{{Name: "Plugins", Optional: true, Found: "none in " + folder.String()}}
	}
	return findings
}

func roles(ctx context.Context, folder plugins.Folder, name string, env []string) (string, error) {
	client, err := folder.Start(ctx, name, "", env, pluginTimeout, hclog.NewNullLogger())
	if err != nil {
		return "", err
	}
	defer client.Close()
	var roles []string
	if client.Fixer || client.Adviser {
		if roles = append(roles, "a fixer"); slices.Contains(job.OwnFixers(), name) {
			return "", errors.New("a built-in fixer has that name; rename it in " + folder.String())
		}
	}
	if client.Critic {
		roles = append(roles, "a critic")
	}
	return strings.TrimSuffix(strings.Join(roles, " and ")+" in "+folder.String()+"; "+client.Status, "; "), nil
}
