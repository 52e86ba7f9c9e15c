package job

import (
	"cmp"
	"context"
	"time"

	"github.com/repaird/repaird/protocol"
)

// WithDeadline ends a context early enough for the JVMs to be stopped, their
// copies deleted and the report written before the option deadline has passed.
func WithDeadline(ctx context.Context, request protocol.Request, settings Settings) (context.Context, context.CancelFunc) {
	deadline := settings.Duration("deadline")
	if deadline == 0 {
		return context.WithCancel(ctx)
	}
	reserve := min(deadline/20+time.Second, deadline/2, 30*time.Second)
	return context.WithDeadline(ctx, cmp.Or(request.Started, time.Now()).Add(deadline-reserve))
}
