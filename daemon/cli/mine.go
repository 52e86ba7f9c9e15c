package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/training/mine"
	"github.com/repaird/repaird/training/pairs"
)

func mineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mine REPO...",
		Short: "Mine pairs of buggy and fixed code from git histories, for train and eval",
		Args:  cobra.MinimumNArgs(1),
	}
	var miner mine.Miner
	flags := cmd.Flags()
	flags.IntVar(&miner.MaxTokens, "max-tokens", 100, "Leave out longer methods; 0 keeps all")
	message := flags.String("message", "", "A `regexp` that selects commits (default: fix or solve, with bug, issue, problem or error)")
	out := flags.String("out", "pairs.jsonl.zst", "The `file` to write; compressed if it ends in .zst")
	asJSON := flags.Bool("json", false, "Print the counts as JSON")
	cmd.RunE = func(cmd *cobra.Command, repos []string) error {
		bundled, err := model.ReadFolder("")
		if err != nil {
			return err
		}
		miner.Vocabulary = bundled.Vocabulary()
		if *message != "" {
			if miner.Message, err = regexp.Compile(*message); err != nil {
				return fmt.Errorf("--message: %w", err)
			}
		}
		var failures []error
		for _, repo := range repos {
			fmt.Fprintln(cmd.ErrOrStderr(), "Mining", repo)
			if failures = append(failures, miner.Mine(cmd.Context(), repo)); cmd.Context().Err() != nil {
				return cmd.Context().Err()
			}
		}
		if *asJSON {
			failures = append(failures, json.NewEncoder(cmd.OutOrStdout()).Encode(miner.Stats))
		} else if miner.Stats.Commits > 0 {
			fmt.Fprintln(cmd.OutOrStdout(), miner.Stats)
		}
		if len(miner.Pairs) == 0 {
			return errors.Join(append(failures, errors.New("no pairs were found, so nothing was written; --message and --max-tokens widen the search"))...)
		}
		if err := pairs.Write(*out, miner.Pairs); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %d pairs to %s\n", len(miner.Pairs), *out)
		return errors.Join(failures...)
	}
	return cmd
}
