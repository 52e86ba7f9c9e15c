package compiler

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/repaird/repaird/critics/schemata"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// blame takes the variants that caused the errors out of the batch, and
// returns the units that had errors. Each of those loses or screens a variant,
// so the rounds come to an end.
func (b batcher) blame(ctx context.Context, units []*unit, renderings []*schemata.Rendering, result *protocol.CompileResult) ([]*unit, error) {
	var blamed []*unit
	placed := slices.ContainsFunc(result.Errors, func(e protocol.CompileError) bool { return e.Source >= 0 })
	for i, u := range units {
		errors := lists.Where(result.Errors, func(e protocol.CompileError) bool { return e.Source == i })
		var err error
		switch {
		case len(result.Errors) > 0 && !placed:
			b.halve(ctx, u)
		case len(errors) == 0:
			continue
		case result.Syntax:
			b.blameSyntax(u, renderings[i], errors)
		default:
			err = b.blameMeaning(ctx, u, renderings[i], errors)
		}
		if err != nil {
			return nil, err
		}
		blamed = append(blamed, u)
	}
	return blamed, nil
}

// halve deals with an error that has no place, such as a crash of javac. Unless
// the file has it unchanged, later batches narrow it down to one variant.
func (b batcher) halve(ctx context.Context, u *unit) {
	if len(u.variants) == 1 || b.Prove(ctx, u.source) != nil {
		b.settle(u.variants, Alone)
		return
	}
	b.settle(u.variants[len(u.variants)/2:], Deferred)
}

func (b batcher) settle(variants []*schemata.Variant, fate Fate) {
	for _, v := range variants {
		if b.Entries[v.Number].Fate == Compiled {
			b.Entries[v.Number].Fate = fate
		}
	}
}

// ourCode finds what a message may say of a switch or of a method's copy.
var ourCode = regexp.MustCompile(`repaird\$|unary operator '!'`)

// reject keeps a variant's first error, worded as for the patched file.
func (b batcher) reject(u *unit, r *schemata.Rendering, v *schemata.Variant, e protocol.CompileError) {
	entry := &b.Entries[v.Number]
	if entry.Fate == Compiled && !ourCode.MatchString(e.Message) {
		e.Source, e.Line = 0, r.Line(e.Offset)
		entry.Error = describe(e, []protocol.Source{{Path: u.source.Path}})
	}
	b.settle([]*schemata.Variant{v}, Rejected)
}

// blameSyntax does not trust the parser once it has lost its way: one stray
// brace gives errors in every variant after it.
func (b batcher) blameSyntax(u *unit, r *schemata.Rendering, errors []protocol.CompileError) {
	for i, e := range errors {
		v, offset := r.Blame(e.Offset)
		switch {
		case v != nil && e.Code == "compiler.err.not.stmt":
			b.reject(u, r, v, e)
		case v != nil && i == 0:
			b.settle([]*schemata.Variant{v}, Rejected)
		case i == 0:
			b.settle(nearest(u.variants, offset), Alone)
		}
	}
}

// nearest returns the variants of the place that is closest to an offset.
func nearest(variants []*schemata.Variant, offset int) []*schemata.Variant {
	closest := slices.MinFunc(variants, func(a, b *schemata.Variant) int {
		return cmp.Compare(a.Place.Distance(offset), b.Place.Distance(offset))
	})
	return lists.Where(variants, func(v *schemata.Variant) bool { return v.Place == closest.Place })
}

func (b batcher) blameMeaning(ctx context.Context, u *unit, r *schemata.Rendering, errors []protocol.CompileError) error {
	// An error outside every variant may only follow from one that is inside,
	// so it waits for a round in which its member has no other.
	stray := map[*java.Node]protocol.CompileError{}
	explained := map[*java.Node]bool{}
	victims := map[*java.Node][]*schemata.Variant{}
	for _, e := range errors {
		v, offset := r.Blame(e.Offset)
		if v != nil && slices.Contains(catching, e.Code) {
			victims[v.Member()] = append(victims[v.Member()], v)
			continue
		}
		if v != nil {
			b.reject(u, r, v, e)
			explained[v.Member()] = true
			continue
		}
		e.Offset = offset
		stray[u.source.Root.Covering(offset, min(offset+1, len(u.source.Text))).Member()] = e
	}
	var suspects []*schemata.Variant
	for member, e := range stray {
		if !explained[member] && victims[member] == nil {
			suspects = append(suspects, b.blameMember(u, member, e)...)
		}
	}
	for member, variants := range victims {
		if !explained[member] {
			suspects = append(suspects, b.blameCaught(u, member, slices.Compact(variants))...)
		}
	}
	return b.screen(ctx, u, suspects)
}

// catching are the errors that one variant can cause in another, by dropping or adding an assignment.
var catching = []string{
	"compiler.err.var.might.not.have.been.initialized", "compiler.err.var.might.already.be.assigned",
	"compiler.err.var.might.be.assigned.in.loop", "compiler.err.cant.ref.non.effectively.final.var",
	"compiler.err.local.var.accessed.from.icls.needs.final",
}

// blameCaught returns the variants to screen for errors that the victims may
// have caught from others: the victims or those others, whichever are fewer.
func (b batcher) blameCaught(u *unit, member *java.Node, victims []*schemata.Variant) []*schemata.Variant {
	doubted := lists.Where(victims, func(v *schemata.Variant) bool { return !u.screened[v] })
	others := u.flowSuspects(member)
	switch {
	case !victims[0].Screenable() || len(doubted)+len(others) == 0:
		b.settle(victims, Alone)
		return nil
	case len(others) == 0 || len(doubted) == len(victims) && len(doubted) < len(others):
		return doubted
	}
	return others
}

func (u *unit) flowSuspects(member *java.Node) []*schemata.Variant {
	return lists.Where(u.variants, func(v *schemata.Variant) bool { return v.Member() == member && !u.screened[v] && v.AltersFlow() })
}

// blameMember deals with an error that lies in a member but in no variant. It
// returns the variants that need screening to find whose it is.
func (b batcher) blameMember(u *unit, member *java.Node, e protocol.CompileError) []*schemata.Variant {
	inside := lists.Where(u.variants, func(v *schemata.Variant) bool { return v.Member() == member })
	suspects := u.flowSuspects(member)
	switch {
	case len(inside) == 0:
		b.settle(u.variants, Alone)
	case len(inside) > 1 && (e.Code == "compiler.err.limit.code" || e.Code == "compiler.err.limit.code.too.large.for.try.stmt"):
		b.settle(inside[len(inside)/2:], Deferred)
	case len(suspects) == 0:
		b.settle(nearest(inside, e.Offset), Alone)
	case suspects[0].Screenable():
		return suspects
	default:
		b.settle(suspects, Alone)
	}
	return nil
}

// screen rejects the variants whose own copy of the method does not compile.
func (b batcher) screen(ctx context.Context, u *unit, variants []*schemata.Variant) error {
	if len(variants) == 0 {
		return nil
	}
	r := schemata.Screen(u.source.File, variants)
	result, err := b.javac(ctx, []*unit{u}, []*schemata.Rendering{r}, true)
	if err != nil {
		return err
	}
	for _, e := range result.Errors {
		if v, _ := r.Blame(e.Offset); v != nil && e.Source == 0 && !result.Syntax {
			b.reject(u, r, v, e)
		}
	}
	for _, v := range variants {
		u.screened[v] = true
	}
	return nil
}
