package campaign

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hashicorp/go-hclog"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"

	"github.com/repaird/repaird/protocol"
)

// connect takes TLS, the API key and the namespace from Temporal's own variables and file.
func connect(ctx context.Context, address string) (client.Client, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return nil, fmt.Errorf("read Temporal's settings: %w; check the TEMPORAL_ variables and temporal.toml", err)
	}
	options.HostPort = cmp.Or(address, options.HostPort, client.DefaultHostPort)
	options.Logger = hclog.New(&hclog.LoggerOptions{Name: "temporal", Level: hclog.Warn, Exclude: reportedByUs})
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("connect to Temporal at %s: %w; check the address, and the TEMPORAL_ variables for TLS and the API key", options.HostPort, err)
	}
	return c, nil
}

// reportedByUs drops what only repeats that a shard has failed or was stopped.
func reportedByUs(_ hclog.Level, message string, _ ...any) bool {
	return message == "Activity error." || message == "RecordActivityHeartbeat with error"
}

// buildOf identifies the executable that breaks code, and this one beside it. A version's
// number would not do: any change to a rule or to the model gives a seed other bugs.
func buildOf(repair string) (string, error) {
	hash := sha256.New()
	for _, path := range []string{repair, filepath.Join(filepath.Dir(repair), protocol.CampaignExecutable)} {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		if file.Close(); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil)), nil
}

// queue has the workflows and their short activities. Each build has its own, so no other build's worker is given a shard.
func queue(build string) string { return "repair-" + build }

func shardQueue(queue string) string { return queue + "-shards" }
