package hub

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/repaird/repaird/internal/hub/hubtest"
)

const large = "onnx/model.onnx"

var files = map[string][]byte{"config.json": []byte("{}"), large: bytes.Repeat([]byte("weights "), 300_000), "../outside": nil}

func fetchAll(ctx context.Context, r *Repo) error {
	names, err := r.List(ctx)
	for _, name := range names {
		if err == nil {
			err = r.Fetch(ctx, name, func(string) {})
		}
	}
	if err != nil {
		return err
	}
	return r.Remember()
}

func wantWhole(t *testing.T, r *Repo) {
	t.Helper()
	for _, name := range []string{"config.json", large} {
		if data, err := os.ReadFile(filepath.Join(r.Cached(), name)); !bytes.Equal(data, files[name]) {
			t.Errorf("%s has %d bytes: %v", name, len(data), err)
		}
	}
}

func inStore(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/store/") }

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"Qwen/Qwen2.5-Coder-0.5B": "Qwen/Qwen2.5-Coder-0.5B main", "a/b@refs/pr/1": "a/b refs/pr/1",
		"model": "", "./a/b": "", "../b": "", "/a/b": "", "a/b/c": "", "a/b@../c": "", "a/b@": "", "a--b/c": "", "a/b c": "",
	} {
		if r := Parse(name, nil); (r == nil) != (want == "") || r != nil && r.ID+" "+r.Revision != want {
			t.Errorf("%s gave %+v", name, r)
		}
	}
}

func TestWhereTheCacheIs(t *testing.T) {
	env := []string{"HOME=/h"}
	for _, c := range [][2]string{
		{"PWD=/p", "/h/.cache/huggingface/hub"}, {"XDG_CACHE_HOME=/x", "/x/huggingface/hub"},
		{"HF_HOME=~/hf", "/h/hf/hub"}, {"HF_HUB_CACHE=/c", "/c"}, {"HF_HUB_CACHE=c", "/p/c"},
	} {
		env = append(env, c[0])
		if got := Parse("a/b@"+hubtest.Commit, env).Cached(); got != c[1]+"/models--a--b/snapshots/"+hubtest.Commit {
			t.Errorf("%v gave %s", env, got)
		}
	}
}

func TestJobsAtOnceFetchOnceAndOnlyTheHubSeesTheToken(t *testing.T) {
	h := hubtest.New(t, files)
	var group errgroup.Group
	for range 3 {
		group.Go(func() error {
			return fetchAll(t.Context(), Parse(hubtest.ID, append(slices.Clip(h.Env), "HF_TOKEN=sesame")))
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	wantWhole(t, Parse(hubtest.ID, h.Env))
	// The blob's name is what `git hash-object` gives for the file.
	link, _ := os.Readlink(filepath.Join(h.Home, "hub/models--acme--tiny/snapshots", hubtest.Commit, "config.json"))
	if link != "../../blobs/9e26dfeeb6e641a33dae4961196235bdb965b21b" {
		t.Errorf("the snapshot links to %q", link)
	}
	downloads := 0
	for _, r := range h.Requests() {
		if inStore(r) {
			downloads++
		}
		if token := r.Header.Get("Authorization"); (token == "Bearer sesame") == inStore(r) || strings.Contains(r.URL.Path, "outside") {
			t.Errorf("%s came with %q", r.URL, token)
		}
	}
	if downloads != 1 {
		t.Errorf("%d downloads", downloads)
	}
}

func TestADownloadThatFailsIsNotUsedAndGoesOn(t *testing.T) {
	const sent = 1_500_000
	start := func(w http.ResponseWriter) {
		w.Header().Set("Content-Length", fmt.Sprint(len(files[large])))
		_, _ = w.Write(files[large][:sent])
	}
	for _, c := range []struct {
		fail          http.HandlerFunc
		env           string
		want, resumed string
	}{
		{func(w http.ResponseWriter, _ *http.Request) { start(w) }, "", "broke off after 1500000 of 2400000 bytes", "bytes=1500000-"},
		{func(w http.ResponseWriter, r *http.Request) { start(w); <-r.Context().Done() }, "HF_HUB_DOWNLOAD_TIMEOUT=2", "sent nothing for 2s", "bytes="},
		{func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.ToUpper(files[large])) }, "", "does not match its checksum", ""},
		{func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) }, "", "429 Too Many Requests; try again later", ""},
	} {
		h := hubtest.New(t, files)
		h.Interfere(func(w http.ResponseWriter, r *http.Request) bool {
			if inStore(r) {
				c.fail(w, r)
			}
			return inStore(r)
		})
		r := Parse(hubtest.ID, append(h.Env, c.env))
		err := fetchAll(t.Context(), r)
		if _, absent := os.Stat(filepath.Join(r.Folder(), large)); !strings.Contains(fmt.Sprint(err), c.want) || absent == nil || r.Cached() != "" {
			t.Errorf("%q: got %v, and the file: %v", c.want, err, absent)
		}
		h.Interfere(nil)
		h.Requests()
		if err := fetchAll(t.Context(), Parse(hubtest.ID, h.Env)); err != nil {
			t.Fatal(err)
		}
		wantWhole(t, r)
		requests := h.Requests()
		if got := requests[slices.IndexFunc(requests, inStore)].Header.Get("Range"); !strings.HasPrefix(got, c.resumed) || (got == "") != (c.resumed == "") {
			t.Errorf("%q: went on with %q", c.want, got)
		}
	}
}

func TestAnInterruptEndsADownload(t *testing.T) {
	h := hubtest.New(t, files)
	ctx, cancel := context.WithCancel(t.Context())
	h.Interfere(func(_ http.ResponseWriter, r *http.Request) bool {
		if inStore(r) {
			cancel()
			<-r.Context().Done()
		}
		return inStore(r)
	})
	if err := fetchAll(ctx, Parse(hubtest.ID, h.Env)); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRefusals(t *testing.T) {
	h := hubtest.New(t, files)
	refused := func(name, env, want string) {
		t.Helper()
		if err := fetchAll(t.Context(), Parse(name, append(h.Env, env))); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s with %s gave %v", name, env, err)
		}
	}
	if refused(hubtest.ID, "HF_HUB_OFFLINE=true", "HF_HUB_OFFLINE is set"); len(h.Requests()) > 0 {
		t.Error("a request was sent offline")
	}
	refused("acme/absent", "", "401 Unauthorized; check the name, or set HF_TOKEN")
	refused(hubtest.ID+"@v9", "", "has no revision v9")
	refused(hubtest.ID, "HF_ENDPOINT=%", "HF_ENDPOINT is not a URL")
	refused(hubtest.ID, "HF_HUB_CACHE=/dev/null/cache", "name a cache that can be written")
	h.Interfere(func(w http.ResponseWriter, _ *http.Request) bool {
		_, err := fmt.Fprint(w, "<html>Log in to our network")
		return err == nil
	})
	refused(hubtest.ID, "", "does not answer as Hugging Face does")
	h.Interfere(func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("X-Error-Code", "GatedRepo")
		w.WriteHeader(http.StatusForbidden)
		return true
	})
	refused(hubtest.ID, "", "accept its terms")
}
