package job

import (
	"context"
	"fmt"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/neural"
	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/fixer/plugin"
	"github.com/repaird/repaird/fixer/pretrained"
)

func (j *job) modelConfig() model.Config {
	s := j.settings
	return model.Config{Folder: s.Abs(s.Text("model")), Device: s.Text("device"), Runtime: s.Abs(s.Text("onnxruntime"))}
}

// slowClient is a fixer.Slow.
type slowClient struct{ *plugin.Client }

func (slowClient) Dawdles() {}

// aide names the neural fixer if it has one of our small models, and the patterns run beside it.
func (j *job) aide(fixers []fixer.Fixer) string {
	for _, f := range fixers {
		if _, large := f.(slowClient); f.Name() == neural.Name && !large && j.uses("patterns") {
			return neural.Name
		}
	}
	return ""
}

// openNeural fails the job only if the user asked for this fixer or set one of
// its options. Otherwise it warns and returns nil, and the other fixers go on.
func openNeural(ctx context.Context, j *job) (fixer.Fixer, error) {
	config := j.modelConfig()
	if config.Folder != "" {
		var err error
		progress := func(line string) { j.say("%s", line) }
		if config.Folder, err = pretrained.Find(ctx, j.settings.Text("model"), j.request.Dir, j.request.Env, progress); err != nil {
			return nil, err
		}
	}
	client, err := neural.Connect(ctx, &j.engine.Neural, config, neural.Fixing, j.request.Env, j.engine.Log)
	switch {
	case err == nil:
		if j.spent == 0 { // Once, though a job may search several times.
			j.say("The neural fixer %s", client.Status())
		}
		if pretrained.Holds(config.Folder) {
			return slowClient{client}, nil
		}
		return client, nil
	case config == model.Config{Device: "auto"} && j.settings.Text("fixers") == "":
		j.warn(fmt.Sprintf("going on without the neural fixer: %v", err))
		return nil, nil
	}
	return nil, fmt.Errorf("open the neural fixer: %w", err)
}
