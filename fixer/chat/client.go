package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/repaird/repaird/protocol"
)

const (
	retries = 3
	// longestWait is the most that Retry-After may ask for.
	longestWait = time.Minute
	maxBody     = 4 << 20
)

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type completion struct {
	text string
	// cut says that the model was stopped at the endpoint's limit of tokens.
	cut   bool
	usage protocol.Usage
}

type client struct {
	Endpoint
	http *retryablehttp.Client
	// where names the endpoint in messages.
	where string
}

func newClient(e Endpoint) (*client, error) {
	u, err := url.Parse(e.url)
	if err != nil {
		return nil, err
	}
	h := retryablehttp.NewClient()
	h.Logger, h.RetryMax, h.CheckRetry, h.ErrorHandler = nil, retries, worthRetrying, retryablehttp.PassthroughErrorHandler
	h.HTTPClient.Timeout = e.Timeout
	// The code and the key go where the user has said, and nowhere else.
	h.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{Endpoint: e, http: h, where: shown(u)}, nil
}

// worthRetrying gives up at once where nothing listens, and on a timeout: the next request would take as long, and be paid for again.
func worthRetrying(ctx context.Context, response *http.Response, err error) (bool, error) {
	unknown, _ := errors.AsType[*net.DNSError](err)
	if isTimeout(err) || errors.Is(err, syscall.ECONNREFUSED) || unknown != nil && unknown.IsNotFound || wait(response) > longestWait {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

func isTimeout(err error) bool {
	timeout, ok := errors.AsType[net.Error](err)
	return ok && timeout.Timeout()
}

// wait is what the response's Retry-After asks for, or 0.
func wait(response *http.Response) time.Duration {
	return retryablehttp.DefaultBackoff(0, 0, 0, response)
}

// complete sets no temperature and no limit of tokens, since endpoints differ in which they refuse.
func (c *client) complete(ctx context.Context, messages []message) (completion, error) {
	body, err := json.Marshal(struct {
		Model    string    `json:"model,omitempty"`
		Messages []message `json:"messages"`
	}{c.Model, messages})
	if err != nil {
		return completion{}, err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.url, body)
	if err != nil {
		return completion{}, c.unreachable(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "repaird/"+protocol.Version)
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return completion{}, c.unreachable(err)
	}
	defer response.Body.Close()
	switch body, err = io.ReadAll(io.LimitReader(response.Body, maxBody+1)); {
	case err != nil:
		return completion{}, c.unreachable(err)
	case response.StatusCode != http.StatusOK:
		return completion{}, c.refusal(response, body)
	case len(body) > maxBody:
		return completion{}, fmt.Errorf("%s sent a reply of more than %d MiB; check chat-url", c.where, maxBody>>20)
	}
	return c.decode(body)
}

func (c *client) decode(body []byte) (completion, error) {
	var reply struct {
		Choices []struct {
			Message struct{ Content content }
			Finish  string `json:"finish_reason"`
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
		}
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return completion{}, fmt.Errorf("%s sent no chat completion, but: %s; chat-url is the base of an OpenAI-compatible API, and mostly ends in /v1", c.where, c.quote(body))
	}
	text := string(reply.Choices[0].Message.Content)
	if len(c.key) >= shortestKey {
		text = strings.ReplaceAll(text, c.key, "***")
	}
	return completion{text, reply.Choices[0].Finish == "length", protocol.Usage{InputTokens: reply.Usage.Input, OutputTokens: reply.Usage.Output}}, nil
}

// shortestKey spares the likes of "none", which servers without keys are often given.
const shortestKey = 6

// content is a string, or a list of parts of which some are text.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, part := range parts {
		*c += content(part.Text)
	}
	return nil
}
