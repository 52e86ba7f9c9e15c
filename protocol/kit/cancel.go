package kit

import (
	"context"
	"sync"
)

// callAbout is call for a request to one of the roles. When ctx ends first, so does the plugin's
// context, since a warm plugin would otherwise work on for a job that is over.
func callAbout[Reply any](ctx context.Context, c *Client, method string, r *request) (Reply, error) {
	r.Call = c.calls.Add(1)
	reply, err := call[Reply](ctx, c, method, r)
	if err != nil && ctx.Err() != nil {
		go func() { _ = c.connection.Call("Plugin.Cancel", r.Call, new(bool)) }()
	}
	return reply, err
}

// contexts has one for each call under way. A call and its cancellation may arrive in either order.
type contexts struct{ byCall sync.Map }

type cancellable struct {
	context.Context
	cancel func()
}

func (c *contexts) of(call uint64) cancellable {
	ctx, cancel := context.WithCancel(context.Background())
	known, _ := c.byCall.LoadOrStore(call, cancellable{ctx, cancel})
	return known.(cancellable)
}

func (c *contexts) forget(call uint64) { c.byCall.Delete(call) }

func (s *server) Cancel(call uint64, _ *bool) error {
	s.contexts.of(call).cancel()
	return nil
}
