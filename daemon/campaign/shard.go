package campaign

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/protocol"
)

const (
	// buildAttempts gives a project another chance, since fetching and building need the network.
	buildAttempts = 2
	// maxStall ends a build that hangs, or whose tests are too slow to be of use.
	maxStall = 2 * time.Hour
)

// Break judges the parts of a shard that the store lacks, and stores each as soon as it is there.
func (w *worker) Break(ctx context.Context, order Order, shard protocol.Shard) error {
	return attend(ctx, order, func(m mirror) error {
		if build, _ := buildOf(w.Repair); build != w.build {
			err := fmt.Errorf("%s has been replaced since the worker started; start it again", w.Repair)
			w.quit(err)
			return err
		}
		start := time.Now()
		log.Printf("%s: taking parts %d to %d", m.remote, shard.From, shard.To-1)
		s := &shardRun{worker: w, order: order, shard: shard, mirror: m}
		if err := s.resume(ctx); err != nil || len(s.missing) == 0 {
			return err
		}
		working, stall := context.WithCancelCause(ctx)
		defer stall(nil)
		s.watchdog = time.AfterFunc(maxStall, func() { stall(fmt.Errorf("no part was finished in %v", maxStall)) })
		defer s.watchdog.Stop()
		err := s.run(working)
		switch {
		case err == nil:
			log.Printf("%s: done in %.1f s", m.remote, time.Since(start).Seconds())
			return nil
		case ctx.Err() != nil:
			return errors.New("the shard was stopped")
		}
		if err = cmp.Or(context.Cause(working), err); !s.begun && activity.GetInfo(ctx).Attempt >= buildAttempts {
			return unusable{err}
		}
		return err
	})
}

type shardRun struct {
	*worker
	mirror
	order Order
	shard protocol.Shard
	// begun says that the store has the project's manifest, and missing are the parts that it lacks.
	begun    bool
	missing  []int
	watchdog *time.Timer
}

// resume lays out what the store has, so that the job takes it for an earlier run of its own.
func (s *shardRun) resume(ctx context.Context) (err error) {
	if s.begun, err = s.get(ctx, corpus.ManifestFile); err != nil {
		return err
	}
	for part := s.shard.From; part < s.shard.To; part++ {
		if found, err := s.get(ctx, corpus.PartFile(part)); err != nil {
			return err
		} else if !found {
			s.missing = append(s.missing, part)
		}
	}
	if !s.begun {
		return nil
	}
	manifest, err := corpus.ReadManifest(s.local)
	s.order.Project.Ref = manifest.Project.Commit
	if err == nil && !refSyntax.MatchString(manifest.Project.Commit) {
		err = errors.New("the project's manifest in the store names no commit; start the campaign in another folder")
	}
	return errors.Join(err, os.MkdirAll(filepath.Dir(s.path(corpus.PartFile(0))), 0o755), s.getAll(ctx, corpus.TestsFile))
}

func (s *shardRun) run(ctx context.Context) error {
	out := filepath.Dir(s.local)
	work := filepath.Dir(out)
	request := protocol.Request{
		Job: "break", Shard: &s.shard, Dir: filepath.Join(work, "checkout", s.order.Project.folder()),
		Options: map[string]string{"out": out, "count": strconv.Itoa(s.order.Count)},
	}
	maps.Copy(request.Options, s.order.Options)
	maps.Copy(request.Options, s.Options)
	model := mirror{s.bucket, modelFolder, filepath.Join(work, modelFolder)}
	if len(s.order.Model) > 0 {
		request.Options["model"] = model.local
	}
	if err := model.getAll(ctx, s.order.Model...); err != nil {
		return err
	}
	if err := fetch(ctx, s.order.Project, request.Dir); err != nil {
		return err
	}
	job, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- s.execute(job, request) }()
	for tick := time.Tick(200 * time.Millisecond); ; {
		select {
		case err := <-ended:
			return cmp.Or(s.deliver(ctx), err)
		case <-tick:
			if err := s.deliver(ctx); err != nil {
				stop()
				<-ended
				return err
			}
		}
	}
}

// execute runs the job in a process of `repair`, which ends when its standard input does.
func (s *shardRun) execute(ctx context.Context, request protocol.Request) error {
	data, _ := json.Marshal(request) // It holds only text and numbers.
	cmd := child(ctx, s.Repair, "campaign", "shard", string(data))
	var failure bytes.Buffer
	cmd.Stdout, cmd.Stderr = &failure, logged{}
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Run(); err != nil {
		return errors.New(cmp.Or(strings.TrimSpace(failure.String()), "repair ended with "+err.Error()))
	}
	return nil
}

// logged dates a job's progress.
type logged struct{}

func (logged) Write(text []byte) (int, error) {
	log.Print(string(text))
	return len(text), nil
}

// deliver stores what the job has written so far.
func (s *shardRun) deliver(ctx context.Context) error {
	if !s.begun {
		if !s.holds(corpus.ManifestFile) {
			return nil
		}
		// Whatever fails now is not the project's fault.
		s.begun = true
		if err := s.begin(ctx); err != nil {
			return err
		}
	}
	for _, part := range slices.Clone(s.missing) {
		if !s.holds(corpus.PartFile(part)) {
			continue
		}
		if err := s.putPart(ctx, part); err != nil {
			return err
		}
		s.missing = slices.DeleteFunc(s.missing, func(p int) bool { return p == part })
		s.watchdog.Reset(maxStall)
		log.Printf("%s: stored part %d", s.remote, part)
	}
	return nil
}
