package scope

import (
	"cmp"
	"slices"

	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Scope is what may be written at one offset, on behalf of one site.
type Scope struct {
	*Index
	// Variables can be read here, and Targets assigned. The most natural come first.
	Variables, Targets []Term
	// Returns is what the method or lambda returns: unknown where it cannot.
	Returns *Type
	// Own are the members that need no qualifier.
	Own []*protocol.Member
	// This is nil in a static context.
	This *Type

	site         *java.Node
	member       *java.Node
	offset, line int
	focus        []string
	handles      []protocol.TypeID
	// captureFrom is where the innermost lambda or class starts. A local
	// declared before it is captured.
	captureFrom int
	visible     map[string]Term

	atoms, terms, deepTerms                        map[*Type][]Term
	nearby, facetTerms, conditions, deepConditions []Term
	helpers                                        []Helper
}

// home returns the member around n, or the whole file where the grammar found none.
func home(n *java.Node) *java.Node { return cmp.Or(n.Member(), n.File.Root) }

func holds(s protocol.Span, offset int) bool { return s.Start <= offset && offset < s.End }

// Key is equal for two offsets in one statement that have the same scope.
func (x *Index) Key(offset int) (key [3]int) {
	for i, r := range x.facts.Regions {
		if holds(r.Span, offset) {
			key[0] = i
		}
	}
	for i, l := range x.facts.Locals {
		if readable(l, offset) {
			key[1], key[2] = i, key[2]+1
		}
	}
	return key
}

func readable(l protocol.Local, offset int) bool {
	return holds(l.Span, offset) && slices.ContainsFunc(l.Assigned, func(s protocol.Span) bool { return holds(s, offset) })
}

// At returns the scope at an offset in or beside a site. The focus is the
// names that the site mentions, which new code there is likely to be about.
func (x *Index) At(site *java.Node, offset int, focus []string) *Scope {
	s := &Scope{
		Index: x, site: site, member: home(site), offset: offset, line: site.File.Line(offset), focus: focus,
		visible: map[string]Term{}, atoms: map[*Type][]Term{}, terms: map[*Type][]Term{}, deepTerms: map[*Type][]Term{},
	}
	s.enterRegions()
	s.addLocals()
	s.addFields()
	SortTerms(s.Variables)
	SortTerms(s.Targets)
	return s
}

// enterRegions goes from the innermost region outward.
func (s *Scope) enterRegions() {
	static := false
	for _, r := range slices.Backward(s.facts.Regions) {
		if !holds(r.Span, s.offset) {
			continue
		}
		if s.Returns == nil {
			s.handles = append(s.handles, r.Handles...)
		}
		if s.Returns == nil && (r.Kind == "member" || r.Kind == "lambda") {
			s.Returns = s.Type(r.Type)
		}
		if r.Kind == "class" || r.Kind == "lambda" {
			s.captureFrom = max(s.captureFrom, r.Start+1)
		}
		if r.Kind == "class" {
			s.addOwn(s.Type(r.Type), static)
		}
		static = static || r.Static || s.site.Is("explicit_constructor_invocation") && s.offset < s.site.End
	}
	if s.Returns == nil {
		s.Returns = s.Unknown
	}
}

func (s *Scope) addOwn(class *Type, static bool) {
	if s.This == nil && !static {
		s.This = class
	}
	for i, m := range class.Members {
		if m.Kind != "constructor" && (m.Static || !static) {
			s.Own = append(s.Own, &class.Members[i])
		}
	}
}

func (s *Scope) addLocals() {
	first, last := s.member.Line(), s.member.File.Line(s.member.End)
	for _, l := range slices.Backward(s.facts.Locals) {
		if _, hidden := s.visible[l.Name]; hidden || !holds(l.Span, s.offset) {
			continue
		}
		v := s.variable(l.Name, s.Type(l.Type))
		if s.Usage.Mentions(l.Name, first, last) <= 1 {
			v.Weight = 3 // It was declared for a purpose that the code has forgotten.
		}
		captured := l.Start < s.captureFrom
		s.declare(v, readable(l, s.offset) && (!captured || !l.Reassigned), !l.Final && !captured)
	}
}

func (s *Scope) addFields() {
	pending := s.pendingFields()
	for _, m := range s.Own {
		if m.Kind != "field" {
			continue
		}
		v := s.variable(m.Name, s.Type(m.Type))
		v.Weight *= 0.6
		if _, hidden := s.visible[m.Name]; hidden {
			if m.Static {
				continue
			}
			v.Text = "this." + m.Name
		}
		if m.Final && pending[m.Name] {
			s.Returns = s.Unknown // A constructor cannot return before its final fields have values.
		}
		s.declare(v, !pending[m.Name] || !m.Final && !s.member.IsField(), !m.Final)
	}
}

// pendingFields returns the names of fields that get their values only later:
// further on in this constructor, or by a later declaration.
func (s *Scope) pendingFields() map[string]bool {
	pending := map[string]bool{}
	if s.member.Is("method_declaration") || s.member.Parent == nil {
		return pending
	}
	for n := range s.member.Walk() {
		if n.IsWritten() && n.Parent.End > s.offset {
			pending[n.Name()] = true
		}
	}
	if s.member.Is("constructor_declaration") {
		return pending
	}
	for _, later := range s.member.Parent.Children {
		if later.End > s.offset && (later.IsField() || later.Is("enum_constant")) {
			for _, name := range later.DeclaredNames() {
				pending[name] = true
			}
		}
	}
	return pending
}

func (s *Scope) variable(name string, t *Type) Term {
	v := Term{Code: java.Primary(name), Type: t, Name: name, Weight: s.Near(name)}
	if slices.Contains(s.focus, name) {
		v.Weight *= 1.5
	}
	return v
}

func (s *Scope) declare(v Term, readable, writable bool) {
	if readable {
		s.Variables = append(s.Variables, v)
	}
	if writable {
		s.Targets = append(s.Targets, v)
	}
	if !readable {
		v.Weight = 0
	}
	s.visible[v.Text] = v
}

// Member returns the method, field or initializer that holds the scope.
func (s *Scope) Member() *java.Node { return s.member }

// Readable reports whether a variable of that name has a value here.
func (s *Scope) Readable(name string) bool { return s.visible[name].Weight > 0 }

// Near rates a name or expression by how close to here the file mentions it, and whether a failing test does.
func (s *Scope) Near(text string) float64 {
	if s.Clues.Has(text) {
		return min(1, s.Usage.Nearness(text, s.line)+usage.Tested)
	}
	return s.Usage.Nearness(text, s.line)
}

// CanCall reports whether the member's checked exceptions are handled here.
func (s *Scope) CanCall(m *protocol.Member) bool {
	return !slices.ContainsFunc(m.Throws, func(thrown protocol.TypeID) bool { return !s.CanThrow(s.Type(thrown)) })
}

// CanThrow reports whether an exception is unchecked, or handled here.
func (s *Scope) CanThrow(t *Type) bool {
	return t.Fits(s.Builtin("java.lang.RuntimeException")) ||
		slices.ContainsFunc(s.handles, func(handled protocol.TypeID) bool { return t.Fits(s.Type(handled)) })
}

// Lacks reports whether a variable of that name is in scope, but has no value yet.
func (s *Scope) Lacks(name string) bool {
	for _, text := range []string{name, "this." + name} {
		if v, ok := s.visible[text]; ok && v.Weight == 0 {
			return true
		}
	}
	return false
}
