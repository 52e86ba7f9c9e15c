// Package campaign spreads `repair break` over machines, on Temporal.
//
// Each project has a workflow, which hands out shards: stretches of the parts that
// a break job on one machine would judge in turn. Workers put the parts into a store,
// and the client copies them into its corpus. History holds only numbers and errors.
//
// Only the executable repair-campaign may import this package.
package campaign

import (
	"cmp"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/protocol"
)

// Order is all that a worker needs to know about one project.
type Order struct {
	Campaign, Store string
	Project         Project
	// Options are those of the break job, and Model the files of the neural breaker if it is not the bundled one.
	Options   map[string]string
	Model     []string
	Count     int
	ShardSize int
	LostAfter time.Duration
}

// Standing is how far the parts in the store follow each other. It is zero before the first shard.
type Standing struct {
	Parts, Bugs, Slots int
	Finished           bool
}

const (
	// probeSlots bounds the first shard, which runs alone and shows whether the project builds and what it yields.
	probeSlots = 300
	// maxWave bounds the shards of a workflow's run, and so its history.
	maxWave = 256
	// attempts includes those that are lost with their machines.
	attempts = 10
)

// breakProject runs one wave of shards, and goes on as a new workflow.
func breakProject(ctx workflow.Context, order Order, expected int) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 7 * 24 * time.Hour, HeartbeatTimeout: order.LostAfter,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: order.LostAfter / 6, MaximumInterval: 5 * order.LostAfter, MaximumAttempts: attempts},
	})
	var w *worker
	var standing Standing
	if err := workflow.ExecuteActivity(ctx, w.Count, order).Get(ctx, &standing); err != nil || standing.Finished {
		return err
	}
	if standing.Parts < expected {
		return errors.New("the store lacks parts that a worker has written; see that all machines share it")
	}
	ctx = workflow.WithTaskQueue(ctx, shardQueue(workflow.GetInfo(ctx).TaskQueueName))
	var running []workflow.Future
	for _, shard := range wave(order, standing) {
		running, expected = append(running, workflow.ExecuteActivity(ctx, w.Break, order, shard)), shard.To
	}
	var failure error
	for _, shard := range running {
		failure = cmp.Or(failure, shard.Get(ctx, nil))
	}
	return cmp.Or(failure, workflow.NewContinueAsNewError(ctx, breakProject, order, expected))
}

// wave returns the shards that are likely to complete a corpus, at the yield so far.
func wave(order Order, s Standing) (shards []protocol.Shard) {
	if s.Parts == 0 {
		return []protocol.Shard{{To: corpus.PartsFor(min(order.ShardSize, probeSlots))}}
	}
	// The margin is cheaper than another wave, with its builds.
	const margin = 1.1
	done := corpus.FirstSlot(s.Parts)
	wanted := margin * float64(order.Count-s.Bugs) * float64(done) / float64(max(s.Bugs, 1))
	end := corpus.PartsFor(int(min(float64(done)+wanted+1, float64(s.Slots))))
	for from := s.Parts; from < end && len(shards) < maxWave; from = shards[len(shards)-1].To {
		shards = append(shards, protocol.Shard{From: from, To: min(end, corpus.PartsFor(corpus.FirstSlot(from)+order.ShardSize))})
	}
	return shards
}
