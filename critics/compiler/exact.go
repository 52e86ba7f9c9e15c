package compiler

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Exact compiles the patched file with the build's own options. Where the
// change shows outside the file, as a constant's value or a signature does,
// the files that may use it are compiled again too.
func (c *Critic) Exact(ctx context.Context, change *critics.Change) (*Output, error) {
	if err := c.Prove(ctx, change.Source); err != nil {
		return nil, err
	}
	patched := protocol.Source{Path: change.Source.Path, Text: java.Apply(change.Source.Text, change.AllEdits())}
	users, err := c.users(change)
	if err != nil {
		return nil, err
	}
	output := newOutput()
	output.files[change.Source.Abs] = change.Source.Patched(change.AllEdits())
	// Later sets get the earlier sources as well, since their new classes are not on disk.
	sources, compiled := []protocol.Source{patched}, 0
	for _, set := range project.SourceSets(c.project) {
		if len(users[set]) == 0 && set != change.Source.Set {
			continue
		}
		sources = append(sources, users[set]...)
		setup := exactSetup(set)
		if compiled == 0 {
			setup = moduleSetup(set)
		}
		result, err := c.javacs[set].Compile(ctx, setup, protocol.CompileRequest{Sources: sources})
		if err != nil {
			return nil, err
		}
		if len(result.Errors) > 0 {
			return &Output{Error: describe(result.Errors[0], sources), Syntax: result.Syntax}, nil
		}
		output.BySet[set] = slices.DeleteFunc(result.Classes, func(class protocol.Class) bool { return compiled > 0 && class.Source < compiled })
		compiled = len(sources)
	}
	return output, nil
}

// exposed returns the names of the members whose change other files can see.
func exposed(change *critics.Change) []string {
	var names []string
	between := false
	for _, edit := range change.Edits {
		member := change.Source.Root.Covering(edit.Start, edit.End).Member()
		body := member.Child("body")
		between = between || member.Parent == nil
		if member.Parent != nil && (body == nil || !body.Contains(edit.Start, edit.End)) {
			names = append(names, member.DeclaredNames()...)
		}
	}
	if between && !Contained(change) {
		names = append(names, declaredAnew(change)...)
	}
	return names
}

// declaredAnew returns the names of the file's types, and of the members that a change adds or removes.
func declaredAnew(change *critics.Change) (names []string) {
	gained := map[string]int{}
	for sign, file := range map[int]*java.File{-1: change.Source.File, 1: java.Parse("", java.Apply(change.Source.Text, change.Edits))} {
		for n := range file.Root.Walk() {
			if n.Member() == n {
				for _, name := range n.DeclaredNames() {
					gained[name] += sign
				}
			} else if n.Is("class_declaration", "interface_declaration", "enum_declaration", "record_declaration") {
				names = append(names, n.DeclaredNames()...)
			}
		}
	}
	maps.DeleteFunc(gained, func(_ string, n int) bool { return n == 0 })
	return slices.AppendSeq(names, maps.Keys(gained))
}

// users returns the other files that mention a name which the change exposes,
// or a constant that is computed from one.
func (c *Critic) users(change *critics.Change) (map[*protocol.SourceSet][]protocol.Source, error) {
	names := exposed(change)
	if len(names) == 0 {
		return nil, nil
	}
	texts, err := c.texts()
	if err != nil {
		return nil, err
	}
	var users map[*protocol.SourceSet][]protocol.Source
	for known := 0; known < len(names); {
		known, users = len(names), map[*protocol.SourceSet][]protocol.Source{}
		mention := regexp.MustCompile(`\b(` + strings.ReplaceAll(strings.Join(names, "|"), "$", `\$`) + `)\b`)
		for set, sources := range texts {
			if set != change.Source.Set && !slices.Contains(set.Classpath, change.Source.Set.Classes) {
				continue
			}
			for _, source := range sources {
				if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(source.Text, name) }) || !mention.MatchString(source.Text) {
					continue
				}
				names = derivedConstants(source, mention, names)
				if source.Path != change.Source.Path {
					users[set] = append(users[set], source)
				}
			}
		}
	}
	return users, nil
}

func derivedConstants(source protocol.Source, mention *regexp.Regexp, names []string) []string {
	for n := range java.Parse(source.Path, source.Text).Root.Walk() {
		if n.IsField() && mention.MatchString(n.Text()) && !n.Holds("argument_list") {
			for _, name := range n.DeclaredNames() {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}
