package neural

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/fixer/plugin"
	"github.com/repaird/repaird/fixer/pretrained"
	"github.com/repaird/repaird/internal/onnx"
)

// PluginCommand is the hidden subcommand with which the binary serves this fixer.
const PluginCommand = "neural-plugin"

// Open is the plugin.Opener of this fixer.
func Open(settings plugin.Settings) (fixer.Fixer, error) {
	c := model.Config{Folder: settings["model"], Device: settings["device"], Runtime: settings["onnxruntime"]}
	beam, _ := strconv.Atoi(settings["breaking"])
	if Role(beam) == Fixing && pretrained.Holds(c.Folder) {
		return pretrained.Open(Name, c)
	}
	m, err := model.Open(c)
	if err != nil {
		return nil, err
	}
	return New(m, Role(beam)), nil
}

// Connect returns this fixer in a process of the running binary, from the pool
// if one there was started alike. env is the user's environment.
func Connect(ctx context.Context, pool *plugin.Pool, c model.Config, role Role, env []string, log hclog.Logger) (*plugin.Client, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	start := func(device string) (*plugin.Client, error) {
		cmd := exec.Command(self, PluginCommand)
		cmd.Env, cmd.Dir = slices.Clone(env), "/"
		settings := plugin.Settings{"model": c.Folder, "device": device, "onnxruntime": c.Runtime, "breaking": strconv.Itoa(int(role))}
		return plugin.Start(ctx, Name, cmd, settings, log)
	}
	return pool.Get(ctx, identity(c, role, env), func() (*plugin.Client, error) {
		client, err := start(c.Device)
		if errors.Is(err, plugin.ErrDied) && c.Device == "auto" {
			// A broken CUDA installation can abort the process instead of returning an error.
			return start("cpu")
		}
		return client, err
	})
}

// identity changes with whatever a process reads only when it starts.
func identity(c model.Config, role Role, env []string) string {
	env = slices.DeleteFunc(slices.Clone(env), func(v string) bool {
		return !strings.HasPrefix(v, "CUDA_") && !strings.HasPrefix(v, "LD_LIBRARY_PATH=")
	})
	return fmt.Sprint(c, role, model.Identity(c.Folder), pretrained.Identity(c.Folder), env, onnx.CUDAInstalled())
}
