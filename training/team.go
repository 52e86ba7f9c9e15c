package training

import (
	"context"
	"os"
	"strconv"

	"github.com/repaird/repaird/internal/sandbox"
)

// Team is this process's place among those that train one model. Each prepares the
// same samples and feeds its own trainer. Rank 0 alone keeps the checkpoint and writes the model.
type Team struct{ Rank, Size int }

// Torchrun returns the team that torchrun has started, or else one of this process alone.
func Torchrun() Team {
	rank, _ := strconv.Atoi(os.Getenv("RANK"))
	size, _ := strconv.Atoi(os.Getenv("WORLD_SIZE"))
	if os.Getenv("TORCHELASTIC_RUN_ID") == "" || size < 2 {
		return Team{0, 1}
	}
	return Team{rank, size}
}

// share returns which of so many samples fall to this process: all, if there are too few to go round.
func (t Team) share(samples int) (ours []int) {
	for i := range samples {
		if samples < t.Size || i%t.Size == t.Rank {
			ours = append(ours, i)
		}
	}
	return ours
}

// assist trains as a rank other than 0. It leaves nothing behind, so machines need share no disk.
func assist(ctx context.Context, o *Options, c dataset) error {
	work, remove, err := sandbox.NewWorkDir()
	if err != nil {
		return err
	}
	defer remove()
	f, _, err := prepare(o, c, work)
	if err == nil {
		_, err = learn(ctx, o, f, work)
	}
	return err
}
