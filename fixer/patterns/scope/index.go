package scope

import (
	"strings"
	"unicode"

	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Index answers type questions about the nodes of one file. It is not safe
// for concurrent use.
type Index struct {
	Usage *usage.File
	Clues usage.Clues
	// Types are all those in play, the unknown one first.
	Types                               []*Type
	Unknown, Boolean, Int, String, Null *Type

	facts *protocol.Facts
	exprs map[protocol.Span]protocol.Expr
	calls map[int]*protocol.Call
}

// NewIndex indexes facts, which may be nil or have gaps.
func NewIndex(facts *protocol.Facts, uses *usage.File) *Index {
	if facts == nil {
		facts = &protocol.Facts{}
	}
	x := &Index{Usage: uses, Unknown: &Type{}, facts: facts, exprs: map[protocol.Span]protocol.Expr{}, calls: map[int]*protocol.Call{}}
	x.Types = []*Type{x.Unknown}
	for id := 1; id < len(facts.Types); id++ {
		x.Types = append(x.Types, &Type{facts.Types[id], protocol.TypeID(id)})
	}
	for _, e := range facts.Exprs {
		x.exprs[e.Span] = e
	}
	for i, c := range facts.Calls {
		x.calls[c.End] = &facts.Calls[i]
	}
	x.Boolean, x.Int, x.Null, x.String = x.Builtin("boolean"), x.Builtin("int"), x.Builtin("null"), x.Builtin("java.lang.String")
	return x
}

// Type returns the type with an id from the facts.
func (x *Index) Type(id protocol.TypeID) *Type { return x.Types[id] }

// Builtin returns a primitive type, "null", or a class of java.lang by its
// qualified name, whether or not the facts have it.
func (x *Index) Builtin(name string) *Type {
	for _, t := range x.Types {
		if t.Kind == name || t.Class == name {
			return t
		}
	}
	t := &Type{protocol.Type{Kind: name, Name: name}, protocol.TypeID(len(x.Types))}
	if simple, ok := strings.CutPrefix(name, "java.lang."); ok {
		t.Kind, t.Class, t.Name = "class", name, simple
	}
	x.Types = append(x.Types, t)
	return t
}

// TypeOf returns the type of an expression or of a written type. Where the
// facts have none, it goes by syntax.
func (x *Index) TypeOf(n *java.Node) *Type {
	if n == nil {
		return x.Unknown
	}
	n = n.Unwrapped()
	if e, ok := x.exprs[protocol.Span{Start: n.Start, End: n.End}]; ok {
		return x.Type(e.Type)
	}
	switch {
	case n.IsLiteral():
		return x.literalType(n)
	case n.LooksBoolean():
		return x.Boolean
	case n.LooksNumeric():
		return x.Int
	}
	return x.Unknown
}

func (x *Index) literalType(n *java.Node) *Type {
	suffix := unicode.ToLower(rune(n.File.Text[max(0, n.End-1)]))
	switch floating := strings.HasSuffix(n.Kind, "point_literal"); {
	case n.Is("string_literal"):
		return x.String
	case n.Is("character_literal"):
		return x.Builtin("char")
	case n.Is("null_literal"):
		return x.Null
	case n.Is("true", "false"):
		return x.Boolean
	case floating && suffix == 'f':
		return x.Builtin("float")
	case floating:
		return x.Builtin("double")
	case suffix == 'l':
		return x.Builtin("long")
	}
	return x.Int
}

// NamesType reports whether what looks like an expression is a class's name.
func (x *Index) NamesType(n *java.Node) bool {
	if e, ok := x.exprs[protocol.Span{Start: n.Start, End: n.End}]; ok {
		return e.IsType
	}
	name := n.Name()
	return n.Field == "object" && name != "" && unicode.IsUpper(rune(name[0])) && name != strings.ToUpper(name)
}

// CallOf returns what javac chose for a call, or nil.
func (x *Index) CallOf(call *java.Node) *protocol.Call {
	if call.Is("explicit_constructor_invocation") {
		call = call.Child("arguments")
	}
	return x.calls[call.End]
}

// Param returns the type that a signature wants of its argument at an index.
func (x *Index) Param(s *protocol.Signature, i int) *Type {
	switch last := len(s.Params) - 1; {
	case s.Varargs && i >= last:
		return x.Type(x.Type(s.Params[last]).Element)
	case i <= last:
		return x.Type(s.Params[i])
	}
	return x.Unknown
}

// Accepts reports whether arguments of the types suit a signature.
func (x *Index) Accepts(s *protocol.Signature, args []*Type) bool {
	if len(args) != len(s.Params) && (!s.Varargs || len(args) < len(s.Params)-1) {
		return false
	}
	for i, arg := range args {
		whole := len(args) == len(s.Params) && arg.Fits(x.Type(s.Params[i]))
		if !whole && !arg.Fits(x.Param(s, i)) {
			return false
		}
	}
	return true
}

// TypesOf returns the type of each expression.
func (x *Index) TypesOf(nodes []*java.Node) []*Type {
	types := make([]*Type, len(nodes))
	for i, n := range nodes {
		types[i] = x.TypeOf(n)
	}
	return types
}
