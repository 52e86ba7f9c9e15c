package gradle

import (
	"io"

	"github.com/repaird/repaird/internal/buildtool"
)

// TrialArgs returns the command line that runs tasks in a copy of a build to the
// end, in spite of failures. A daemon that is there already would not be confined,
// and this one keeps its files in the folder temp.
func TrialArgs(root, temp string, tasks []string) []string {
	return append(append(tool.Words(root), "--no-daemon", "--continue", "--no-build-cache", "--no-configuration-cache",
		"-Dorg.gradle.daemon.registry.base="+temp, "--console=plain", "-Dorg.gradle.logging.level=lifecycle"), tasks...)
}

// NewLog returns a reader of Gradle's output.
func NewLog() buildtool.Log {
	log := &buildLog{progress: io.Discard}
	return buildtool.Log{Add: log.add, Explain: log.explain}
}
