//go:build buckets

package main

// The Makefile sets the tag. Tests and linters do without these, which are slow to compile.
import (
	_ "gocloud.dev/blob/azureblob"
	_ "gocloud.dev/blob/gcsblob"
	_ "gocloud.dev/blob/s3blob"
)
