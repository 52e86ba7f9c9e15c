package campaign

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// fetch checks a project out into a new folder, with its submodules.
func fetch(ctx context.Context, p Project, dir string) error {
	git := func(args ...string) error {
		cmd := child(ctx, "git", append([]string{"-C", dir}, args...)...)
		cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0")
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git cannot fetch %s: %s", p, cmp.Or(strings.TrimSpace(string(out)), err.Error()))
		}
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := git("init", "--quiet"); err != nil {
		return err
	}
	// Submodules may be named relative to it.
	if err := git("remote", "add", "--", "origin", p.URL); err != nil {
		return err
	}
	revision := "FETCH_HEAD"
	err := git("fetch", "--quiet", "--depth=1", "origin", cmp.Or(p.Ref, "HEAD"))
	// No server looks up an abbreviated commit, and some give out only the tips of branches.
	if err != nil && git("fetch", "--quiet", "--tags", "origin") == nil && git("cat-file", "-e", cmp.Or(p.Ref, "origin/HEAD")+"^{commit}") == nil {
		revision, err = cmp.Or(p.Ref, "origin/HEAD"), nil
	}
	if err == nil {
		err = git("checkout", "--quiet", "--detach", revision)
	}
	if err != nil {
		return err
	}
	return git("submodule", "update", "--quiet", "--init", "--recursive")
}

// withheld begin the names of the variables that let a worker into Temporal and the store.
var withheld = []string{"TEMPORAL_", "AWS_", "AZURE_", "GOOGLE_"}

// child has no terminal to prompt on, and hears of Ctrl-C only through ctx.
func child(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc(withheld, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = 20 * time.Second
	return cmd
}
