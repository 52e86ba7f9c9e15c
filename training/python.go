package training

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/repaird/repaird/internal/home"
)

//go:embed trainer/*.py trainer/requirements.txt
var trainerFiles embed.FS

// trainer runs the modules of trainer/ on one work folder.
type trainer struct {
	python, work string
	log          io.Writer
}

// newTrainer unpacks the trainer into the work folder and, if no interpreter is
// given, sets one up.
func newTrainer(ctx context.Context, python, work string, log io.Writer) (t *trainer, err error) {
	t = &trainer{python, work, log}
	if err = os.RemoveAll(filepath.Join(work, "trainer")); err == nil {
		err = os.CopyFS(work, trainerFiles)
	}
	if err != nil {
		return nil, fmt.Errorf("unpack the trainer: %w", err)
	}
	if python == "" {
		t.python, err = t.environment(ctx)
	}
	return t, err
}

// environment returns the interpreter of a virtual environment in the user's
// cache that has the trainer's requirements.
func (t *trainer) environment(ctx context.Context) (string, error) {
	cache, err := home.Cache()
	if err != nil {
		return "", fmt.Errorf("find a place for PyTorch: %w", err)
	}
	requirements, _ := trainerFiles.ReadFile("trainer/requirements.txt") // It is embedded.
	folder := filepath.Join(cache, fmt.Sprintf("python-%.4x", sha256.Sum256(requirements)))
	python, ready := filepath.Join(folder, "bin", "python"), filepath.Join(folder, "ready")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	if _, err := lock.TryLockContext(ctx, time.Second); err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	if _, err := os.Stat(ready); err == nil {
		return python, nil
	}
	_, _ = fmt.Fprintf(t.log, "Installing PyTorch into %s. This happens once, and takes some GB.\n", folder)
	if err = t.command(ctx, "python3", "-m", "venv", folder).Run(); err == nil {
		err = t.command(ctx, python, "-m", "pip", "install", "--quiet", "-r", filepath.Join(t.work, "trainer", "requirements.txt")).Run()
	}
	if err != nil {
		return "", fmt.Errorf("install PyTorch: %w; this needs python3 (3.10 or newer) with venv and pip, or name a Python that has torch and onnx with --python", err)
	}
	return python, os.WriteFile(ready, nil, 0o600)
}

// run serves the module its batches until it ends.
func (t *trainer) run(ctx context.Context, f *feed, module string, args ...string) error {
	cmd := t.command(ctx, t.python, append([]string{"-m", "trainer." + module, t.work}, args...)...)
	// PYTHONSAFEPATH keeps a folder named trainer in the working directory from being run instead.
	cmd.Env = append(os.Environ(), "PYTHONPATH="+t.work, "PYTHONSAFEPATH=1", "PYTHONUNBUFFERED=1")
	requests, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer requests.Close()
	cmd.ExtraFiles = []*os.File{theirs}
	answers, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err = errors.Join(err, theirs.Close()); err == nil {
		err = errors.Join(f.serve(requests, answers), answers.Close(), cmd.Wait())
	}
	if err != nil {
		return fmt.Errorf("the trainer stopped (%s, %w); the same command resumes from the last checkpoint in %s", t.python, err, t.work)
	}
	return nil
}

// command lets the process save its state when the context ends.
func (t *trainer) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdout, cmd.Stderr = t.log, t.log
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = time.Minute
	return cmd
}
