package jvm

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
)

const (
	startTimeout = time.Minute
	// pipeDelay is the wait for output from a process that has left its guard's group.
	pipeDelay = time.Second
	maxFrame  = 1 << 30
)

// Death is the error of a worker that ended, or that was killed for its silence.
type Death struct {
	TimedOut bool
	// Status is the JVM's exit status, if it had one.
	Status string
	// Output is the end of what it printed.
	Output string
}

// Killed reports whether something outside ended the JVM, such as the kernel when memory is short.
func (d *Death) Killed() bool { return !d.TimedOut && d.Status == "137" }

func (d *Death) Error() string {
	text := "the JVM was killed"
	if d.TimedOut {
		text = "the JVM did not answer in time"
	} else if d.Status != "" {
		text = "the JVM ended with status " + d.Status
	}
	if d.Output != "" {
		text += "; its last output was:\n" + d.Output
	}
	return text
}

// launch describes a worker's process.
type launch struct {
	jdk       JDK
	flags     []string
	classpath []string
	role      string
	dir       string
	env       []string
	// writable, unless nil, are the only folders that the worker may change.
	writable []string
	secrets  secrets.Scrubber
}

// process is a JVM under its guard. One goroutine at a time may use it, but
// any may kill it.
type process struct {
	guard    *exec.Cmd
	requests *os.File
	replies  *os.File
	lifeline *os.File
	reader   *bufio.Reader
	output   tail
	secrets  secrets.Scrubber
	greeted  bool
	ended    sync.Once
}

// start returns at once; the first call waits for the JVM.
func start(l launch) (*process, error) {
	self, args, err := guardCommand(l.writable, slices.Concat([]string{filepath.Join(l.jdk.Home, "bin", "java")}, l.flags,
		[]string{"-cp", strings.Join(l.classpath, ":"), "io.github.repaird.worker.Main", l.role}))
	if err != nil {
		return nil, err
	}
	p := &process{secrets: l.secrets}
	p.guard = &exec.Cmd{
		Path: self, Args: args, Dir: l.dir, Env: l.env, Stdout: &p.output, Stderr: &p.output,
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true}, WaitDelay: pipeDelay,
	}
	err = p.connect()
	if err == nil {
		err = p.guard.Start()
	}
	for _, theirs := range p.guard.ExtraFiles {
		_ = theirs.Close()
	}
	if err != nil {
		p.closePipes()
		return nil, fmt.Errorf("start %s: %w", l.role, err)
	}
	p.reader = bufio.NewReaderSize(p.replies, 1<<16)
	return p, nil
}

// guardCommand returns the program and the arguments that run a command under a guard.
func guardCommand(writable, command []string) (self string, args []string, err error) {
	if self, err = os.Executable(); runtime.GOOS == "linux" {
		self = "/proc/self/exe" // Still this build after an upgrade has replaced the file.
	}
	folders, _ := json.Marshal(writable)
	return self, append([]string{guardName, string(folders)}, command...), err
}

func (p *process) connect() error {
	requests, toWorker, err1 := os.Pipe()
	fromWorker, replies, err2 := os.Pipe()
	lifeline, held, err3 := os.Pipe()
	p.requests, p.replies, p.lifeline = toWorker, fromWorker, held
	p.guard.ExtraFiles = []*os.File{requests, replies, lifeline}
	return errors.Join(err1, err2, err3)
}

func (p *process) closePipes() {
	_, _, _ = p.requests.Close(), p.replies.Close(), p.lifeline.Close()
}

// kill ends the JVM and all that it started, and waits for that.
func (p *process) kill() {
	p.ended.Do(func() {
		_ = syscall.Kill(-p.guard.Process.Pid, syscall.SIGKILL)
		_ = p.guard.Wait()
		p.closePipes()
	})
}

// call sends a request and waits for its result. The worker is killed if it
// stays silent for as long as patience says, given its last event or nil. After
// any error it is dead.
func call[T any](p *process, request any, patience func(*protocol.TestResult) time.Duration) (*T, error) {
	if err := p.greet(); err != nil {
		return nil, err
	}
	wait := patience(nil)
	if err := p.send(request, wait); err != nil {
		return nil, p.death(err)
	}
	for {
		var reply protocol.Reply[T]
		switch err := p.receive(&reply, wait); {
		case err != nil:
			return nil, p.death(err)
		case reply.Event != nil:
			p.scrub(reply.Event)
			wait = patience(reply.Event)
		case reply.Result == nil:
			p.kill()
			return nil, &Death{Output: p.secrets.Scrub(reply.Error)}
		default:
			return reply.Result, nil
		}
	}
}

// scrub leaves a test's class and method alone, by which the build finds it again.
func (p *process) scrub(test *protocol.TestResult) {
	if test == nil {
		return
	}
	if i := strings.IndexAny(test.Name, "[ "); i >= 0 {
		test.Name = test.Name[:i] + p.secrets.Scrub(test.Name[i:])
	}
	if test.Failure != nil {
		test.Failure.Message = p.secrets.Scrub(test.Failure.Message)
	}
}

func (p *process) greet() error {
	if p.greeted {
		return nil
	}
	var hello protocol.Hello
	if err := p.receive(&hello, startTimeout); err != nil {
		// Not a Death, since no test or candidate is to blame.
		return fmt.Errorf("%s did not start: %s", p.guard.Args[2], p.death(err).Error())
	}
	if hello.Version != protocol.WorkerVersion {
		p.kill()
		return fmt.Errorf("the worker speaks version %d, not %d; rebuild with make", hello.Version, protocol.WorkerVersion)
	}
	p.greeted = true
	return nil
}

func (p *process) send(message any, wait time.Duration) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_ = p.requests.SetWriteDeadline(time.Now().Add(wait))
	_, err = p.requests.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...))
	return err
}

func (p *process) receive(message any, wait time.Duration) error {
	_ = p.replies.SetReadDeadline(time.Now().Add(wait))
	var size uint32
	if err := binary.Read(p.reader, binary.BigEndian, &size); err != nil {
		return err
	}
	if size > maxFrame {
		return fmt.Errorf("a message of %d bytes", size)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(p.reader, body); err != nil {
		return err
	}
	return json.Unmarshal(body, message)
}

// death explains an error on the pipes. They close only after the guard has
// written the exit status, since it holds them too.
func (p *process) death(cause error) *Death {
	p.kill()
	output, status, _ := strings.Cut(p.output.String(), exitMarker)
	return &Death{
		TimedOut: errors.Is(cause, os.ErrDeadlineExceeded),
		Status:   status,
		Output:   p.secrets.Scrub(strings.ToValidUTF8(strings.TrimSpace(output), "?")),
	}
}
