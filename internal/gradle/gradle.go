// Package gradle asks a Gradle build for its model, and has it run its tests.
package gradle

import (
	"context"
	_ "embed"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/repaird/repaird/internal/assets"
	"github.com/repaird/repaird/internal/buildtool"
	"github.com/repaird/repaird/internal/home"
	"github.com/repaird/repaird/protocol"
)

var (
	tool          = buildtool.Tool{Name: "gradle", Release: "Gradle 8", Wrapper: "gradlew"}
	settingsFiles = []string{"settings.gradle", "settings.gradle.kts"}

	// Files are the names of the files that make a folder part of a Gradle build.
	Files = slices.Concat([]string{"build.gradle", "build.gradle.kts"}, settingsFiles)
	// Inputs are the other files that Gradle reads from such a folder unasked.
	Inputs = []string{"gradle.properties", "gradle/libs.versions.toml"}
)

//go:embed repair.init.gradle
var initScript []byte

// Model compiles the whole Gradle build that has a project in the folder dir,
// and returns its model with absolute paths. It writes a line to progress for
// each slow step.
func Model(ctx context.Context, dir string, progress io.Writer) (*protocol.Project, error) {
	plugin, err := assets.Path("gradle-plugin.jar")
	if err != nil {
		return nil, err
	}
	return buildtool.Model(func(file string) error {
		script := filepath.Join(filepath.Dir(file), "repair.init.gradle")
		if err := os.WriteFile(script, initScript, 0o600); err != nil {
			return err
		}
		log := &buildLog{progress: progress}
		// No entry of the configuration cache would be used again, as the file's name is new each time.
		return run(ctx, dir, log, "--init-script", script, "-Drepair.plugin="+plugin,
			"--no-configuration-cache", "-Dorg.gradle.unsafe.isolated-projects=false", "--no-configure-on-demand",
			":repairModel", "--model-file="+file)
	})
}

// RunTests runs `gradle test` in every project. Tests that fail are no error: the reports have them.
func RunTests(ctx context.Context, dir string) error {
	log := &buildLog{progress: io.Discard}
	// From the build cache would come the reports of some earlier run.
	if err := run(ctx, dir, log, "test", "--continue", "--no-build-cache"); !log.onlyTestsFailed() {
		return err
	}
	return ctx.Err()
}

// TestCommand returns `gradle test`, which fails if a test does.
func TestCommand(ctx context.Context, dir string) (*exec.Cmd, error) {
	return command(ctx, dir, "test", "--no-build-cache")
}

func run(ctx context.Context, dir string, log *buildLog, args ...string) error {
	cmd, err := command(ctx, dir, args...)
	if err != nil {
		return err
	}
	return buildtool.Run(ctx, cmd, log.add, log.explain)
}

// command names dir and not the root, since only Gradle knows whether
// the settings above a folder include it. It overrides a log level that the
// build may have set.
func command(ctx context.Context, dir string, args ...string) (*exec.Cmd, error) {
	common := []string{"--project-dir", dir, "--console=plain", "-Dorg.gradle.logging.level=lifecycle"}
	if home.InCI() {
		common = append(common, "--no-daemon")
	}
	return tool.Command(ctx, wrapperFolder(dir), append(common, args...)...)
}

// wrapperFolder returns where the build's wrapper would lie.
func wrapperFolder(dir string) string {
	for folder := range buildtool.Upwards(dir) {
		if buildtool.Holds(folder, settingsFiles...) || buildtool.Holds(folder, tool.Wrapper) {
			return folder
		}
	}
	return dir
}
