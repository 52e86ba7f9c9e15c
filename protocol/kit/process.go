package kit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/rpc"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
)

// ErrDied is in the error of every call to a plugin whose process has gone.
var ErrDied = errors.New("its process died")

// greeting is how long a process may take to call Serve, and farewell to end when it is told to.
var greeting, farewell = 20 * time.Second, time.Second

// Client is a running plugin, as repaird holds it. A plugin's tests can use it too.
type Client struct {
	Info
	timeout    time.Duration
	cmd        *exec.Cmd
	process    *goplugin.Client
	connection *rpc.Client
	panicked   panicLine
	dead       atomic.Bool
	calls      atomic.Uint64
}

// Start runs cmd, which must call Serve, and opens it. A call that takes longer than timeout
// ends the process. What that prints on standard error goes to log.
func Start(ctx context.Context, cmd *exec.Cmd, settings Settings, timeout time.Duration, log hclog.Logger) (*Client, error) {
	c := &Client{timeout: timeout, cmd: cmd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	c.process = goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{service: binding{}},
		Cmd:             cmd,
		SkipHostEnv:     cmd.Env != nil,
		StartTimeout:    greeting,
		Stderr:          &c.panicked,
		Logger:          log,
	})
	err := c.connect()
	if err == nil {
		c.Info, err = call[Info](ctx, c, "Open", settings)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) connect() error {
	protocol, err := c.process.Client()
	if err != nil {
		return explain(err)
	}
	connection, err := protocol.Dispense(service)
	c.connection, _ = connection.(*rpc.Client)
	return err
}

// explain puts go-plugin's errors, which have no types and many lines, in a user's terms.
func explain(err error) error {
	first, _, _ := strings.Cut(err.Error(), "\n")
	if _, rest, ok := strings.Cut(first, "Plugin version: "); ok {
		version, _, _ := strings.Cut(rest, ",")
		return fmt.Errorf("it speaks version %.20s of the plugin protocol, and this repaird version %d; build it with this release's kit", version, Version)
	}
	junk, unrecognized := strings.CutPrefix(first, "Unrecognized remote plugin message: ")
	switch {
	case unrecognized && junk != "":
		return fmt.Errorf("it printed %.100q in place of a plugin's greeting; it must call kit.Serve before it prints", junk)
	case unrecognized || strings.Contains(first, "exited before"):
		return errors.New("it ended without calling kit.Serve; run it by hand to see why")
	case strings.HasPrefix(first, "timeout"):
		return errors.New("it did not call kit.Serve in time; slow work belongs in the function that Serve is given")
	}
	return fmt.Errorf("start its process: %w", err)
}

// Alive reports whether the plugin can still answer.
func (c *Client) Alive() bool { return !c.dead.Load() && !c.process.Exited() }

// Close ends the process. Kill alone would wait for one that is stopped, and for children that hold its output.
func (c *Client) Close() {
	if c.dead.Swap(true) || c.cmd.Process == nil {
		return
	}
	defer time.AfterFunc(farewell, func() { _ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL) }).Stop()
	c.process.Kill()
}

// call leaves the plugin to finish when ctx ends first.
func call[Reply any](ctx context.Context, c *Client, method string, request any) (none Reply, _ error) {
	var reply Reply
	done := make(chan error, 1)
	// Even sending can block, on a plugin that has stopped reading.
	go func() { done <- c.connection.Call("Plugin."+method, request, &reply) }()
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case <-time.After(c.timeout):
		c.Close()
		return none, fmt.Errorf("%w: it was stopped after %v without an answer", ErrDied, c.timeout)
	case err := <-done:
		if _, answered := errors.AsType[rpc.ServerError](err); err == nil || answered {
			return reply, err
		}
		c.Close()
		return none, fmt.Errorf("%w (%s)", ErrDied, cmp.Or(c.panicked.String(), err.Error()))
	}
}

// panicLine is given the lines of standard error, and keeps the one in which Go says why it ends.
type panicLine struct{ line atomic.Value }

func (p *panicLine) Write(line []byte) (int, error) {
	if text := string(line); strings.HasPrefix(text, "panic: ") || strings.HasPrefix(text, "fatal error: ") {
		p.line.CompareAndSwap(nil, fmt.Sprintf("%.200s", text))
	}
	return len(line), nil
}

func (p *panicLine) String() string {
	line, _ := p.line.Load().(string)
	return line
}
