package maven

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/buildtool"
)

// TrialArgs returns the command line that tests a copy of a build to the end, in
// spite of failures, or that compiles it and runs the goals if there are any. typed
// is what Maven was given in the folder dir, if it started the job. tests may be empty.
func TrialArgs(root string, goals []string, tests, typed, dir string) []string {
	args := append(tool.Words(root), "--batch-mode")
	if goals == nil {
		args = append(args, "test", "-Dmaven.test.failure.ignore=true")
	} else {
		args = append(append(args, "test-compile"), goals...)
	}
	for words := strings.Fields(typed); len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case len(words) > 1 && slices.Contains([]string{"-s", "--settings", "-gs", "--global-settings", "-t", "--toolchains"}, word):
			if words = words[1:]; !filepath.IsAbs(words[0]) {
				words[0] = filepath.Join(dir, words[0])
			}
			args = append(args, word, words[0])
		case len(words) > 1 && slices.Contains([]string{"-P", "--activate-profiles", "-D", "--define"}, word):
			args, words = append(args, word, words[1]), words[1:]
		case word == "-o", word == "--offline", strings.HasPrefix(word, "-P"), strings.HasPrefix(word, "-D"):
			args = append(args, word)
		}
	}
	return append(args, OnlyTests(tests)...)
}

// OnlyTests returns the flags that narrow a reactor's tests to some in -Dtest syntax. For "" there are none.
func OnlyTests(tests string) []string {
	if tests == "" {
		return nil
	}
	return []string{"-Dtest=" + tests, "-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false"}
}

// NewLog returns a reader of Maven's output.
func NewLog() buildtool.Log {
	log := &buildLog{progress: io.Discard}
	return buildtool.Log{Add: log.add, Explain: log.explain}
}
