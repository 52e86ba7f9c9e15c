package patch

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// content is a file's bytes, with the offset of each line and of its end.
type content struct {
	data   []byte
	starts []int
}

func newContent(data []byte) *content {
	c := &content{data: data, starts: []int{0}}
	for line := range bytes.Lines(data) {
		c.starts = append(c.starts, c.starts[len(c.starts)-1]+len(line))
	}
	return c
}

func (c *content) lines() int        { return len(c.starts) - 1 }
func (c *content) line(i int) []byte { return c.data[c.starts[i]:c.starts[i+1]] }

// apply returns the new bytes, and the lines as File has them. The library's own
// applier would not find a hunk that has moved, as git and patch do.
func (c *content) apply(diff *gitdiff.File) (after []byte, changed []int, err error) {
	if diff.IsBinary {
		if diff.BinaryFragment == nil {
			return nil, nil, errors.New("the patch lacks its binary data; make it with git diff --binary")
		}
		out := bytes.NewBuffer([]byte{})
		err := gitdiff.Apply(out, bytes.NewReader(c.data), diff)
		return out.Bytes(), nil, err
	}
	after = make([]byte, 0, len(c.data)+256)
	done, drift := 0, 0
	for _, hunk := range diff.TextFragments {
		stated := int(hunk.OldPosition) - min(1, int(hunk.OldLines))
		at, found := c.find(hunk, stated+drift, done)
		if !found {
			return nil, nil, fmt.Errorf("the hunk for line %d does not match; make the patch again from the current file", hunk.OldPosition)
		}
		after = c.write(append(after, c.data[c.starts[done]:c.starts[at]]...), hunk, at)
		changed = append(changed, changedLines(hunk, at+1)...)
		done, drift = at+int(hunk.OldLines), at-stated
	}
	return append(after, c.data[c.starts[done]:]...), changed, nil
}

// find returns the matching line that is nearest to the expected one, and not before first.
func (c *content) find(hunk *gitdiff.TextFragment, expected, first int) (at int, found bool) {
	last := c.lines() - int(hunk.OldLines)
	if hunk.OldLines == 0 {
		return expected, first <= expected && expected <= last
	}
	expected = max(first, min(expected, last))
	for distance := 0; expected+distance <= last || expected-distance >= first; distance++ {
		for _, at := range []int{expected + distance, expected - distance} {
			if first <= at && at <= last && c.matches(hunk, at) {
				return at, true
			}
		}
	}
	return 0, false
}

// matches takes any line end for any other, since git converts them as it checks files out.
func (c *content) matches(hunk *gitdiff.TextFragment, at int) bool {
	for _, line := range hunk.Lines {
		if !line.Old() {
			continue
		}
		if string(bytes.TrimRight(c.line(at), "\r\n")) != strings.TrimRight(line.Line, "\r\n") {
			return false
		}
		at++
	}
	return true
}

// write gives new lines the file's line end, if the hunk has another for the old ones.
func (c *content) write(out []byte, hunk *gitdiff.TextFragment, at int) []byte {
	end := ""
	if i := slices.IndexFunc(hunk.Lines, gitdiff.Line.Old); i >= 0 {
		if ours, theirs := lineEnd(string(c.line(at))), lineEnd(hunk.Lines[i].Line); ours != theirs && theirs != "" {
			end = ours
		}
	}
	for _, line := range hunk.Lines {
		switch line.Op {
		case gitdiff.OpContext:
			out = append(out, c.line(at)...)
		case gitdiff.OpAdd:
			if len(out) > 0 && out[len(out)-1] != '\n' {
				out = append(out, '\n') // The file's last line had no end.
			}
			if theirs := lineEnd(line.Line); end != "" && theirs != "" {
				line.Line = strings.TrimSuffix(line.Line, theirs) + end
			}
			out = append(out, line.Line...)
		}
		if line.Old() {
			at++
		}
	}
	return out
}

func lineEnd(line string) string {
	for _, end := range []string{"\r\n", "\n"} {
		if strings.HasSuffix(line, end) {
			return end
		}
	}
	return ""
}

func changedLines(hunk *gitdiff.TextFragment, at int) (lines []int) {
	last := gitdiff.OpContext
	for _, line := range hunk.Lines {
		switch {
		case line.Op == gitdiff.OpDelete:
			lines = append(lines, at)
		case line.Op == gitdiff.OpAdd && last == gitdiff.OpContext:
			lines = append(lines, max(1, at-1), at)
		}
		if last = line.Op; line.Old() {
			at++
		}
	}
	return lines
}
