package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/protocol"
)

// startedVariable is set by a plugin to when its build began, in milliseconds since 1970.
const startedVariable = "REPAIR_STARTED"

// describe starts the deadline's clock, and gives the request its project within that time.
func describe(ctx context.Context, request *protocol.Request, settings job.Settings, dir, model string, progress io.Writer) error {
	request.Started = time.Now()
	if millis, err := strconv.ParseInt(os.Getenv(startedVariable), 10, 64); err == nil {
		request.Started = time.UnixMilli(millis)
	}
	ctx, cancel := job.WithDeadline(ctx, *request, settings)
	defer cancel()
	err := job.Describe(ctx, request, dir, model, progress)
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the deadline came before the build had compiled; raise it, or compile first")
	}
	return err
}
