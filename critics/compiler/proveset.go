package compiler

import (
	"archive/zip"
	"context"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// proveSet returns an *UnprovenError unless javac alone makes a set's classes, from its written sources alone.
func (c *Critic) proveSet(ctx context.Context, set *protocol.SourceSet) error {
	if proof, known := c.proofs.Load(set); known {
		err, _ := proof.(error)
		return err
	}
	obstacle, err := c.obstacle(ctx, set)
	if err != nil {
		return err
	}
	if obstacle != "" {
		err = &UnprovenError{obstacle}
	}
	c.proofs.Store(set, err)
	return err
}

func (c *Critic) obstacle(ctx context.Context, set *protocol.SourceSet) (string, error) {
	if len(set.ModulePath) > 0 {
		return "the sources are in a named module", nil
	}
	if processes(set) {
		return "the build runs annotation processors", nil
	}
	texts, err := c.texts()
	if err != nil {
		return "", err
	}
	result := &protocol.CompileResult{}
	if len(texts[set]) > 0 {
		if result, err = c.javacs[set].Compile(ctx, exactSetup(set), protocol.CompileRequest{Sources: texts[set]}); err != nil {
			return "", err
		}
	}
	if len(result.Errors) > 0 {
		return "javac rejects the unpatched sources: " + describe(result.Errors[0], texts[set]), nil
	}
	return difference(set, texts[set], result.Classes), nil
}

func difference(set *protocol.SourceSet, sources []protocol.Source, classes []protocol.Class) string {
	ours := map[string]bool{}
	for _, class := range classes {
		ours[classfile.Path(set.Classes, class.Name)] = true
	}
	for _, path := range classFiles(set) {
		if !ours[path] {
			return "the build makes " + filepath.Base(path) + " from something other than the written sources, or needs cleaning"
		}
	}
	for i, source := range sources {
		if class := wovenIn(set, classes, i); class != "" {
			return "the build rewrites the classes of " + source.Path + " after javac"
		}
	}
	return ""
}

// classFiles leaves out package-info, which Maven may add by itself.
func classFiles(set *protocol.SourceSet) []string {
	return lists.Where(project.Files(".class", set.Classes), func(path string) bool { return !strings.HasSuffix(path, "-info.class") })
}

var processorOption = regexp.MustCompile(`^--?processor`)

// processes reports whether annotation processors run, which may turn any
// declaration into other sources and resources.
func processes(set *protocol.SourceSet) bool {
	return !slices.Contains(set.Options, "-proc:none") &&
		(slices.ContainsFunc(set.Options, processorOption.MatchString) || slices.ContainsFunc(set.Classpath, hasProcessor))
}

func hasProcessor(entry string) bool {
	const service = "META-INF/services/javax.annotation.processing.Processor"
	jar, err := zip.OpenReader(entry)
	if err != nil {
		return len(project.Files("", filepath.Join(entry, service))) > 0
	}
	defer func() { _ = jar.Close() }()
	_, err = fs.Stat(jar, service)
	return err == nil
}

// Strict reports whether the build makes errors of what schemata let pass.
func Strict(set *protocol.SourceSet) bool {
	return slices.ContainsFunc(set.Options, func(o string) bool { return o == "-Werror" || strings.HasPrefix(o, "-Xplugin:ErrorProne") })
}
