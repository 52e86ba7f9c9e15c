package compiler

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

// Rebuild compiles a patch to any number of Java sources, new and deleted ones too.
// Where other files can see the change, it compiles the whole source set and all
// that depend on it. It works in box, which the caller resets. The error is an
// *UnprovenError if the build does more than javac would.
func (c *Critic) Rebuild(ctx context.Context, box *sandbox.Sandbox, files []patch.File) (*Output, error) {
	output := newOutput()
	for _, f := range files {
		output.files[filepath.Join(c.project.Root, f.Path)] = f.After
	}
	var rebuilt []string
	for _, set := range project.SourceSets(c.project) {
		own := lists.Where(files, func(f patch.File) bool { return project.SetOf(c.project, f.Path) == set })
		sources, shows := patchedSources(set, own)
		shows = shows || slices.ContainsFunc(set.Classpath, func(entry string) bool { return slices.Contains(rebuilt, entry) })
		if len(own) == 0 && !shows {
			continue
		}
		if err := c.proveSet(ctx, set); err != nil {
			return nil, err
		}
		if shows {
			rebuilt, sources = append(rebuilt, set.Classes), append(sources, c.untouched(set, own)...)
			for _, path := range classFiles(set) {
				output.files[path] = nil
			}
		}
		if len(sources) == 0 {
			continue
		}
		if err := output.Install(box); err != nil {
			return nil, err
		}
		result, err := c.javacs[set].Compile(ctx, setupIn(box, set), protocol.CompileRequest{Sources: sources})
		if err != nil {
			return nil, err
		}
		if len(result.Errors) > 0 {
			return &Output{Error: describe(result.Errors[0], sources)}, nil
		}
		output.BySet[set] = result.Classes
	}
	return output, nil
}

// patchedSources also reports whether other files can see the change.
func patchedSources(set *protocol.SourceSet, files []patch.File) (sources []protocol.Source, shows bool) {
	for _, f := range files {
		before, after := project.Decode(set, f.Before), project.Decode(set, f.After)
		if f.After != nil {
			sources = append(sources, protocol.Source{Path: f.Path, Text: after})
		}
		shows = shows || !slices.Equal(outline(java.Parse("", before), true), outline(java.Parse("", after), true))
	}
	return sources, shows
}

// untouched is for a set that has been proven, so its texts are there.
func (c *Critic) untouched(set *protocol.SourceSet, files []patch.File) []protocol.Source {
	texts, _ := c.texts()
	return lists.Where(texts[set], func(s protocol.Source) bool {
		return !slices.ContainsFunc(files, func(f patch.File) bool { return f.Path == s.Path })
	})
}

func setupIn(box *sandbox.Sandbox, set *protocol.SourceSet) protocol.CompilerSetup {
	setup := exactSetup(set)
	for i, entry := range setup.Classpath {
		setup.Classpath[i] = box.Map(entry)
	}
	return setup
}
