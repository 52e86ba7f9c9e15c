package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/repaird/repaird/protocol"
)

var commands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"exits": exits, "report": report, "tree": tree, "await": await, "gone": gone, "unquoted": unquoted, "havoc": havoc,
	"endpoint": endpoint,
}

// exits STATUS COMMAND... is exec for a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err, status := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}

var reportSchema = sync.OnceValue(func() *jsonschema.Schema {
	return jsonschema.NewCompiler().MustCompile("../../protocol/report.schema.json")
})

// report OUTCOME [FOLDER] validates a job's report, and prints a line for each item in it.
func report(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(filepath.Join(append(args, "target/repair")[1], "report.json")))
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	ts.Check(err)
	ts.Check(reportSchema().Validate(value))
	var r protocol.Report
	ts.Check(json.Unmarshal(data, &r))
	out := ts.Stdout()
	fmt.Fprintln(out, "tests", r.Stats.Tests)
	for _, test := range r.FailingTests {
		fmt.Fprintln(out, "failing", test.Name, test.Failure)
	}
	for i, s := range r.Suspects {
		fmt.Fprintf(out, "suspect %d %s:%d failing=%d passing=%d spectrum=%.2f %q\n", i+1, filepath.Base(s.File), s.Line, s.Failing, s.Passing, s.Spectrum, s.Reasons)
	}
	for i, p := range r.Patches {
		fmt.Fprintln(out, "patch", i+1, p.Fixer, p.ConfirmedOn, p.TestsPassed, p.StillFailing)
	}
	for _, miss := range r.NearMisses {
		fmt.Fprintln(out, "miss", miss.Verdict, miss.Test)
	}
	for _, v := range r.Verdicts {
		fmt.Fprintf(out, "%s %s by=%s %v %v %q\n", v.Patch, v.Verdict, v.JudgedBy, v.Flags, v.FailingTests, v.Detail)
	}
	for verdict, count := range r.Stats.Candidates {
		fmt.Fprintln(out, "verdict", verdict, count)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(out, "warning", warning)
	}
	if string(r.Outcome) != args[0] {
		ts.Fatalf("the outcome is %s: %s", r.Outcome, r.Message)
	}
}

// tree notes the project's files, outside the build's own folders. "tree unchanged" compares them with that note.
func tree(ts *testscript.TestScript, _ bool, args []string) {
	var list strings.Builder
	ts.Check(filepath.WalkDir(ts.Getenv("WORK"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{"target", "build", ".gradle", ".tmp"}, entry.Name()) {
			return fs.SkipDir
		}
		data, _ := os.ReadFile(path)
		fmt.Fprintln(&list, path, crc32.ChecksumIEEE(data))
		return err
	}))
	if len(args) > 0 && list.String() != ts.Getenv("TREE") {
		ts.Fatalf("the tree was\n%s\nand is\n%s", ts.Getenv("TREE"), &list)
	}
	ts.Setenv("TREE", list.String())
}

// await FILE PATTERN waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	eventually(ts, func() bool {
		data, _ := os.ReadFile(ts.MkAbs(args[0]))
		return regexp.MustCompile(args[1]).Match(data)
	})
}

// gone FILE waits until the processes that the file lists have ended.
func gone(ts *testscript.TestScript, _ bool, args []string) {
	for pid := range strings.FieldsSeq(ts.ReadFile(args[0])) {
		eventually(ts, func() bool {
			state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			return len(state) == 0 || state[0] == 'Z'
		})
	}
}

func eventually(ts *testscript.TestScript, done func() bool) {
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			ts.Fatalf("it did not happen")
		}
	}
}

// unquoted FILE... turns files of Go's string literals, one a line, into their bytes.
func unquoted(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		var data []byte
		for line := range strings.Lines(ts.ReadFile(name)) {
			text, err := strconv.Unquote(strings.TrimSpace(line))
			ts.Check(err)
			data = append(data, text...)
		}
		ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o644))
	}
}
