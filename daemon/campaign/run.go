package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"gocloud.dev/blob"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

// run is the client's side of a campaign.
type run struct {
	protocol.CampaignCommand
	temporal client.Client
	bucket   *blob.Bucket
	record   protocol.Campaign
	members  []*member
	say      func(string)
}

// Run starts a campaign or picks it up, and merges its corpus as the parts arrive. When
// ctx or the budget ends it stops the workflows. After an error they go on.
func Run(ctx context.Context, command protocol.CampaignCommand, args []string, say func(string)) (*protocol.Campaign, error) {
	r := &run{CampaignCommand: command, say: say}
	projects, errProjects := parseProjects(args)
	store, errStore := storeAddress(cmp.Or(r.Store, filepath.Join(r.Out, "store")))
	build, errBuild := buildOf(r.Repair)
	err := cmp.Or(errProjects, errStore, errBuild)
	if err != nil {
		return nil, err
	}
	if r.Store = store; r.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Budget)
		defer cancel()
	}
	if r.temporal, err = connect(ctx, r.Temporal); err != nil {
		return nil, err
	}
	defer r.temporal.Close()
	lock, err := claim(r.Out)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	if r.record, err = readRecord(r.Out, build, r.Key); err != nil {
		return nil, err
	}
	if r.bucket, err = r.openStore(ctx); err != nil {
		return nil, fmt.Errorf("write to the store %s: %w; name another with the option store", r.Store, err)
	}
	defer r.bucket.Close()
	if err := r.prepare(ctx, projects); err != nil {
		return nil, err
	}
	if err = r.follow(ctx); ctx.Err() != nil {
		err = r.stop(context.WithoutCancel(ctx))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; the workers go on, and the same command picks the campaign up", err)
	}
	r.record.Bugs, r.record.Projects = r.bugs(), nil
	for _, m := range r.members {
		r.record.Projects = append(r.record.Projects, m.CampaignProject)
	}
	return &r.record, writeRecord(r.Out, r.record)
}

func (r *run) corpus() string { return filepath.Join(r.Out, "corpus") }

// openStore leaves a mark, by which a worker knows that it sees the same store.
func (r *run) openStore(ctx context.Context) (*blob.Bucket, error) {
	if filepath.IsAbs(r.Store) {
		if err := os.MkdirAll(r.Store, 0o755); err != nil {
			return nil, err
		}
	}
	bucket, err := openStore(context.WithoutCancel(ctx), r.Store, r.record.ID)
	if err != nil {
		return nil, err
	}
	return bucket, bucket.WriteAll(ctx, markerFile, []byte(r.record.ID+"\n"), nil)
}

func (r *run) prepare(ctx context.Context, projects []Project) error {
	order := Order{
		Campaign: r.record.ID, Store: r.Store, Options: r.Options, Model: r.ModelFiles,
		Count: r.Count, ShardSize: r.ShardSize, LostAfter: r.LostAfter,
	}
	for _, name := range order.Model {
		if err := (mirror{r.bucket, modelFolder, r.Model}).put(ctx, name, blob.WriterOptions{}); err != nil {
			return err
		}
	}
	for _, order.Project = range projects {
		r.members = append(r.members, newMember(r, order))
	}
	if err := writeRecord(r.Out, r.record); err != nil {
		return err
	}
	return corpus.Enrol(r.corpus())
}

func (r *run) unfinished() []*member {
	return lists.Where(r.members, func(m *member) bool { return m.State == protocol.ProjectUnfinished })
}

func (r *run) bugs() (sum int) {
	for _, m := range r.members {
		sum += m.Bugs
	}
	return sum
}

// follow looks after the projects in turn, so that hundreds of them ask little of Temporal and the store.
func (r *run) follow(ctx context.Context) error {
	r.say(fmt.Sprintf("Campaign %s: %s, up to %s each", r.record.ID, plain.Count(len(r.members), "project"), plain.Count(r.Count, "bug")))
	for said := ""; ; {
		for _, m := range r.unfinished() {
			if err := m.poll(ctx); err != nil {
				return fmt.Errorf("%s: %w", m.order.Project, err)
			}
		}
		left := r.unfinished()
		if len(left) == 0 {
			return nil
		}
		if line := r.progress(ctx, left); line != said {
			r.say(line)
			said = line
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second/2 + time.Duration(len(left))*50*time.Millisecond):
		}
	}
}

func (r *run) progress(ctx context.Context, left []*member) string {
	shards := 0
	for _, m := range left {
		shards += m.shards
	}
	// Temporal remembers a worker for some minutes, so this is slow to notice that the last has gone.
	if answer, err := r.temporal.DescribeTaskQueue(ctx, queue(r.record.Build), enums.TASK_QUEUE_TYPE_WORKFLOW); err == nil && len(answer.Pollers) == 0 {
		return fmt.Sprintf("Waiting for a worker of build %s: run `repair campaign work`, installed from the same archive", r.record.Build)
	}
	return fmt.Sprintf("%s merged, %d of %s done, %s at work",
		plain.Count(r.bugs(), "bug"), len(r.members)-len(left), plain.Count(len(r.members), "project"), plain.Count(shards, "shard"))
}

// stop first frees the workers, and then merges what they have stored.
func (r *run) stop(ctx context.Context) error {
	r.say("Stopping the campaign")
	for _, m := range r.unfinished() {
		if err := m.terminate(ctx, "the campaign was stopped"); err != nil {
			return err
		}
	}
	var failures []error
	for _, m := range r.unfinished() {
		failures = append(failures, m.merge(ctx))
	}
	return errors.Join(failures...)
}
