package training

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/lex"
)

const (
	// A file is cut into overlapping pieces, each about as long as a pair's context.
	pieceTokens, pieceStride = 600, 300
	// maxSource is the size in bytes above which a file is taken to be generated.
	maxSource = 1 << 20
)

// code is what gets corrupted: the fixed side of each change, and pieces of other sources.
type code struct {
	changes []change
	pieces  [][]lex.Token
}

func (c code) len() int { return len(c.changes) + len(c.pieces) }

func (c code) piece(i int) []lex.Token {
	if i < len(c.pieces) {
		return c.pieces[i]
	}
	return c.changes[i-len(c.pieces)].code()
}

func (c change) code() []lex.Token { return slices.Concat(c.window.Before, c.fixed, c.window.After) }

// readCode returns the pieces of the Java files in a folder or a jar of sources.
// The digest is of their tokens, so comments and packaging do not count.
func readCode(path string) (pieces [][]lex.Token, about dataFile, err error) {
	files, digest := os.DirFS(path), sha256.New()
	if ext := filepath.Ext(path); ext == ".jar" || ext == ".zip" {
		archive, err := zip.OpenReader(path)
		if err != nil {
			return nil, about, fmt.Errorf("read the code in %s: %w; name a folder or a jar of Java sources", path, err)
		}
		defer archive.Close()
		files = archive
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(name) != ".java" {
			return err
		}
		if info, err := entry.Info(); err != nil || info.Size() > maxSource {
			return err
		}
		text, err := fs.ReadFile(files, name)
		tokens := lex.Scan(string(text))
		fmt.Fprintln(digest, strings.Join(lex.Texts(tokens), " "))
		pieces = append(pieces, piecesOf(tokens)...)
		about.Count++
		return err
	})
	if err != nil {
		return nil, about, fmt.Errorf("read the code in %s: %w; name a folder or a jar of Java sources", path, err)
	}
	if about.Count == 0 {
		return nil, about, fmt.Errorf("%s holds no .java file; name a folder or a jar of Java sources", path)
	}
	about.Use, about.Name, about.Digest = "code", filepath.Base(path), fmt.Sprintf("%.8x", digest.Sum(nil))
	return pieces, about, nil
}

// piecesOf leaves out the imports.
func piecesOf(tokens []lex.Token) (pieces [][]lex.Token) {
	body := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Text == "{" })
	for at := body; at >= 0 && at+pieceStride/2 < len(tokens); at += pieceStride {
		pieces = append(pieces, tokens[at:min(at+pieceTokens, len(tokens))])
	}
	return pieces
}
