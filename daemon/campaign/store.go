package campaign

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/gcerrors"

	"github.com/repaird/repaird/breaker/corpus"
)

// A campaign's place in the store has these, and a folder for each project that is laid out as a corpus.
const (
	markerFile  = "campaign"
	modelFolder = "model"
)

// storeAddress returns a bucket's URL, or a folder's absolute path.
func storeAddress(given string) (string, error) {
	if !strings.Contains(given, "://") {
		return filepath.Abs(given)
	}
	u, err := url.Parse(given)
	if err != nil {
		return "", errors.New("the option store is neither a folder nor a URL such as s3://BUCKET")
	}
	if decoded, _ := url.QueryUnescape(given); strings.Contains(decoded, "@") && u.Scheme != fileblob.Scheme {
		return "", errors.New("the option store has credentials, which would be kept in Temporal's history; give them to each machine in its cloud's usual variables")
	}
	switch {
	case u.Scheme == fileblob.Scheme:
		return filepath.Abs(u.Host + u.Path)
	case !blob.DefaultURLMux().ValidBucketScheme(u.Scheme):
		return "", fmt.Errorf("the option store begins with %s://, and this build knows only %v; name a folder, or one of those", u.Scheme, blob.DefaultURLMux().BucketSchemes())
	}
	return given, nil
}

func openStore(ctx context.Context, address, campaign string) (bucket *blob.Bucket, err error) {
	if filepath.IsAbs(address) {
		// A temporary file elsewhere could not be renamed onto a shared disk.
		bucket, err = fileblob.OpenBucket(address, &fileblob.Options{NoTempDir: true, Metadata: fileblob.MetadataDontWrite})
	} else {
		bucket, err = blob.OpenBucket(ctx, address)
	}
	if err != nil {
		return nil, err
	}
	return blob.PrefixedBucket(bucket, campaign+"/"), nil
}

// mirror copies files between a folder of the store and one of this machine.
type mirror struct {
	bucket        *blob.Bucket
	remote, local string
}

func (m mirror) path(name string) string { return filepath.Join(m.local, name) }

func (m mirror) stored(ctx context.Context, name string) (bool, error) {
	return m.bucket.Exists(ctx, path.Join(m.remote, name))
}

func (m mirror) holds(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}

// get reports whether this machine has the file afterwards. It appears whole or not at all.
func (m mirror) get(ctx context.Context, name string) (found bool, err error) {
	if m.holds(name) {
		return true, nil
	}
	content, err := m.bucket.NewReader(ctx, path.Join(m.remote, name), nil)
	if gcerrors.Code(err) == gcerrors.NotFound {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("read the store: %w", err)
	}
	defer content.Close()
	folder := filepath.Dir(m.path(name))
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return false, err
	}
	file, err := renameio.NewPendingFile(m.path(name), renameio.WithTempDir(folder), renameio.WithPermissions(0o644))
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Cleanup() }()
	if _, err := io.Copy(file, content); err != nil {
		return false, fmt.Errorf("copy %s from the store: %w", name, err)
	}
	return true, file.CloseAtomicallyReplace()
}

// getAll fails if one is missing.
func (m mirror) getAll(ctx context.Context, names ...string) error {
	for _, name := range names {
		if found, err := m.get(ctx, name); err != nil {
			return err
		} else if !found {
			return fmt.Errorf("the store lacks %s; if it was emptied, run the campaign's command again", path.Join(m.remote, name))
		}
	}
	return nil
}

func (m mirror) put(ctx context.Context, name string, options blob.WriterOptions) error {
	file, err := os.Open(m.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	options.ContentType = "application/octet-stream"
	if err := m.bucket.Upload(ctx, path.Join(m.remote, name), file, &options); err != nil {
		return fmt.Errorf("write to the store: %w", err)
	}
	return nil
}

// putPart keeps what is there. A worker that was given up for lost may yet bring a part
// again, and the client and the workflow have to count the same one.
func (m mirror) putPart(ctx context.Context, part int) error {
	err := m.put(ctx, corpus.PartFile(part), blob.WriterOptions{IfNotExist: true})
	if gcerrors.Code(err) == gcerrors.FailedPrecondition {
		return nil
	}
	return err
}

// begin stores all of a corpus but its parts. The manifest comes last and is
// never replaced, so it settles the project's commit for all shards.
func (m mirror) begin(ctx context.Context) error {
	if err := errors.Join(m.put(ctx, corpus.ProjectFile, blob.WriterOptions{}), m.put(ctx, corpus.TestsFile, blob.WriterOptions{})); err != nil {
		return err
	}
	return m.put(ctx, corpus.ManifestFile, blob.WriterOptions{IfNotExist: true})
}

// advance fetches and counts parts as far as they follow each other.
func (m mirror) advance(ctx context.Context, tally *corpus.Tally) error {
	for !tally.Finished() {
		name := corpus.PartFile(tally.Parts)
		found, err := m.get(ctx, name)
		if found && err == nil {
			err = tally.Read(m.path(name), nil)
		}
		if !found || err != nil {
			return err
		}
	}
	return nil
}
