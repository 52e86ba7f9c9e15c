package chat

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

const (
	// KeyVariable holds the endpoint's key.
	KeyVariable = "REPAIR_CHAT_KEY"
	// trustVariable lists the URLs to which a build may have code and the key sent.
	trustVariable = "REPAIR_CHAT_TRUST"
	// PluginCommand is the hidden subcommand with which the binary serves this fixer.
	PluginCommand = "chat-plugin"
)

// Endpoint is where questions go.
type Endpoint struct {
	Model   string
	Timeout time.Duration

	url, key string
	// keyless, unless empty, says why no key is sent.
	keyless string
}

// WithoutKey returns an environment that is fit for any other process.
func WithoutKey(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(v string) bool { return strings.HasPrefix(v, KeyVariable+"=") })
}

// Resolve checks the option chat-url. Under Maven or Gradle that may come from a stranger's build file,
// so there the user's environment must vouch for it: or else only this machine is asked, and without the key.
func Resolve(option string, env []string) (Endpoint, error) {
	u, err := url.Parse(option)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return Endpoint{}, errors.New("the option chat-url must be a URL such as http://localhost:8080/v1")
	case u.User != nil:
		return Endpoint{}, errors.New("the option chat-url must have no user or password in it; put the key in " + KeyVariable)
	case slices.Contains(strings.Split(u.Path, "/"), ".."):
		return Endpoint{}, errors.New("the option chat-url must have no .. in its path")
	}
	e := Endpoint{url: u.String(), key: strings.TrimSpace(jvm.Getenv(env, KeyVariable))}
	if !strings.HasSuffix(path.Clean(u.Path), completions) {
		e.url = u.JoinPath(completions).String()
	}
	vouch := fmt.Sprintf("set %s=%s in your environment", trustVariable, shown(u))
	switch trusted := jvm.Getenv(env, protocol.ParentVariable) == "" || isListed(u, jvm.Getenv(env, trustVariable)); {
	case !trusted && !isLoopback(u.Hostname()):
		return Endpoint{}, fmt.Errorf("the option chat-url would send your code to %s, and a project's build files can set it; if you want that, %s", u.Host, vouch)
	case e.key == "":
		e.keyless = "put its key in " + KeyVariable
	case !trusted:
		e.key, e.keyless = "", KeyVariable+" was not sent, since a project's build files can set chat-url; "+vouch
	case strings.ContainsFunc(e.key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return Endpoint{}, errors.New(KeyVariable + " has a space, a line end or another character that no key has; set it again")
	}
	return e, nil
}

const completions = "/chat/completions"

// isListed compares paths too, since some hosts serve many owners.
func isListed(u *url.URL, list string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(item string) bool {
		listed, err := url.Parse(strings.TrimSpace(item))
		return err == nil && listed.Scheme == u.Scheme && strings.EqualFold(listed.Host, u.Host) &&
			strings.HasPrefix(u.EscapedPath()+"/", strings.TrimSuffix(listed.EscapedPath(), "/")+"/")
	})
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// shown leaves out the query, in which some services want a key.
func shown(u *url.URL) string {
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(u.EscapedPath(), completions)
}

// Start runs this fixer in a process of the running binary. The key is in neither its arguments nor its environment.
func Start(ctx context.Context, e Endpoint, env []string, log hclog.Logger) (*kit.Client, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, PluginCommand)
	cmd.Env, cmd.Dir = WithoutKey(env), "/"
	// One answer may take two requests, each with its retries.
	return kit.Start(ctx, cmd, e.settings(), 2*(retries+1)*(e.Timeout+longestWait), log)
}

func (e Endpoint) settings() kit.Settings {
	return kit.Settings{"url": e.url, "key": e.key, "keyless": e.keyless, "model": e.Model, "timeout": e.Timeout.String()}
}

func endpointOf(s kit.Settings) (e Endpoint, err error) {
	e = Endpoint{url: s["url"], key: s["key"], keyless: s["keyless"], Model: s["model"]}
	e.Timeout, err = time.ParseDuration(s["timeout"])
	return e, err
}
