package race

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/protocol"
)

// drawn is how many bugs the breaker makes, among which to find one that suits a race.
const drawn = 10

// seeded is a bug of one line that the tests catch, with its file's bytes.
type seeded struct {
	protocol.RaceBug
	green, broken []byte
}

// seed finds the bugs, the first time that it is called.
func (t *track) seed(ctx context.Context) error {
	if t.seeded != nil {
		return nil
	}
	t.say("Seeding a bug")
	engine, request := newEngine(), t.job("break", filepath.Join(t.dir, "bugs"))
	defer engine.Close()
	request.Options["count"], request.Options["breakers"] = strconv.Itoa(drawn), "mechanical"
	report, out, err := engine.Run(ctx, request, func(string) {})
	if err != nil {
		return err
	} else if report.Outcome != protocol.Generated {
		return errors.New(report.Message)
	}
	c, err := corpus.Open(out)
	if err != nil {
		return err
	}
	for _, bug := range c.Bugs {
		green, err := os.ReadFile(filepath.Join(t.root, bug.File))
		if err != nil {
			return err
		}
		broken, err := corpus.Broken(green, &bug)
		if err != nil {
			return err
		}
		if changesOneLine(bug.Patch) {
			t.seeded = append(t.seeded, seeded{protocol.RaceBug{File: bug.File, Line: bug.Line, Patch: bug.Patch}, green, broken})
		}
	}
	if t.seeded == nil {
		return fmt.Errorf("the breaker made no bug of one line among %d; try another seed, or a wider include", len(c.Bugs))
	}
	return nil
}

// changesOneLine reports whether a diff of one file puts one line in the place of another.
func changesOneLine(diff string) bool {
	_, hunks, _ := strings.Cut(diff, "\n@@")
	_, removed, _ := strings.Cut(hunks, "\n-")
	_, next, _ := strings.Cut(removed, "\n")
	return strings.Count(hunks, "\n-") == 1 && strings.Count(hunks, "\n+") == 1 && strings.HasPrefix(next, "+")
}

// plant leaves the copy compiled, with the seed's bug of that number and no other.
func (t *track) plant(ctx context.Context, number int) (*protocol.RaceBug, error) {
	if err := t.seed(ctx); err != nil {
		return nil, err
	}
	bug := &t.seeded[number]
	if t.planted == bug {
		return &bug.RaceBug, nil
	}
	if old := t.planted; old != nil {
		if err := t.box.Write(filepath.Join(t.root, old.File), old.green); err != nil {
			return nil, err
		}
	}
	t.planted, bug.PassedOver = bug, number
	if err := t.box.Write(filepath.Join(t.root, bug.File), bug.broken); err != nil {
		return nil, err
	}
	return &bug.RaceBug, t.compile(ctx)
}
