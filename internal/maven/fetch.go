package maven

import (
	"context"
	"io"
)

const dependencyPlugin = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"

// Fetch copies an artifact, given as group:name:version, into a folder. It comes
// from the repositories that the user's settings name.
func Fetch(ctx context.Context, artifact, folder string, progress io.Writer) error {
	return run(ctx, folder, progress, dependencyPlugin+":copy",
		"-Dartifact="+artifact, "-DoutputDirectory="+folder)
}
