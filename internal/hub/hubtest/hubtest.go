// Package hubtest stands in for Hugging Face on loopback, in tests.
package hubtest

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// The one model that a Hub has, and the commit of its branch main.
const (
	ID     = "acme/tiny"
	Commit = "0123456789abcdef0123456789abcdef01234567"
)

// Hub serves files. As the real one does with large files, it sends requests for ONNX files on to another host.
type Hub struct {
	// Env leads to this hub, and to an empty cache in Home.
	Env  []string
	Home string

	mutex     sync.Mutex
	requests  []*http.Request
	interfere func(http.ResponseWriter, *http.Request) bool
}

// New starts a hub that lasts as long as the test.
func New(t *testing.T, files map[string][]byte) *Hub {
	h := &Hub{Home: t.TempDir()}
	store := h.serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(files[strings.TrimPrefix(r.URL.Path, "/store/")]))
	})
	endpoint := h.serve(t, func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/"+ID+"/resolve/"+Commit+"/")
		revision, listing := strings.CutPrefix(r.URL.Path, "/api/models/"+ID+"/revision/")
		switch data, known := files[name]; {
		case listing && (revision == "main" || revision == Commit):
			list(w, files)
		case listing:
			w.Header().Set("X-Error-Code", "RevisionNotFound")
			w.WriteHeader(http.StatusNotFound)
		case !known:
			w.WriteHeader(http.StatusUnauthorized)
		case strings.Contains(name, ".onnx"):
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
			w.Header().Set("X-Linked-Size", fmt.Sprint(len(data)))
			http.Redirect(w, r, store+"/store/"+name, http.StatusFound)
		default:
			w.Header().Set("Etag", fmt.Sprintf(`"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))))
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
		}
	})
	h.Env = []string{"HF_ENDPOINT=" + endpoint, "HF_HOME=" + h.Home}
	return h
}

func list(w http.ResponseWriter, files map[string][]byte) {
	var siblings []map[string]string
	for name := range files {
		siblings = append(siblings, map[string]string{"rfilename": name})
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"sha": Commit, "siblings": siblings})
}

func (h *Hub) serve(t *testing.T, answer http.HandlerFunc) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mutex.Lock()
		h.requests = append(h.requests, r)
		interfere := h.interfere
		h.mutex.Unlock()
		if interfere == nil || !interfere(w, r) {
			answer(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// Interfere has a function, unless nil, see each request first and say whether it has answered.
func (h *Hub) Interfere(f func(http.ResponseWriter, *http.Request) bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.interfere = f
}

// Requests returns those that came since the last call. The other host's paths start with /store/.
func (h *Hub) Requests() (requests []*http.Request) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	requests, h.requests = h.requests, nil
	return requests
}
