package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/internal/home"
	"github.com/repaird/repaird/protocol"
)

const startTimeout = 20 * time.Second

// Submit runs a job and returns its last event. When ctx ends, the job is
// cancelled and still reports. Where CI is set the job runs in this process,
// so that nothing outlives it.
func Submit(ctx context.Context, request protocol.Request, progress func(string)) (protocol.Event, error) {
	if home.InCI() {
		engine := &job.Engine{Log: hclog.New(&hclog.LoggerOptions{Name: "repaird", Level: hclog.Error})}
		defer engine.Close()
		return Run(ctx, engine, request, progress), nil
	}
	base, err := base()
	if err != nil {
		return protocol.Event{}, err
	}
	conn, err := connect(ctx, base)
	if err != nil {
		return protocol.Event{}, fmt.Errorf("start the daemon: %w; its log is %s.log", err, base)
	}
	last, err := talk(ctx, conn, request, progress)
	if err != nil {
		return last, fmt.Errorf("the daemon ended during the job (%w); run the command again, or see %s.log", err, base)
	}
	return last, nil
}

func dial(base string) (*net.UnixConn, error) {
	return net.DialUnix("unix", nil, &net.UnixAddr{Name: base + ".sock"})
}

// connect starts daemons until one answers. One that is just stopping still
// holds the lock, and makes the first new one give up.
func connect(ctx context.Context, base string) (*net.UnixConn, error) {
	var spawned time.Time
	for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
		conn, err := dial(base)
		if err == nil || ctx.Err() != nil || time.Since(start) > startTimeout {
			return conn, err
		}
		if time.Since(spawned) > time.Second {
			if spawned, err = time.Now(), spawn(base); err != nil {
				return nil, err
			}
		}
	}
}

const maxLog = 10 << 20

func spawn(base string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if info, err := os.Stat(base + ".log"); err == nil && info.Size() > maxLog {
		_ = os.Remove(base + ".log")
	}
	log, err := os.OpenFile(base+".log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	daemon := exec.Command(self, "daemon", "run")
	daemon.Dir, daemon.Stderr, daemon.SysProcAttr = "/", log, &syscall.SysProcAttr{Setsid: true}
	if err := daemon.Start(); err != nil {
		return err
	}
	return daemon.Process.Release()
}

func talk(ctx context.Context, conn *net.UnixConn, request protocol.Request, progress func(string)) (protocol.Event, error) {
	defer func() { _ = conn.Close() }()
	if err := json.NewEncoder(conn).Encode(request); err != nil {
		return protocol.Event{}, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.CloseWrite() })()
	for decoder := json.NewDecoder(conn); ; {
		var event protocol.Event
		if err := decoder.Decode(&event); err != nil || event.Progress == "" {
			return event, err
		}
		progress(event.Progress)
	}
}

// Ask sends "status" or "stop" to the user's daemons, those of other builds
// too, and returns their statuses. After "stop" it waits for them to end.
func Ask(ctx context.Context, command string) ([]*protocol.DaemonStatus, error) {
	dir, err := home.Runtime()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	var statuses []*protocol.DaemonStatus
	for _, entry := range entries {
		if base, ok := strings.CutSuffix(filepath.Join(dir, entry.Name()), ".sock"); ok {
			if status := ask(ctx, base, command); status != nil {
				statuses = append(statuses, status)
			}
		}
	}
	return statuses, err
}

func ask(ctx context.Context, base, command string) *protocol.DaemonStatus {
	conn, err := dial(base)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	_ = conn.SetDeadline(time.Now().Add(startTimeout))
	event, _ := talk(ctx, conn, protocol.Request{Job: command}, nil)
	if command == "stop" {
		lock := flock.New(base + ".lock")
		_, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
		_ = lock.Close()
	}
	return event.Status
}
