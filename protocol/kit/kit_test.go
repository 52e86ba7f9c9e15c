package kit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"pgregory.net/rapid"

	"github.com/repaird/repaird/protocol"
)

// The test binary is also the plugin, and behaves as its settings say.
func TestMain(m *testing.M) {
	if os.Getenv(handshake.MagicCookieKey) == "" {
		os.Exit(m.Run())
	}
	Serve(func(s Settings) (any, error) {
		switch s["does"] {
		case "refuse":
			return nil, errors.New("no licence")
		case "nothing":
			return 1, nil
		}
		return actor(s["does"]), nil
	})
}

type actor string

var misdeeds = map[actor]Candidate{
	"stray":   {Edits: []Edit{{Start: -1, End: 2}}},
	"overlap": {Edits: []Edit{{Start: 2, End: 4}, {Start: 3, End: 4}}},
	"split":   {Edits: []Edit{{Start: 1, End: 2}}},
	"smuggle": {Imports: []string{"a.B; class C {}"}},
	"boast":   {Prior: math.NaN()},
}

// desk tells a patient actor's call with no sites that an earlier one has ended.
var desk = make(chan bool, 1)

func (a actor) Propose(ctx context.Context, sites []Site) ([][]Candidate, error) {
	switch a {
	case "crash":
		panic("out of ink")
	case "hang":
		select {}
	case "skip":
		return nil, nil
	case "patient":
		if len(sites) == 0 {
			<-desk
			return nil, nil
		}
		<-ctx.Done()
		desk <- true
	case "chatter":
		fmt.Print(strings.Repeat("junk|\x00\xff", 100_000))
		fmt.Fprint(os.Stderr, strings.Repeat("junk\n", 10_000))
		return [][]Candidate{{{Rule: sites[0].Text() + sites[0].Facts.Types[0].Name}}}, nil
	}
	return [][]Candidate{{misdeeds[a]}}, nil
}

func (actor) Review(context.Context, []Change) (Opinion, error) { return Opinion{Stance: Reject}, nil }

var sites = []Site{{File: &File{"A.java", "é = 1;"}, Span: protocol.Span{End: 2}, Facts: &protocol.Facts{Types: []protocol.Type{{Name: "T"}}}}}

func start(t *testing.T, cmd *exec.Cmd, does string) (*Client, error) {
	client, err := Start(t.Context(), cmd, Settings{"does": does}, time.Minute, hclog.NewNullLogger())
	if err == nil {
		t.Cleanup(client.Close)
	}
	return client, err
}

func started(t *testing.T, does string) *Client {
	client, err := start(t, exec.Command(os.Args[0]), does)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "\n") {
		t.Errorf("the error should be one line with %q, and is %v", words, err)
	}
}

func TestAPluginMayPrintWhatItLikesOnceItServes(t *testing.T) {
	client := started(t, "chatter")
	proposed, err := client.Propose(t.Context(), sites)
	if err != nil || proposed[0][0].Rule != "éT" || client.Info != (Info{Fixer: true, Critic: true}) {
		t.Errorf("%+v proposes %v, %v", client.Info, proposed, err)
	}
}

func TestACallThatIsGivenUpEndsInThePlugin(t *testing.T) {
	client := started(t, "patient")
	for _, wait := range []time.Duration{0, 50 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		_, err := client.Propose(ctx, sites)
		cancel()
		wantError(t, err, "deadline exceeded")
		if _, err := client.Propose(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
}

func TestBadAnswersAreErrors(t *testing.T) {
	for does, words := range map[string]string{
		"stray": "outside A.java", "overlap": "overlap", "split": "splits a character", "smuggle": "no class's name",
		"boast": "no probability", "skip": "for 0 of 1 sites", "crash": "its process died (panic: out of ink)",
	} {
		_, err := started(t, does).Propose(t.Context(), sites)
		wantError(t, err, words)
	}
	_, err := started(t, "").Review(t.Context(), []Change{{Path: "A.java"}})
	wantError(t, err, "gave no reason")
}

func TestAPluginThatHangsOrIsFrozenIsEnded(t *testing.T) {
	for _, frozen := range []bool{false, true} {
		client := started(t, "hang")
		if client.timeout = 10 * time.Millisecond; frozen {
			_ = client.cmd.Process.Signal(syscall.SIGSTOP)
		}
		if _, err := client.Propose(t.Context(), sites); !errors.Is(err, ErrDied) || !client.process.Exited() {
			t.Errorf("frozen: %v, error: %v, ended: %v", frozen, err, client.process.Exited())
		}
	}
}

func TestWhatIsNoPluginIsExplained(t *testing.T) {
	for script, words := range map[string]string{
		"echo '1|7|unix|none|netrpc'; sleep 600": "it speaks version 7 of the plugin protocol, and this repaird version 1",
		"echo hello":                             `it printed "hello"`,
		"exit 3":                                 "it ended without calling kit.Serve",
	} {
		_, err := start(t, exec.Command("sh", "-c", script), "")
		wantError(t, err, words)
	}
	for does, words := range map[string]string{"refuse": "no licence", "nothing": "int is neither a kit.Fixer"} {
		_, err := start(t, exec.Command(os.Args[0]), does)
		wantError(t, err, words)
	}
	defer func(usual time.Duration) { greeting = usual }(greeting)
	greeting = 10 * time.Millisecond
	_, err := start(t, exec.Command("sleep", "600"), "")
	wantError(t, err, "did not call kit.Serve in time")
}

func TestSitesSurvivePacking(t *testing.T) {
	files := []*File{{"A.java", "a"}, {"B.java", "a"}, {"A.java", "a"}}
	facts := []*protocol.Facts{nil, {}, sites[0].Facts}
	rapid.Check(t, func(t *rapid.T) {
		sent := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Site {
			return Site{File: rapid.SampledFrom(files).Draw(t, "file"), Facts: rapid.SampledFrom(facts).Draw(t, "facts"), Kind: rapid.String().Draw(t, "kind")}
		})).Draw(t, "sites")
		if r := pack(sent); !reflect.DeepEqual(unpack(r), sent) || len(r.Files) > 2 || len(r.Facts) > 2 {
			t.Fatalf("%+v", r)
		}
	})
}
