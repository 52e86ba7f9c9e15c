package patch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxPatchBytes = 16 << 20

// Read returns a patch file's bytes, without what an editor or a shell has added:
// a byte order mark, UTF-16, or a carriage return on every line.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, maxPatchBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxPatchBytes {
		return nil, fmt.Errorf("it is larger than %d MiB; split it", maxPatchBytes>>20)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, err
	}
	// No tool ends a header so, whatever the line ends of the files that it compares.
	if bytes.Contains(text, []byte("\r\n")) && crlfHeader.Match(text) {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	return text, nil
}

var crlfHeader = regexp.MustCompile(`(?m)^(diff --git .*|--- .*\r\n\+\+\+ .*)\r$`)

// section is the part of a patch that is about one file.
type section struct {
	*gitdiff.File
	// minus and plus are the names after --- and +++, if it has those lines. The
	// parser keeps only one of diff -u's, and drops a folder from git's even under --no-prefix.
	minus, plus string
}

func parse(text []byte) ([]section, error) {
	files, _, err := gitdiff.Parse(bytes.NewBuffer(text))
	if err != nil {
		return nil, fmt.Errorf("it is damaged at %s; make it again with git diff or diff -u", strings.TrimPrefix(err.Error(), "gitdiff: "))
	}
	if len(files) == 0 {
		return nil, errors.New("it holds no unified diff; make one with git diff or diff -u")
	}
	sections, headers := make([]section, len(files)), headersIn(string(text))
	for i, file := range files {
		sections[i].File = file
		for len(file.TextFragments) > 0 && len(headers) > 0 {
			h := headers[0]
			// A commit's message may quote a header.
			if headers = headers[1:]; file.OldName != "" && strings.HasSuffix(h.minus, file.OldName) || file.NewName != "" && strings.HasSuffix(h.plus, file.NewName) {
				sections[i].minus, sections[i].plus = h.minus, h.plus
				break
			}
		}
	}
	return sections, nil
}

func headersIn(text string) (headers []section) {
	var minus, plus string
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "@@ -") && strings.HasPrefix(minus, "--- ") && strings.HasPrefix(plus, "+++ ") {
			headers = append(headers, section{minus: nameIn(minus), plus: nameIn(plus)})
		}
		minus, plus = plus, line
	}
	return headers
}

// nameIn returns "" for /dev/null.
func nameIn(header string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(header[len("--- "):], "\n"), "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	if name == "/dev/null" {
		return ""
	}
	return strings.ReplaceAll(name, "//", "/")
}

// IsDiff reports whether the text is a patch, whether or not it applies.
func IsDiff(text []byte) bool {
	_, err := parse(text)
	return err == nil
}
