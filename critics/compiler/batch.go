package compiler

import (
	"context"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/schemata"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

const (
	// methodRoom keeps a method's variants well inside the JVM's 64 KB.
	methodRoom = 40_000
	// blankAbove is the size of sources from which checking them with most
	// methods emptied, before compiling them whole, saves time.
	blankAbove = 20_000
)

// Fate is what became of a change in a batch.
type Fate int

const (
	// Compiled changes run when their site and variant are selected.
	Compiled Fate = iota
	// Rejected changes do not compile.
	Rejected
	// Deferred changes did not fit, and may in another batch.
	Deferred
	// Alone changes cannot be put behind a switch, and need Exact.
	Alone
)

// Entry is a change's place in a batch.
type Entry struct {
	Fate          Fate
	Site, Variant int
	// Error is javac's message for a rejected change, or "" if only Exact can give it.
	Error string
}

// Batch is changes that were compiled together.
type Batch struct {
	Load *protocol.Load
	// Entries are in the order of the changes.
	Entries []Entry
}

// unit is a source file with the variants that are still in it.
type unit struct {
	source   *project.Source
	variants []*schemata.Variant
	// screened holds the variants that are known to cause no error elsewhere.
	screened map[*schemata.Variant]bool
}

// batcher compiles one batch. A variant's Number is its index among the entries.
type batcher struct {
	*Critic
	*Batch
}

// Together compiles the changes as schemata. Earlier ones are the last to be deferred.
func (c *Critic) Together(ctx context.Context, changes []*critics.Change) (*Batch, error) {
	b := batcher{c, &Batch{Load: &protocol.Load{}, Entries: make([]Entry, len(changes))}}
	bySet := map[*protocol.SourceSet][]*unit{}
	for _, u := range b.place(changes) {
		bySet[u.source.Set] = append(bySet[u.source.Set], u)
	}
	for _, units := range bySet {
		if err := b.compile(ctx, units); err != nil {
			return nil, err
		}
	}
	return b.Batch, nil
}

func (b batcher) place(changes []*critics.Change) []*unit {
	var units []*unit
	sites := map[schemata.Place]int{}
	used := map[*java.Node]int{}
	for i, change := range changes {
		v := schemata.Locate(change.Source.File, change.Edits, change.Imports)
		switch {
		case v == nil && schemata.Malformed(change.Source.File, change.Edits):
			b.Entries[i].Fate = Rejected
			continue
		case v == nil || v.Size() > methodRoom:
			b.Entries[i].Fate = Alone
			continue
		case used[v.Member()]+v.Size() > methodRoom:
			b.Entries[i].Fate = Deferred
			continue
		}
		used[v.Member()] += v.Size()
		if sites[v.Place] == 0 {
			sites[v.Place] = len(sites) + 1
		}
		v.Site, v.Number = sites[v.Place], i
		b.Entries[i] = Entry{Fate: Compiled, Site: v.Site, Variant: v.Number}
		at := slices.IndexFunc(units, func(u *unit) bool { return u.source == change.Source })
		if at < 0 {
			at, units = len(units), append(units, &unit{source: change.Source, screened: map[*schemata.Variant]bool{}})
		}
		units[at].variants = append(units[at].variants, v)
	}
	return units
}

// compile drops the variants that javac blames until it accepts the rest. One
// round is not enough, since a type error hides the errors of flow.
func (b batcher) compile(ctx context.Context, units []*unit) error {
	doubtful := units
	for round := 0; ; round++ {
		units = slices.DeleteFunc(slices.Clone(units), b.emptied)
		doubtful = slices.DeleteFunc(slices.Clone(doubtful), b.emptied)
		check := round < 2 && size(doubtful) > blankAbove
		if !check {
			doubtful = units
		}
		if len(units) == 0 {
			return nil
		}
		renderings := make([]*schemata.Rendering, len(doubtful))
		for i, u := range doubtful {
			renderings[i] = schemata.Render(u.source.File, u.variants, check)
		}
		result, err := b.javac(ctx, doubtful, renderings, check)
		if err != nil {
			return err
		}
		if len(result.Errors) == 0 && !check {
			b.keep(ctx, units, result.Classes)
			return b.unmask(ctx, units)
		}
		if doubtful, err = b.blame(ctx, doubtful, renderings, result); err != nil {
			return err
		}
	}
}

// unmask finds the errors that the switches have hidden, such as unreachable code.
func (b batcher) unmask(ctx context.Context, units []*unit) error {
	for _, u := range units {
		b.emptied(u)
		copied, others := lists.Partition(lists.Where(u.variants, (*schemata.Variant).MayHideError), (*schemata.Variant).Screenable)
		b.settle(others, Alone)
		if err := b.screen(ctx, u, copied); err != nil {
			return err
		}
	}
	return nil
}

// keep loads the classes, but for those of a file that is not built as we compile it.
// Exact says why of each of its changes.
func (b batcher) keep(ctx context.Context, units []*unit, classes []protocol.Class) {
	for i, u := range units {
		if _, alike := b.compared.Load(u.source); alike || wovenIn(u.source.Set, classes, i) == "" || b.Prove(ctx, u.source) == nil {
			b.compared.Store(u.source, true)
			continue
		}
		b.settle(u.variants, Alone)
		classes = slices.DeleteFunc(classes, func(class protocol.Class) bool { return class.Source == i })
	}
	b.Load.Classes = append(b.Load.Classes, classes...)
}

// emptied takes the variants that have met another fate out of the unit, and
// reports whether none is left.
func (b batcher) emptied(u *unit) bool {
	u.variants = slices.DeleteFunc(u.variants, func(v *schemata.Variant) bool { return b.Entries[v.Number].Fate != Compiled })
	return len(u.variants) == 0
}

func size(units []*unit) (bytes int) {
	for _, u := range units {
		bytes += len(u.source.Text)
	}
	return bytes
}

func (b batcher) javac(ctx context.Context, units []*unit, renderings []*schemata.Rendering, check bool) (*protocol.CompileResult, error) {
	request := protocol.CompileRequest{CheckOnly: check}
	for i, u := range units {
		request.Sources = append(request.Sources, protocol.Source{Path: u.source.Path, Text: renderings[i].Text})
	}
	set := units[0].source.Set
	return b.javacs[set].Compile(ctx, b.lenientSetup(set), request)
}
