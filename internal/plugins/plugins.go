// Package plugins finds and starts the plugins that a user has installed.
package plugins

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol/kit"
)

// Folder holds a program for each plugin, under the plugin's name. It is "" for a user with no home.
type Folder string

// Of takes the environment of the user's command, which is not the daemon's.
func Of(env []string) Folder {
	for _, config := range []string{jvm.Getenv(env, "XDG_CONFIG_HOME"), filepath.Join(jvm.Getenv(env, "HOME"), ".config")} {
		if filepath.IsAbs(config) {
			return Folder(filepath.Join(config, "repaird", "plugins"))
		}
	}
	return ""
}

func (f Folder) String() string { return cmp.Or(string(f), "$XDG_CONFIG_HOME/repaird/plugins") }

var pluginName = regexp.MustCompile(`^\w[\w-]*$`)

// Names are in order. A folder that cannot be read has none.
func (f Folder) Names() (names []string) {
	entries, _ := os.ReadDir(string(f))
	for _, entry := range entries {
		if !entry.IsDir() && pluginName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Start runs one of Names. It refuses one that lies in the project at root, unless that is "".
func (f Folder) Start(ctx context.Context, name, root string, env []string, timeout time.Duration, log hclog.Logger) (*kit.Client, error) {
	path, err := filepath.EvalSymlinks(filepath.Join(string(f), name))
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.EvalSymlinks(string(f))
	if resolved, _ := filepath.EvalSymlinks(root); root != "" && (project.Within(resolved, path) || project.Within(resolved, folder)) {
		return nil, fmt.Errorf("it comes from the project under repair, %s; install a copy of %s outside that", root, path)
	}
	if _, err := exec.LookPath(path); err != nil {
		return nil, fmt.Errorf("%s is no program that you may run; chmod +x makes it one", path)
	}
	cmd := exec.Command(path)
	cmd.Env, cmd.Dir = slices.Clone(env), "/"
	return kit.Start(ctx, cmd, kit.Settings{"root": root}, timeout, log)
}
