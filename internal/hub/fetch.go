package hub

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

const (
	progressEvery = 5 * time.Second
	// quietBelow is the size in bytes of a file that is not worth a line.
	quietBelow = 1 << 20
)

// blob is a file's content. Its hash is git's, or the SHA-256 of a large file.
type blob struct {
	name, url, hash string
	size            int64
}

// Fetch puts a file that List named into Folder, unless it is there. It appears
// only once its checksum is right, and a later call goes on where this one broke off.
func (r *Repo) Fetch(ctx context.Context, name string, progress func(line string)) error {
	link := filepath.Join(r.Folder(), name)
	if _, err := os.Stat(link); err == nil {
		return nil
	}
	b, err := r.describe(ctx, name)
	if err == nil {
		err = r.store(ctx, b, progress)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(link), 0o755)
	}
	if err == nil {
		err = renameio.Symlink(strings.Repeat("../", 2+strings.Count(name, "/"))+"blobs/"+b.hash, link)
	}
	if err != nil {
		return fmt.Errorf("fetch %s: %w", name, err)
	}
	return nil
}

func (r *Repo) describe(ctx context.Context, name string) (blob, error) {
	b := blob{name: name, url: (&url.URL{Path: "/" + r.ID + "/resolve/" + r.commit + "/" + name}).EscapedPath()}
	err := r.ask(ctx, http.MethodHead, b.url, 0, func(response *http.Response, _ io.Reader) (err error) {
		header := response.Header
		b.hash = strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), "W/"), `"`)
		b.size, err = strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
		if err != nil || !isHash(b.hash, 40, 64) {
			return fmt.Errorf("%s gives no size and checksum for it; check HF_ENDPOINT", r.host())
		}
		return nil
	})
	return b, err
}

// store holds the lock that Hugging Face's own clients take.
func (r *Repo) store(ctx context.Context, b blob, progress func(string)) error {
	if err := errors.Join(os.MkdirAll(r.in("", "blobs"), 0o755), os.MkdirAll(r.in(".locks"), 0o755)); err != nil {
		return fmt.Errorf("%w; name a cache that can be written with HF_HUB_CACHE", err)
	}
	lock := flock.New(r.in(".locks", b.hash+".lock"))
	if _, err := lock.TryLockContext(ctx, time.Second/10); err != nil {
		return err
	}
	defer lock.Close()
	path := r.in("", "blobs", b.hash)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	part, err := os.OpenFile(path+".incomplete", os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer part.Close()
	if err := r.complete(ctx, b, part, progress); err != nil {
		return err
	}
	if err := b.verify(part); err != nil {
		return errors.Join(err, os.Remove(part.Name()))
	}
	if err := part.Sync(); err != nil {
		return err
	}
	return os.Rename(part.Name(), path)
}

// complete appends what part lacks.
func (r *Repo) complete(ctx context.Context, b blob, part *os.File, progress func(string)) error {
	have, err := part.Seek(0, io.SeekEnd)
	if err != nil || have >= b.size {
		return err
	}
	return r.ask(ctx, http.MethodGet, b.url, have, func(response *http.Response, body io.Reader) error {
		if response.StatusCode != http.StatusPartialContent {
			if have, err = 0, part.Truncate(0); err != nil {
				return err
			}
		}
		for said := (time.Time{}); have < b.size; {
			if b.size >= quietBelow && time.Since(said) > progressEvery {
				progress(fmt.Sprintf("Fetching %s of %s: %d of %d MB", b.name, r.ID, have/1e6, b.size/1e6))
				said = time.Now()
			}
			n, err := io.CopyN(part, body, min(b.size-have, quietBelow))
			if have += n; err != nil {
				return fmt.Errorf("it broke off after %d of %d bytes (%w); run again to go on from there", have, b.size, err)
			}
		}
		return nil
	})
}

func (b blob) verify(file *os.File) error {
	sum := sha256.New()
	if isHash(b.hash, 40) {
		sum = sha1.New()
		fmt.Fprintf(sum, "blob %d\x00", b.size)
	}
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, b.size+1)); err != nil {
		return err
	}
	if fmt.Sprintf("%x", sum.Sum(nil)) != b.hash {
		return errors.New("what arrived does not match its checksum; run again")
	}
	return nil
}
