package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/training"
	"github.com/repaird/repaird/training/loop"
)

func trainCommand() *cobra.Command {
	var o loop.Options
	cmd := &cobra.Command{
		Use:   "train [PAIRS|CORPUS...]",
		Short: "Train a model on pairs of buggy and fixed code, or on builds with the MUFIN loop",
		Long: "Train the model of the neural fixer and breaker on pairs, such as those of `repair mine`,\n" +
			"or on the bugs of corpora. For several GPUs or machines, start it with `torchrun --no-python`.\n" +
			"With --project, run the MUFIN loop on those builds as well.\n" +
			"If a run is cut short, the same command resumes it.",
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Pairs, o.Log = args, cmd.ErrOrStderr()
			if len(o.Projects) > 0 && !cmd.Flags().Changed("from") && !cmd.Flags().Changed("size") {
				o.From = usualStart(o.Out)
			}
			result, err := train(cmd.Context(), o)
			if err == nil && result != "" {
				fmt.Fprintf(cmd.OutOrStdout(), "%s\nWrote the model to %s\n", result, o.Out)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Out, "out", "model", "The model folder to write")
	flags.StringVar(&o.From, "from", "", "A model folder to go on from, or \"bundled\" (default: none; for the loop without --size, the one in --out or else the bundled one)")
	flags.StringArrayVar(&o.Projects, "project", nil, "A green build for the loop: its folder, or its model in JSON. May be repeated")
	flags.StringArrayVar(&o.Buggy, "buggy", nil, "A red build or a corpus for the loop. May be repeated")
	flags.IntVar(&o.Rounds, "rounds", 2, "Rounds of the loop")
	flags.IntVar(&o.Count, "count", 1000, "Bugs to make in each project and round")
	flags.StringVar(&o.Critic, "critic", "compiler", "What the loop's samples must get past: none, compiler or tests")
	flags.StringSliceVar(&o.Valid, "valid", nil, "Pairs for validation (default: a twentieth of PAIRS)")
	flags.StringSliceVar(&o.Extra, "extra", nil, "Pairs of lesser weight, mixed in among the derived samples")
	flags.StringArrayVar(&o.Code, "code", nil, "A folder or jar of correct Java sources to corrupt and learn from. May be repeated")
	flags.StringVar(&o.Size, "size", "small", "tiny, small (as bundled), medium or large")
	flags.IntVar(&o.Noise, "noise", 2, "New mechanical corruptions to learn from, for each real sample")
	flags.IntVar(&o.Epochs, "epochs", 8, "Passes over the samples, in each training")
	flags.DurationVar(&o.Budget, "budget", 0, "End the schedule after this much training, if that comes before --epochs")
	flags.IntVar(&o.Patience, "patience", 8, "Stop when this many of the 25 validations in a row do not improve")
	flags.Uint64Var(&o.Seed, "seed", 1, "Random seed")
	flags.IntVar(&o.Threads, "threads", 0, "CPU threads (default: one for each core)")
	flags.StringVar(&o.Device, "device", "auto", "auto, cpu or cuda")
	flags.StringVar(&o.Python, "python", os.Getenv("REPAIR_PYTHON"), "A Python that has torch and onnx (default: $REPAIR_PYTHON, or one that is set up on first use)")
	flags.StringVar(&o.Runtime, "onnxruntime", "", "An ONNX Runtime library (default: the installed one)")
	flags.BoolVar(&o.KeepWork, "keep-work", false, "Keep the checkpoint, so that a larger --epochs can go on from it")
	flags.StringVar(&o.Credits, "credits", "", "Text for the model's card on where the data comes from")
	return cmd
}

// usualStart prefers the model that the loop would replace, which it then cannot make worse.
func usualStart(out string) string {
	if _, err := os.Stat(filepath.Join(out, model.ManifestFile)); err == nil {
		return out
	}
	return training.Bundled
}

// train returns no text in a process that only helps another under torchrun.
func train(ctx context.Context, o loop.Options) (string, error) {
	switch {
	case len(o.Projects) > 0:
		return loop.Run(ctx, o)
	case len(o.Pairs) == 0 || len(o.Buggy) > 0:
		return "", errors.New("name files of pairs or corpora to learn from or, for the loop, a green build with --project")
	}
	card, err := training.Train(ctx, o.Options)
	switch {
	case err != nil || card == nil:
		return "", err
	case card.Scores == nil:
		return fmt.Sprintf("The validation loss is %.3f.", card.Progress.Loss), nil
	}
	return card.Scores.String(), nil
}
