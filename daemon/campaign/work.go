package campaign

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	sdk "go.temporal.io/sdk/worker"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
)

// worker keeps nothing between shards. Its exported methods are the activities.
type worker struct {
	protocol.CampaignCommand
	build string
	quit  context.CancelCauseFunc
}

// Work takes one shard at a time, of any campaign of its build, until ctx ends.
func Work(ctx context.Context, command protocol.CampaignCommand) error {
	// A machine that fails each shard at once would be given most of them.
	if _, err := exec.LookPath("git"); err != nil {
		return errors.New("there is no git on PATH; install it, since workers fetch the projects")
	}
	if _, err := jvm.FindJDK("", os.Environ()); err != nil {
		return err
	}
	build, err := buildOf(command.Repair)
	if err != nil {
		return err
	}
	c, err := connect(ctx, command.Temporal)
	if err != nil {
		return err
	}
	defer c.Close()
	working, quit := context.WithCancelCause(ctx)
	defer quit(nil)
	w := &worker{command, build, quit}
	options := sdk.Options{
		BackgroundActivityContext: working, OnFatalError: quit, WorkerStopTimeout: 30 * time.Second,
		MaxConcurrentActivityExecutionSize: 1, MaxHeartbeatThrottleInterval: 10 * time.Second,
	}
	// Counting has a queue of its own, so that it never waits behind the shards of other projects.
	planner := sdk.New(c, queue(build), options)
	planner.RegisterWorkflow(breakProject)
	planner.RegisterActivity(w.Count)
	options.DisableWorkflowWorker = true
	breaker := sdk.New(c, shardQueue(queue(build)), options)
	breaker.RegisterActivity(w.Break)
	for _, polling := range []sdk.Worker{planner, breaker} {
		if err := polling.Start(); err != nil {
			return fmt.Errorf("start polling Temporal: %w; check TEMPORAL_NAMESPACE", err)
		}
		defer polling.Stop()
	}
	log.Printf("Working for the campaigns of build %s. Their projects' builds and tests run here, with your rights.", build)
	if <-working.Done(); ctx.Err() != nil {
		return nil
	}
	return context.Cause(working)
}

// Count reads a project's parts in the store.
func (w *worker) Count(ctx context.Context, order Order) (s Standing, err error) {
	err = attend(ctx, order, func(m mirror) error {
		if found, err := m.get(ctx, corpus.ManifestFile); !found || err != nil {
			return err
		}
		manifest, err := corpus.ReadManifest(m.local)
		if err != nil {
			return err
		}
		manifest.Count = order.Count
		tally := corpus.NewTally(manifest)
		err = m.advance(ctx, tally)
		s = Standing{tally.Parts, tally.Kept, tally.Slots, tally.Finished()}
		return err
	})
	return s, err
}

// attend gives an activity the project's place in the store, mirrored in a new folder, and keeps its heart beating.
func attend(ctx context.Context, order Order, do func(mirror) error) (err error) {
	defer func() { err = reported(order, err) }()
	beating, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for tick := time.Tick(min(order.LostAfter/10, time.Second)); beating.Err() == nil; <-tick {
			activity.RecordHeartbeat(ctx)
		}
	}()
	bucket, err := openStore(ctx, order.Store, order.Campaign)
	if err == nil {
		defer bucket.Close()
		_, err = bucket.Attributes(ctx, markerFile)
	}
	if err != nil {
		return fmt.Errorf("the campaign is not to be found in the store %s (%w); name a shared folder or a bucket with --store", order.Store, err)
	}
	dir, remove, err := sandbox.NewWorkDir()
	if err != nil {
		return err
	}
	defer remove()
	return do(mirror{bucket, order.Project.name(), filepath.Join(dir, "out", "corpus")})
}

// leftOut is the type of the error of a project that cannot be begun.
const leftOut = "left-out"

// unusable marks such an error on its way to Temporal.
type unusable struct{ error }

// reported turns an error into one for the history: short, with no secret, and with the machine's name.
func reported(order Order, err error) error {
	if err == nil {
		return nil
	}
	host, _ := os.Hostname() // It is only a hint.
	text := plain.Clip(secrets.New(append(os.Environ(), "URLS="+err.Error())).Scrub(err.Error()), 2000)
	log.Printf("%s: %s", order.Project.name(), plain.Text(text))
	if text = "on " + host + ", " + text; errors.As(err, &unusable{}) {
		return temporal.NewNonRetryableApplicationError(text, leftOut, nil)
	}
	return temporal.NewApplicationError(text, "")
}
