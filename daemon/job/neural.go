package job

import (
	"context"
	"fmt"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/neural"
	"github.com/repaird/repaird/fixer/neural/model"
)

func (j *job) modelConfig() model.Config {
	s := j.settings
	return model.Config{Folder: s.Abs(s.Text("model")), Device: s.Text("device"), Runtime: s.Abs(s.Text("onnxruntime"))}
}

// openNeural fails the job only if the user asked for this fixer or set one of
// its options. Otherwise it warns and returns nil, and the other fixers go on.
func openNeural(ctx context.Context, j *job) (fixer.Fixer, error) {
	client, err := neural.Connect(ctx, &j.engine.Neural, j.modelConfig(), neural.Fixing, j.request.Env, j.engine.Log)
	switch {
	case err == nil:
		if j.spent == 0 { // Once, though a job may search several times.
			j.say("The neural fixer %s", client.Status())
		}
		return client, nil
	case j.modelConfig() == model.Config{Device: "auto"} && j.settings.Text("fixers") == "":
		j.warn(fmt.Sprintf("going on without the neural fixer: %v", err))
		return nil, nil
	}
	return nil, fmt.Errorf("open the neural fixer: %w", err)
}
