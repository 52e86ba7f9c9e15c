package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/repaird/repaird/protocol"
)

const (
	defaultPatience = time.Minute
	maxRedirects    = 10
)

func (r *Repo) endpoint() string {
	return strings.TrimRight(cmp.Or(r.env["HF_ENDPOINT"], "https://huggingface.co"), "/")
}

// host names the endpoint in messages, without any password in it.
func (r *Repo) host() string {
	if u, err := url.Parse(r.endpoint()); err == nil && u.Host != "" {
		return u.Host
	}
	return "HF_ENDPOINT"
}

// token is the user's, from the environment or from where `hf auth login` keeps it.
func (r *Repo) token() string {
	saved, _ := os.ReadFile(cmp.Or(r.path("HF_TOKEN_PATH"), filepath.Join(r.home(), "token"))) // Most models need none.
	return strings.TrimSpace(cmp.Or(r.env["HF_TOKEN"], string(saved)))
}

// patience is how long the hub may stay silent.
func (r *Repo) patience() time.Duration {
	if seconds, _ := strconv.ParseFloat(r.env["HF_HUB_DOWNLOAD_TIMEOUT"], 64); seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	return defaultPatience
}

func (r *Repo) client() *http.Client {
	either := func(name string) string { return cmp.Or(r.env[name], r.env[strings.ToLower(name)]) }
	proxy := (&httpproxy.Config{HTTPProxy: either("HTTP_PROXY"), HTTPSProxy: either("HTTPS_PROXY"), NoProxy: either("NO_PROXY")}).ProxyFunc()
	return &http.Client{
		Transport: &http.Transport{
			Proxy:             func(request *http.Request) (*url.URL, error) { return proxy(request.URL) },
			DisableKeepAlives: true,
			// A compressed answer has another size and tag than its file.
			DisableCompression: true,
		},
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			switch first := earlier[0].URL; {
			case len(earlier) > maxRedirects:
				return errors.New("too many redirects")
			case next.URL.Host == first.Host && next.URL.Scheme == first.Scheme:
			case next.Method == http.MethodHead:
				return http.ErrUseLastResponse // The hub knows a file's checksum, and its store does not.
			default:
				next.Header.Del("Authorization")
			}
			return nil
		},
	}
}

// ask sends a request, for the bytes from an offset on, and has read take an answer that is no error.
func (r *Repo) ask(ctx context.Context, method, path string, offset int64, read func(*http.Response, io.Reader) error) error {
	if slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(r.env["HF_HUB_OFFLINE"])) {
		return fmt.Errorf("the cache in %s lacks it, and HF_HUB_OFFLINE is set; unset that once", r.in(""))
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(r.patience(), func() { cancel(fmt.Errorf("%s sent nothing for %v", r.host(), r.patience())) })
	defer watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, method, r.endpoint()+path, nil)
	if err != nil {
		return errors.New("HF_ENDPOINT is not a URL")
	}
	request.Header.Set("User-Agent", "repaird/"+protocol.Version)
	if token := r.token(); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := r.client().Do(request)
	if err != nil {
		// The URL is left out, since that of a redirect holds a signature.
		return fmt.Errorf("reach %s: %w; check the network, HTTPS_PROXY and HF_ENDPOINT", r.host(), cmp.Or(context.Cause(ctx), errors.Unwrap(err)))
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return r.refusal(response)
	}
	return read(response, watched{response.Body, func() { watchdog.Reset(r.patience()) }})
}

func (r *Repo) refusal(response *http.Response) error {
	advice := "try again later"
	switch code := response.Header.Get("X-Error-Code"); {
	case code == "RevisionNotFound":
		advice = "the model has no revision " + r.Revision
	case code == "GatedRepo":
		advice = "the model is gated, so accept its terms on its page and set HF_TOKEN"
	case slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, response.StatusCode):
		advice = "check the name, or set HF_TOKEN if the model is private"
	}
	return fmt.Errorf("%s answers %d %s; %s", r.host(), response.StatusCode, http.StatusText(response.StatusCode), advice)
}

// watched is a reader that tells of each read.
type watched struct {
	io.Reader
	heard func()
}

func (w watched) Read(p []byte) (int, error) {
	defer w.heard()
	return w.Reader.Read(p)
}
