package plugin

import (
	"context"
	"os/exec"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/protocol/kit"
)

// ErrDied is in the error of every call to a plugin whose process has gone.
var ErrDied = kit.ErrDied

// callTimeout is how long a plugin of our own may take over one call before it counts as hung.
const callTimeout = 3 * time.Minute

// Client is a fixer.Fixer and a fixer.Scorer in another process.
type Client struct {
	*kit.Client
	name string
}

// Start runs cmd, which must call Serve, and opens its fixer. What the process prints goes to log.
func Start(ctx context.Context, name string, cmd *exec.Cmd, settings Settings, log hclog.Logger) (*Client, error) {
	client, err := kit.Start(ctx, cmd, settings, callTimeout, log)
	if err != nil {
		return nil, err
	}
	return Named(name, client), nil
}

// Named takes a plugin that is running.
func Named(name string, client *kit.Client) *Client { return &Client{client, name} }

// Name implements fixer.Fixer.
func (c *Client) Name() string { return c.name }

// Status is what the fixer said of itself when it opened, or "".
func (c *Client) Status() string { return c.Info.Status }

// Propose implements fixer.Fixer.
func (c *Client) Propose(ctx context.Context, sites []fixer.Site) ([][]fixer.Candidate, error) {
	asked := make([]kit.Site, len(sites))
	for i, site := range sites {
		asked[i] = siteToKit(site)
	}
	proposed, err := c.Client.Propose(ctx, asked)
	if err != nil {
		return nil, err
	}
	candidates := make([][]fixer.Candidate, len(sites))
	for i, site := range sites {
		candidates[i] = fromKit(proposed[i], site.Node.File)
	}
	return candidates, nil
}

// Score implements fixer.Scorer. The candidates are in the site's file.
func (c *Client) Score(ctx context.Context, site fixer.Site, candidates []fixer.Candidate) ([]float64, error) {
	return c.Client.Score(ctx, siteToKit(site), toKit(candidates))
}
