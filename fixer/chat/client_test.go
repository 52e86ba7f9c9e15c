package chat

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

const (
	key    = "sk-hush-0123456789"
	method = "int f() { return 1; }"
	fixed  = `{"choices": [{"message": {"content": "int f() { return 2; }"}}], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}`
)

var question = kit.Question{
	File: kit.File{Path: "A.java", Text: "class A { " + method + " int surroundings; }"}, Member: protocol.Span{Start: 10, End: 10 + len(method)},
	Tests: []kit.Test{{Name: "ATest#two", Failure: "expected 2"}},
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// mock gives its replies in turn, and then the last one again.
type mock struct {
	*httptest.Server
	mu    sync.Mutex
	asked []string
}

func serve(t *testing.T, replies ...http.HandlerFunc) *mock {
	m := &mock{}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		m.mu.Lock()
		m.asked = append(m.asked, fmt.Sprint(r.URL, " ", r.Header.Get("Authorization"), " ", string(body)))
		reply := replies[min(len(m.asked), len(replies))-1]
		m.mu.Unlock()
		reply(w, r)
	}))
	t.Cleanup(m.Close)
	return m
}

func (m *mock) requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.asked
}

func (m *mock) adviser(t *testing.T) adviser {
	e, err := Resolve(m.URL+"/v1/?api-version=1", []string{KeyVariable + "=" + key + "\n"})
	e.Model, e.Timeout = "small", time.Minute
	opened, failure := Open(e.settings())
	if err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	a := opened.(adviser)
	a.http.RetryWaitMin = time.Millisecond
	return a
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestPassingTroubleIsRetriedAfterTheWaitThatIsAskedFor(t *testing.T) {
	m := serve(t, answer(429, "", "Retry-After", "17"), answer(502, ""), hangUp, answer(200, fixed))
	a := m.adviser(t)
	var waits []time.Duration
	backoff := a.http.Backoff
	a.http.Backoff = func(least, most time.Duration, attempt int, r *http.Response) time.Duration {
		waits = append(waits, backoff(least, most, attempt, r))
		return 0
	}
	got, err := a.Advise(t.Context(), question)
	if err != nil || len(got.Edits) != 1 || got.Usage != (protocol.Usage{Requests: 1, InputTokens: 7, OutputTokens: 3}) || len(waits) != 3 || waits[0] != 17*time.Second {
		t.Fatalf("%+v, %v, after %v", got, err, waits)
	}
	if want := "/v1/chat/completions?api-version=1 Bearer " + key + ` {"model":"small"`; !strings.HasPrefix(m.requests()[3], want) {
		t.Error(m.requests()[3])
	}
}

func TestLastingTroubleIsExplainedWithoutTheKey(t *testing.T) {
	elsewhere := serve(t, answer(200, fixed))
	for words, c := range map[string]struct {
		reply    http.HandlerFunc
		requests int
	}{
		`401 Unauthorized: "Wrong key: ***"; check the key in REPAIR_CHAT_KEY`: {answer(401, `{"error": {"message": "Wrong key: `+key+`"}}`), 1},
		`404 Not Found: "no model"; check chat-url and chat-model`:             {answer(404, "no\nmodel"), 1},
		"the last of 4 tries":           {answer(429, "quota"), 4},
		"a wait of 1h0m0s":              {answer(429, "", "Retry-After", "3600"), 1},
		"see the server's log":          {answer(500, key), 4},
		"cannot be reached":             {hangUp, 4},
		"sent no chat completion":       {answer(200, "<html>"+key), 1},
		`but: "overloaded"`:             {answer(200, `{"error": {"message": "overloaded"}}`), 1},
		"unexpected EOF":                {answer(200, fixed[:20], "Content-Length", "999"), 1},
		"more than 4 MiB":               {answer(200, strings.Repeat(" ", 5<<20)), 1},
		"redirects to " + elsewhere.URL: {answer(307, "", "Location", elsewhere.URL+"/v1?key="+key), 1},
	} {
		m := serve(t, c.reply)
		_, err := m.adviser(t).Advise(t.Context(), question)
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hush") || len(m.requests()) != c.requests {
			t.Errorf("want %s; got %v after %d requests", words, err, len(m.requests()))
		}
	}
	if len(elsewhere.requests()) > 0 {
		t.Error("a redirect was followed")
	}
}

func TestAnEndpointThatIsSilentOrDown(t *testing.T) {
	m := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	a := m.adviser(t)
	a.http.HTTPClient.Timeout = 20 * time.Millisecond
	if _, err := a.Advise(t.Context(), question); err == nil || !strings.Contains(err.Error(), "raise chat-timeout") {
		t.Error(err)
	}
	m.Close()
	if _, err := m.adviser(t).Advise(t.Context(), question); err == nil || !strings.Contains(err.Error(), "refused); check chat-url, and that the server runs") {
		t.Error(err)
	}
}

func TestAQuestionThatIsTooLongIsShortenedAndThenGivenUp(t *testing.T) {
	full := answer(400, `{"error": {"message": "request (600 tokens) exceeds the available context size (512 tokens)"}}`)
	m := serve(t, full, answer(200, fixed), full)
	got, err := m.adviser(t).Advise(t.Context(), question)
	if asked := m.requests(); err != nil || got.Edits == nil || !strings.Contains(asked[0], "surroundings") || strings.Contains(asked[1], "surroundings") {
		t.Errorf("%+v, %v, from %q", got, err, asked)
	}
	if got, err = m.adviser(t).Advise(t.Context(), question); err != nil || got.Text != "" || !strings.Contains(got.Problem, "too long") {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestOddCompletions(t *testing.T) {
	for choice, want := range map[string]string{
		`"message": {"content": "int f() { ret"}, "finish_reason": "length"`:                       "the reply was cut off",
		`"message": {"content": null}`:                                                             "the reply has no whole method f",
		`"message": {"content": [{"type": "text", "text": "int f() { return 2; }"}]}`:              "return 2",
		`"message": {"content": "int f() { return \"` + key + `\".length(); }"}`:                   `return "***".length()`,
		`"message": {"content": "~~~\nint f() { return 2; }\n~~~\nSo"}, "finish_reason": "length"`: "return 2",
	} {
		got, err := serve(t, answer(200, `{"choices": [{`+choice+`}]}`)).adviser(t).Advise(t.Context(), question)
		if err != nil || got.Text == "" || !strings.Contains(fmt.Sprint(got.Problem, got.Edits), want) {
			t.Errorf("%s: %+v, %v", choice, got, err)
		}
	}
}
