// Package compiler is the critic that asks javac, about many candidates at
// once or about one exactly as its patch would have it.
package compiler

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// Critic compiles for one job. Goroutines may share it.
type Critic struct {
	project *protocol.Project
	pool    *jvm.Compilers
	javacs  map[*protocol.SourceSet]*jvm.Compiler
	taken   map[jvm.JDK]*jvm.Compiler
	jar     string
	texts   func() (map[*protocol.SourceSet][]protocol.Source, error)
	// proofs holds, for each *project.Source and *protocol.SourceSet asked about, the result of Prove or proveSet.
	proofs sync.Map
	// compared holds those whose schemata are like the built classes.
	compared sync.Map
}

// New takes a compiler for each of the project's JDKs from the pool, until Close.
func New(ctx context.Context, p *protocol.Project, pool *jvm.Compilers, env []string) (*Critic, error) {
	jar, err := jvm.Jar()
	if err != nil {
		return nil, err
	}
	c := &Critic{project: p, pool: pool, jar: jar, javacs: map[*protocol.SourceSet]*jvm.Compiler{}, taken: map[jvm.JDK]*jvm.Compiler{}}
	c.texts = sync.OnceValues(c.readAll)
	for _, set := range project.SourceSets(p) {
		jdk, err := jvm.FindJDK(set.JavaHome, env)
		if err != nil {
			c.Close()
			return nil, err
		}
		if c.taken[jdk] == nil {
			c.taken[jdk] = pool.Take(ctx, jdk)
		}
		c.javacs[set] = c.taken[jdk]
	}
	return c, nil
}

// Close gives the compilers back.
func (c *Critic) Close() {
	for _, javac := range c.taken {
		c.pool.GiveBack(javac)
	}
}

// exactSetup is the build's own, with its classes standing in for the sources
// that are not compiled again.
func exactSetup(set *protocol.SourceSet) protocol.CompilerSetup {
	return protocol.CompilerSetup{Classpath: append([]string{set.Classes}, set.Classpath...), Options: set.Options}
}

// moduleSetup also holds a named module to what it requires. All the sources must be the set's own.
func moduleSetup(set *protocol.SourceSet) protocol.CompilerSetup {
	setup := exactSetup(set)
	if len(set.ModulePath) > 0 {
		setup.Module, setup.Options = set.Classes, append(slices.Clip(set.Options), "--module-path", strings.Join(set.ModulePath, ":"))
	}
	return setup
}

// lenientSetup is for code that nobody will read: it reports every error and no warning.
func (c *Critic) lenientSetup(set *protocol.SourceSet) protocol.CompilerSetup {
	setup := exactSetup(set)
	setup.Classpath = append(setup.Classpath, c.jar)
	setup.Options = slices.DeleteFunc(slices.Clone(set.Options), func(o string) bool {
		return o == "-Werror" || strings.HasPrefix(o, "-Xlint") || strings.HasPrefix(o, "-Xdoclint") || strings.HasPrefix(o, "-Xplugin:ErrorProne")
	})
	setup.Options = append(setup.Options, "-nowarn", "-Xlint:none", "-Xmaxerrs", "1000000")
	return setup
}

// Facts answers type questions about the members of a file that overlap the spans.
func (c *Critic) Facts(ctx context.Context, source *project.Source, spans []protocol.Span) (*protocol.Facts, error) {
	return c.facts(ctx, source, protocol.FactsRequest{Spans: spans})
}

// DeepFacts tells of more types than Facts, for one member.
func (c *Critic) DeepFacts(ctx context.Context, source *project.Source, span protocol.Span) (*protocol.Facts, error) {
	return c.facts(ctx, source, protocol.FactsRequest{Spans: []protocol.Span{span}, Deep: true})
}

func (c *Critic) facts(ctx context.Context, source *project.Source, request protocol.FactsRequest) (*protocol.Facts, error) {
	request.Source = protocol.Source{Path: source.Path, Text: source.Text}
	return c.javacs[source.Set].Facts(ctx, c.lenientSetup(source.Set), request)
}

func describe(e protocol.CompileError, sources []protocol.Source) string {
	message := strings.Join(strings.Fields(e.Message), " ")
	if e.Source < 0 {
		return message
	}
	return fmt.Sprintf("%s:%d: %s", sources[e.Source].Path, e.Line, message)
}
