package campaign

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/repaird/repaird/breaker/corpus"
	"github.com/repaird/repaird/protocol"
)

// member is a project as the client follows it.
type member struct {
	protocol.CampaignProject
	mirror
	run   *run
	order Order
	// tally is nil until the corpus has the project, and again when that is finished.
	tally   *corpus.Tally
	started bool
	// ended is when its workflow was first seen to be complete.
	ended  time.Time
	shards int
	warned map[string]bool
}

func newMember(r *run, order Order) *member {
	name := order.Project.name()
	return &member{
		CampaignProject: protocol.CampaignProject{Name: name, URL: order.Project.URL, State: protocol.ProjectUnfinished},
		mirror:          mirror{r.bucket, name, corpus.MemberDir(r.corpus(), name)}, run: r, order: order, warned: map[string]bool{},
	}
}

func (m *member) workflowID() string { return m.order.Campaign + "/" + m.Name }

// digest tells a workflow that this command would have started from one with another count or store.
func (m *member) digest() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, m.order, m.run.Budget)))
}

func (m *member) poll(ctx context.Context) error {
	if err := m.merge(ctx); err != nil {
		return err
	}
	switch {
	case m.State == protocol.ProjectFinished:
		return m.terminate(ctx, "the project has its bugs")
	case !m.started:
		if err := m.restore(ctx); err != nil {
			return err
		}
		return m.start(ctx, enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
	}
	return m.watch(ctx)
}

func (m *member) start(ctx context.Context, conflict enums.WorkflowIdConflictPolicy) error {
	options := client.StartWorkflowOptions{
		ID: m.workflowID(), TaskQueue: queue(m.run.record.Build), WorkflowIDConflictPolicy: conflict, Memo: map[string]any{"order": m.digest()},
	}
	// The budget holds even if the client is killed.
	if deadline, limited := ctx.Deadline(); limited {
		options.WorkflowExecutionTimeout = max(time.Until(deadline), 0) + time.Second
	}
	m.started = true
	_, err := m.run.temporal.ExecuteWorkflow(ctx, options, breakProject, m.order, 0)
	return err
}

func (m *member) terminate(ctx context.Context, reason string) error {
	if err := m.run.temporal.TerminateWorkflow(ctx, m.workflowID(), "", reason); !isGone(err) {
		return err
	}
	return nil
}

func isGone(err error) bool {
	_, gone := errors.AsType[*serviceerror.NotFound](err)
	return gone
}

func (m *member) watch(ctx context.Context) error {
	answer, err := m.run.temporal.DescribeWorkflow(ctx, m.workflowID(), "")
	if err != nil && !isGone(err) {
		return err
	}
	var digest string
	switch m.shards = 0; {
	// A server with no database forgets its workflows when it restarts.
	case err != nil || answer.GetMemoValue("order", &digest) != nil || digest != m.digest() || answer.Status == enums.WORKFLOW_EXECUTION_STATUS_TIMED_OUT:
		return m.start(ctx, enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING)
	case answer.Status == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		m.awaitParts()
	case answer.Status != enums.WORKFLOW_EXECUTION_STATUS_RUNNING && answer.Status != enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW:
		failure := m.run.temporal.GetWorkflow(ctx, m.workflowID(), "").Get(ctx, nil)
		if err := errors.Join(ctx.Err(), m.merge(ctx)); err != nil || m.State == protocol.ProjectFinished {
			return err
		}
		m.fail(failure)
	}
	for _, pending := range answer.RawResponse.GetPendingActivities() {
		if pending.State == enums.PENDING_ACTIVITY_STATE_STARTED && pending.GetActivityType().GetName() == "Break" {
			m.shards++
		}
		if failure := pending.LastFailure; failure.GetTimeoutFailureInfo() != nil {
			m.warn("has lost a worker, and another takes over")
		} else if failure != nil {
			m.warn("is tried again: " + failure.Message)
		}
	}
	return nil
}

// awaitParts allows for a shared folder that is slow to show new files.
func (m *member) awaitParts() {
	if m.ended.IsZero() {
		m.ended = time.Now()
	} else if time.Since(m.ended) > 2*time.Minute {
		m.fail(errors.New("its last parts are not in the store; see that all machines share it"))
	}
}

func (m *member) fail(err error) {
	m.State, m.Reason, m.tally = protocol.ProjectFailed, fmt.Sprint(err), nil
	cause, ours := errors.AsType[*temporal.ApplicationError](err)
	if ours {
		m.Reason = cause.Message()
	}
	if ours && cause.Type() == leftOut {
		m.State = protocol.ProjectLeftOut
		m.warn("is left out: " + m.Reason)
		return
	}
	m.warn("has failed: " + m.Reason)
}

func (m *member) warn(text string) {
	if !m.warned[text] {
		m.warned[text] = true
		m.run.say(fmt.Sprintf("warning: %s %s", m.order.Project, text))
	}
}
