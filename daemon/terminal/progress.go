// Package terminal knows what the command's output is connected to.
package terminal

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/repaird/repaird/internal/plain"
)

func capable(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

// Colour follows NO_COLOR and CLICOLOR_FORCE, and otherwise colours only a terminal.
func Colour(f *os.File) bool {
	forced := os.Getenv("CLICOLOR_FORCE")
	return os.Getenv("NO_COLOR") == "" && (forced != "" && forced != "0" || capable(f))
}

// Progress shows what a job is doing. On a terminal the latest step is a live
// line, with the time so far, and a count replaces the one before it. Elsewhere
// each line is printed as it comes. Goroutines may share it.
type Progress struct {
	mu    sync.Mutex
	out   io.Writer
	live  bool
	start time.Time
	// step is on the live line, and not yet printed for good.
	step string
	// stop ends the ticking, and returns when it has ended.
	stop func()
}

// NewProgress takes the file for itself until Close.
func NewProgress(f *os.File) *Progress {
	p := &Progress{out: f, live: capable(f), start: time.Now(), stop: func() {}}
	if p.live {
		p.stop = every(frameTime, func() { p.update(func() {}) })
	}
	return p
}

func every(period time.Duration, do func()) (stop func()) {
	done := make(chan struct{})
	go func() {
		for tick := time.Tick(period); ; {
			select {
			case <-tick:
				do()
			case done <- struct{}{}:
				return
			}
		}
	}()
	return sync.OnceFunc(func() { <-done })
}

// Say shows a step, a warning, or a detail, which is indented.
func (p *Progress) Say(message string) {
	// The bar keeps a test's words from the start of a line, where CI services and our plugins look for commands.
	message = strings.ReplaceAll(strings.TrimRight(plain.Text(message), "\r\n"), "\n", "\n  | ")
	p.update(func() {
		switch {
		case !p.live || strings.HasPrefix(message, "warning: "):
			fmt.Fprintln(p.out, message)
		case strings.HasPrefix(message, " ") || strings.ContainsAny(message, "\n\t"):
			p.keep()
			fmt.Fprintln(p.out, message)
		case shape(message) != shape(p.step):
			p.keep()
			fallthrough
		default:
			p.step = message
		}
	})
}

// Write is Say for those that print a line at a time.
func (p *Progress) Write(line []byte) (int, error) {
	p.Say(string(line))
	return len(line), nil
}

// Close leaves the last step on the screen, and the cursor on a new line. It may be called again.
func (p *Progress) Close() {
	p.stop()
	p.update(p.keep)
}

var counted = regexp.MustCompile(`\d+|e?s?\b`)

// shape is the same for messages that differ only in their numbers and plurals.
func shape(message string) string { return counted.ReplaceAllString(message, "") }

func (p *Progress) keep() {
	if p.step != "" {
		fmt.Fprintln(p.out, p.step)
		p.step = ""
	}
}

const (
	frameTime = 100 * time.Millisecond
	erase     = "\r\x1b[K"
	// With wrapping off, the live line takes one row however narrow the window.
	noWrap, wrap = "\x1b[?7l", "\x1b[?7h"
)

var frames = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// update takes the live line away for the time of a change.
func (p *Progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.step != "" {
		fmt.Fprint(p.out, erase)
	}
	if change(); p.step != "" {
		spent := time.Since(p.start)
		fmt.Fprintf(p.out, "%s%c %s  %s%s", noWrap, frames[int(spent/frameTime)%len(frames)], spent.Truncate(time.Second), p.step, wrap)
	}
}
