package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/klauspost/compress/zstd"
)

func replace(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}

func writeLines[T any](path string, records []T) error {
	var data bytes.Buffer
	compressor, _ := zstd.NewWriter(&data, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true)) // Only options can be wrong here.
	encoder := json.NewEncoder(compressor)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return errors.Join(compressor.Close(), replace(path, data.Bytes()))
}

func readLines[T any](path string) (records []T, err error) {
	err = decompress(path, func(content io.Reader) error {
		for decoder := json.NewDecoder(content); ; {
			var record T
			if err := decoder.Decode(&record); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			records = append(records, record)
		}
	})
	return records, err
}

func decompress(path string, use func(io.Reader) error) error {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		// zstd takes an empty file for empty content, and we never write one.
		if info, _ := file.Stat(); info.Size() == 0 {
			err = io.ErrUnexpectedEOF
		}
	}
	if err == nil {
		content, _ := zstd.NewReader(file, zstd.WithDecoderConcurrency(1)) // Only options can be wrong here.
		defer content.Close()
		err = use(content)
	}
	if err != nil {
		return fmt.Errorf("read %s: %w; if it is damaged, copy the corpus again", path, err)
	}
	return nil
}
