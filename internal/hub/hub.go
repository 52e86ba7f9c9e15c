// Package hub fetches files from Hugging Face into the cache that its own clients use.
package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// maxListing bounds the description of a repository, in bytes.
const maxListing = 16 << 20

// Repo is a model's repository at one revision.
type Repo struct {
	// ID is OWNER/NAME.
	ID       string
	Revision string

	env    map[string]string
	commit string
}

// Parse reads OWNER/NAME or OWNER/NAME@REVISION, and returns nil for anything
// else. env is the user's environment, which says where the hub and the cache are.
func Parse(name string, env []string) *Repo {
	m := regexp.MustCompile(`^(\w[\w-]*/\w[\w.-]*)(?:@(\w[\w./+-]*))?$`).FindStringSubmatch(name)
	if m == nil || strings.Contains(name, "..") || strings.Contains(m[1], "--") {
		return nil
	}
	r := &Repo{ID: m[1], Revision: cmp.Or(m[2], "main"), env: map[string]string{}}
	for _, entry := range env {
		key, value, _ := strings.Cut(entry, "=")
		r.env[key] = value
	}
	return r
}

// path returns a variable that names a file, in which ~ may stand for the home folder.
func (r *Repo) path(variable string) string {
	if rest, ok := strings.CutPrefix(r.env[variable], "~/"); ok {
		return filepath.Join(r.env["HOME"], rest)
	}
	return r.env[variable]
}

func (r *Repo) home() string {
	return cmp.Or(r.path("HF_HOME"), filepath.Join(cmp.Or(r.path("XDG_CACHE_HOME"), filepath.Join(r.env["HOME"], ".cache")), "huggingface"))
}

// in returns a path in the repository's folder, under the cache's root or one of its own folders.
func (r *Repo) in(area string, names ...string) string {
	root := cmp.Or(r.path("HF_HUB_CACHE"), filepath.Join(r.home(), "hub"))
	if !filepath.IsAbs(root) {
		root = filepath.Join(r.env["PWD"], root) // The daemon's own folder is another.
	}
	return filepath.Join(root, area, "models--"+strings.Replace(r.ID, "/", "--", 1), filepath.Join(names...))
}

func isHash(text string, digits ...int) bool {
	return slices.Contains(digits, len(text)) && strings.Trim(text, "0123456789abcdef") == ""
}

// Cached returns the folder with what was fetched of the revision before, or "". It opens no connection.
func (r *Repo) Cached() string {
	commit := r.Revision
	if ref, err := os.ReadFile(r.in("", "refs", r.Revision)); err == nil {
		commit = strings.TrimSpace(string(ref))
	}
	if !isHash(commit, 40) {
		return ""
	}
	return r.in("", "snapshots", commit)
}

// List asks which commit the revision is now, and returns the names of its files.
func (r *Repo) List(ctx context.Context) ([]string, error) {
	var listing struct {
		SHA      string
		Siblings []struct{ RFilename string }
	}
	err := r.ask(ctx, http.MethodGet, "/api/models/"+r.ID+"/revision/"+url.PathEscape(r.Revision), 0, func(_ *http.Response, body io.Reader) error {
		if json.NewDecoder(io.LimitReader(body, maxListing)).Decode(&listing) != nil || !isHash(listing.SHA, 40) {
			return fmt.Errorf("%s does not answer as Hugging Face does; check HF_ENDPOINT", r.host())
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.commit = listing.SHA
	var names []string
	for _, file := range listing.Siblings {
		if fs.ValidPath(file.RFilename) {
			names = append(names, file.RFilename)
		}
	}
	return names, nil
}

// Folder is where Fetch puts the files that List named.
func (r *Repo) Folder() string { return r.in("", "snapshots", r.commit) }

// Remember makes Folder the one that Cached returns.
func (r *Repo) Remember() error {
	if r.Revision == r.commit {
		return nil
	}
	ref := r.in("", "refs", r.Revision)
	if err := os.MkdirAll(filepath.Dir(ref), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(ref, []byte(r.commit), 0o644)
}
