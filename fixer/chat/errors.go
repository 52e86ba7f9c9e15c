package chat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/secrets"
)

const maxQuote = 300

var errTooLong = errors.New("the question is too long for the model's context")

// tooLong knows the words of several servers, since they share no code for it.
var tooLong = regexp.MustCompile(`(?i)context[ _](length|size|window)|(prompt|input) is too long|too many (input )?tokens|reduce the length`)

func (c *client) unreachable(err error) error {
	if isTimeout(err) {
		return fmt.Errorf("%s did not answer within %v; raise chat-timeout and budget, or take a quicker model", c.where, c.Timeout)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return fmt.Errorf("%s cannot be reached (%s); check chat-url, and that the server runs", c.where, c.scrub(err.Error()))
}

func (c *client) refusal(response *http.Response, body []byte) error {
	status := response.StatusCode
	advice := "check chat-url and chat-model"
	switch {
	case status/100 == 3:
		target := "another address"
		if u, err := response.Location(); err == nil {
			target = c.scrub(shown(u))
		}
		return fmt.Errorf("%s redirects to %s, and nothing was sent there; if you trust it, give it as chat-url", c.where, target)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		advice = cmp.Or(c.keyless, "check the key in "+KeyVariable)
	case status == http.StatusRequestEntityTooLarge || status != http.StatusTooManyRequests && tooLong.Match(body):
		return errTooLong
	case wait(response) > longestWait:
		advice = fmt.Sprintf("it asks for a wait of %v, so try again then", wait(response).Round(time.Second))
	case status == http.StatusTooManyRequests:
		advice = fmt.Sprintf("that was the last of %d tries, so check your rate limit and quota", retries+1)
	case status/100 == 5:
		advice = "see the server's log, or try again later"
	}
	return fmt.Errorf("%s answered %d %s: %s; %s", c.where, status, http.StatusText(status), c.quote(body), advice)
}

// quote returns a server's own words, in which some repeat the key.
func (c *client) quote(body []byte) string {
	var usual struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &usual) // Any other body is shown as it is.
	text := c.scrub(cmp.Or(usual.Error.Message, string(body[:min(len(body), 100*maxQuote)])))
	return `"` + plain.Clip(strings.Join(strings.Fields(text), " "), maxQuote) + `"`
}

func (c *client) scrub(text string) string {
	return secrets.New([]string{KeyVariable + "=" + c.key, "URL=" + c.url}).Scrub(text)
}
