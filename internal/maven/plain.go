package maven

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/repaird/repaird/internal/buildtool"
)

// Root returns the folder of the reactor that dir belongs to.
func Root(dir string) (string, error) { return findRoot(dir) }

// Goal returns the full name of one of the plugin's goals.
func Goal(name string) string { return plugin + ":" + name }

// Plain runs Maven as a user would, in the environment env and with no JVM flags of ours.
func Plain(ctx context.Context, dir string, env []string, args ...string) error {
	cmd, err := tool.Command(ctx, dir, append([]string{"--batch-mode"}, args...)...)
	if err != nil {
		return err
	}
	cmd.Env = env
	log := NewLog()
	return buildtool.Run(ctx, cmd, log.Add, log.Explain)
}

var release = regexp.MustCompile(`Apache Maven (\d[\w.-]*)`)

// Version returns that of the Maven which builds dir.
func Version(ctx context.Context, dir string) (string, error) {
	cmd, err := command(ctx, dir, []string{"--version"})
	if err != nil {
		return "", err
	}
	output, err := cmd.Output()
	if m := release.FindSubmatch(output); m != nil {
		return string(m[1]), nil
	}
	return "unknown", err
}

// Resolve returns the jars of artifacts, each given as group:name:version, and of all
// that they need. It writes a POM into folder.
func Resolve(ctx context.Context, folder string, artifacts ...string) ([]string, error) {
	pom := "<project><modelVersion>4.0.0</modelVersion><groupId>" + pluginGroup + "</groupId><artifactId>resolve</artifactId><version>1</version><dependencies>"
	for _, artifact := range artifacts {
		part := strings.Split(artifact, ":")
		pom += fmt.Sprintf("<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>", part[0], part[1], part[2])
	}
	if err := os.WriteFile(filepath.Join(folder, "pom.xml"), []byte(pom+"</dependencies></project>"), 0o644); err != nil {
		return nil, err
	}
	if err := run(ctx, folder, io.Discard, dependencyPlugin+":build-classpath", "-Dmdep.outputFile=classpath", "-DoutputEncoding=UTF-8"); err != nil {
		return nil, err
	}
	classpath, err := os.ReadFile(filepath.Join(folder, "classpath"))
	return filepath.SplitList(string(classpath)), err
}
