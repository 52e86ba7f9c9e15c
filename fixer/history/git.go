package history

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// base is a commit that the working tree is compared with.
type base struct {
	revision string
	// since completes "changed ...".
	since string
	// recency is how much likelier a change since then is to be at fault, against an uncommitted one.
	recency float64
}

// bases come youngest first. Each takes in the changes since those before it.
var bases = []base{
	{"HEAD", "since the last commit", 1},
	{"HEAD~1", "in the last commit", 0.5},
	{"HEAD~2", "in the last 2 commits", 0.2},
	{"HEAD~4", "in the last 4 commits", 0.08},
	{"HEAD~8", "in the last 8 commits", 0.03},
}

// Past returns, for each path from the top of a work tree, its bytes at each base
// that the repository has: nil where the file did not exist. Outside a repository,
// or without git, no file has a past.
func Past(ctx context.Context, top string, env, paths []string) map[string][][]byte {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return strings.ContainsAny(path, "\r\n") })
	var questions strings.Builder
	for _, b := range bases {
		fmt.Fprintf(&questions, "%s^{commit}\n", b.revision)
		for _, path := range paths {
			fmt.Fprintf(&questions, "%s:%s\n", b.revision, path)
		}
	}
	git := exec.CommandContext(ctx, "git", "-C", top, "cat-file", "--batch=%(objectsize)")
	// A partial clone would fetch what it lacks.
	git.Env, git.Stdin = append(slices.Clip(env), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"), strings.NewReader(questions.String())
	output, _ := git.Output() // What it answered before it failed still holds.

	answers, past := bufio.NewReader(bytes.NewReader(output)), map[string][][]byte{}
	for range bases {
		if commit, _ := readObject(answers); commit == nil {
			break
		}
		for _, path := range paths {
			blob, answered := readObject(answers)
			if !answered {
				return past
			}
			past[path] = append(past[path], blob)
		}
	}
	return past
}

// readObject returns nil for an object that is missing.
func readObject(answers *bufio.Reader) (content []byte, answered bool) {
	header, err := answers.ReadString('\n')
	size, missing := strconv.Atoi(strings.TrimSpace(header))
	if err != nil || missing != nil {
		return nil, err == nil
	}
	content = make([]byte, size+1)
	_, err = io.ReadFull(answers, content)
	return content[:size], err == nil
}
