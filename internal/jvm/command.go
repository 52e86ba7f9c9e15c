package jvm

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/repaird/repaird/internal/buildtool"
)

// Command is a program that runs a candidate's code, such as a build tool.
type Command struct {
	// Args begin with the program, which is looked for on the PATH of Env.
	Args []string
	Dir  string
	Env  []string
	// Writable are the only folders that it may change, where the system can enforce that.
	Writable []string
}

// Run runs the command under a guard, as a worker runs, so that none of its
// processes outlives it or ctx. It hands each line of output to follow.
func (c Command) Run(ctx context.Context, follow func(line string)) (succeeded bool, err error) {
	self, args, err := guardCommand(c.Writable, c.Args)
	if err != nil {
		return false, err
	}
	null, err := os.Open(os.DevNull)
	if err != nil {
		return false, err
	}
	defer func() { _ = null.Close() }()
	lifeline, held, err := os.Pipe()
	if err != nil {
		return false, err
	}
	defer func() { _, _ = lifeline.Close(), held.Close() }()

	cmd := exec.CommandContext(ctx, self)
	cmd.Args, cmd.Dir, cmd.Env, cmd.ExtraFiles = args, c.Dir, c.Env, []*os.File{null, null, lifeline}
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, pipeDelay
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	status, last := "", ""
	err = buildtool.Run(ctx, cmd, func(line string) {
		line, after, ended := strings.Cut(line, exitMarker)
		if follow(line); ended {
			status = after
		} else if line != "" {
			last = line
		}
	}, func(cause error) error {
		return fmt.Errorf("run %s: %w: %s", c.Args[0], cause, strings.TrimSpace(last))
	})
	if status == "" {
		return false, err
	}
	return strings.HasPrefix(status, "0"), nil
}
