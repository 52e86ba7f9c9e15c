package campaign

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/protocol"
)

const recordFile = "campaign.json"

// claim makes the output folder this run's alone. A break job takes the same lock.
func claim(out string) (*flock.Flock, error) {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return nil, fmt.Errorf("make the output folder: %w; name another with the option out", err)
	}
	lock := flock.New(filepath.Join(out, ".lock"))
	ours, err := lock.TryLock()
	if err == nil && !ours {
		err = fmt.Errorf("another run is writing to %s; wait for it, or name another folder with the option out", out)
	}
	return lock, err
}

// readRecord returns the campaign that the folder belongs to, or a new one.
func readRecord(out, build, key string) (record protocol.Campaign, err error) {
	path := filepath.Join(out, recordFile)
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Join(out, "corpus")); err == nil {
			return record, fmt.Errorf("%s has a corpus, but no %s; name another folder with the option out", out, recordFile)
		}
		id := "repair-" + strings.ToLower(rand.Text()[:12])
		return protocol.Campaign{SchemaVersion: protocol.CampaignVersion, ID: id, Build: build, Key: key, Projects: []protocol.CampaignProject{}}, nil
	case err != nil:
		return record, err
	case json.Unmarshal(data, &record) != nil || record.ID == "":
		return record, fmt.Errorf("%s is damaged, or not from repaird; name another folder with the option out", path)
	case record.Build != build:
		return record, fmt.Errorf("%s holds a campaign of build %s, and this is %s, whose bugs may differ; go on with that build, or name another folder with the option out", out, record.Build, build)
	case record.Key != key:
		return record, fmt.Errorf("%s holds a campaign with other options; repeat those, or name another folder with the option out", out)
	}
	return record, nil
}

func writeRecord(out string, record protocol.Campaign) error {
	data, _ := plain.JSON(record) // It holds only text and numbers.
	return renameio.WriteFile(filepath.Join(out, recordFile), data, 0o644, renameio.WithTempDir(out))
}
