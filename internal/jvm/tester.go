package jvm

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
)

// TesterSpec describes a JVM that runs tests.
type TesterSpec struct {
	JDK       JDK
	Flags     []string
	Classpath []string
	Dir       string
	Env       []string
	// Temp stands in for the system's folder of temporary files.
	Temp string
	// Secrets are masked in all that the JVM says.
	Secrets secrets.Scrubber
	// Writable, unless nil, are the only folders that tests may change, where
	// the system can enforce that.
	Writable []string
	Setup    protocol.TesterSetup
}

// Tester is a JVM that runs tests, for one goroutine at a time.
type Tester struct {
	process *process
	setup   *protocol.TesterSetup
}

// StartTester returns before the JVM is up.
func StartTester(spec TesterSpec) (*Tester, error) {
	jar, err := Jar()
	if err != nil {
		return nil, err
	}
	// Ours come first, so that the build's own flags override them.
	flags := []string{"-XX:-UsePerfData", "-Djava.io.tmpdir=" + spec.Temp}
	if len(spec.Setup.Folders) > 0 {
		flags = append(flags, searchFlags(spec, jar)...)
	}
	// Mockito would attach this agent later, through a socket in /tmp and a second JVM.
	if i := slices.IndexFunc(spec.Classpath, byteBuddyAgent.MatchString); i >= 0 {
		flags = append(flags, "-javaagent:"+spec.Classpath[i])
	}
	classpath := append(slices.Clip(spec.Classpath), jar)
	if joined := strings.Join(classpath, ":"); len(joined) > maxArgument {
		file, err := os.CreateTemp(spec.Temp, "classpath-*.jar")
		if err != nil {
			return nil, err
		}
		if err := errors.Join(file.Close(), writePathingJar(file.Name(), classpath)); err != nil {
			return nil, err
		}
		classpath, spec.Setup.Properties["java.class.path"] = []string{file.Name()}, joined
	}
	p, err := start(launch{
		jdk: spec.JDK, role: "tester", dir: spec.Dir, env: spec.Env, writable: spec.Writable,
		flags: append(flags, spec.Flags...), classpath: classpath, secrets: spec.Secrets,
	})
	return &Tester{p, &spec.Setup}, err
}

// searchFlags are for instrumented JVMs alone. One that decides keeps the build's
// compilers and collector, on which time limits and the depth of recursion depend.
func searchFlags(spec TesterSpec, jar string) []string {
	// Schemata have methods larger than the JIT would otherwise take.
	flags := append(QuickFlags(spec), "-XX:-DontCompileHugeMethods", "-javaagent:"+jar)
	// A small heap makes a candidate that fills it fail sooner.
	if !mentions(spec, "-Xms", "-Xmx", "RAM") {
		flags = append(flags, "-Xms192m", "-Xmx512m")
	}
	return flags
}

// QuickFlags choose the compiler and collector that suit a short-lived JVM with the spec's Flags and Env.
func QuickFlags(spec TesterSpec) []string {
	flags := []string{"-XX:TieredStopAtLevel=1"}
	if !mentions(spec, "GC", "@") {
		flags = append(flags, "-XX:+UseSerialGC")
	}
	return flags
}

var byteBuddyAgent = regexp.MustCompile(`/byte-buddy-agent-[\d.]+\.jar$`)

// mentions reports whether the user's flags hold any of the words. The JVM
// refuses to start with two collectors, or with heap sizes that disagree.
func mentions(spec TesterSpec, words ...string) bool {
	flags := strings.Join(spec.Flags, " ")
	for _, name := range []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"} {
		flags += " " + Getenv(spec.Env, name)
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(flags, word) })
}

// Run runs tests. patience is called with nil and then with each event, and
// says how long to wait for the next message. After an error, which is a
// *Death if a test may be to blame, the tester is gone.
func (t *Tester) Run(ctx context.Context, load *protocol.Load, run protocol.Run, patience func(*protocol.TestResult) time.Duration) (*protocol.RunResult, error) {
	defer context.AfterFunc(ctx, t.Close)()
	result, err := call[protocol.RunResult](t.process, protocol.TesterRequest{Setup: t.setup, Load: load, Run: run}, patience)
	t.setup = nil
	if ctx.Err() != nil {
		t.Close()
		return nil, ctx.Err()
	}
	if err == nil {
		t.process.scrub(result.Failure)
	}
	return result, err
}

// Close ends the JVM and every process that its tests started.
func (t *Tester) Close() { t.process.kill() }
