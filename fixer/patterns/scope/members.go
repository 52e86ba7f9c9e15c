package scope

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Helper is a method or constant that needs no object from the scope.
type Helper struct {
	// Class qualifies it, and has no text for a member of the enclosing classes.
	Class  Term
	Member *protocol.Member
}

// Name returns the helper's name as it is written here.
func (h Helper) Name() string { return strings.TrimPrefix(h.Class.Text+"."+h.Member.Name, ".") }

// Helpers returns the enclosing classes' methods, and the static members of
// the other classes that the file names. Of the JDK's, which are many, only
// those that the file already uses are worth trying.
func (s *Scope) Helpers() []Helper {
	if s.helpers != nil {
		return s.helpers
	}
	s.helpers = []Helper{}
	for _, m := range s.Own {
		if m.Kind == "method" {
			s.helpers = append(s.helpers, Helper{Term{Weight: 1}, m})
		}
	}
	seen := map[string]bool{}
	for _, t := range s.Types {
		name := t.SimpleName()
		if t.Kind != "class" || t.Imports != nil || t.Members == nil || seen[name] || !s.Usage.Has(name) {
			continue
		}
		seen[name] = true
		for i := range t.Members {
			m := &t.Members[i]
			if m.Static && !slices.Contains(s.Own, m) && (!strings.HasPrefix(t.Class, "java.") || s.Usage.Has(name+"."+m.Name) || m.Kind == "method" && s.Usage.Has(m.Name)) {
				s.helpers = append(s.helpers, Helper{Term{Code: java.Primary(name), Weight: 0.5 * s.Near(name)}, m})
			}
		}
	}
	return s.helpers
}

// maxReceivers bounds the values whose members are tried.
const maxReceivers = 12

// members returns uses of the members of the scope's variables and classes,
// weighted by rate, which returns 0 for those to leave out.
func (s *Scope) members(rate func(*protocol.Member) float64) []Term {
	return s.membersOf(s.receivers(), usualWidth, rate)
}

// These are the fewest ways in which a call's arguments are filled.
const usualWidth, deepWidth = 2, 12

func (s *Scope) membersOf(receivers []Term, least int, rate func(*protocol.Member) float64) []Term {
	var terms []Term
	use := func(receiver Term, m *protocol.Member) {
		weight := rate(m)
		if weight == 0 || len(m.Params) > least/2 && s.Near(m.Name) == usage.Unused {
			return
		}
		// A promising call is worth more ways to fill it.
		width := least + int(min(10, 30*weight*receiver.Weight*s.Near(m.Name)))
		terms = append(terms, s.Uses(receiver.Scaled(weight), m, width)...)
	}
	for _, h := range s.Helpers() {
		if !s.recurs(h.Member) {
			use(h.Class, h.Member)
		}
	}
	for _, receiver := range receivers {
		for i, m := range receiver.Type.Members {
			if m.Kind != "constructor" && !m.Static {
				use(receiver, &receiver.Type.Members[i])
			}
		}
	}
	return terms
}

// recurs reports whether calling m here would surely never end.
func (s *Scope) recurs(m *protocol.Member) bool {
	name := s.member.Child("name")
	return len(m.Params) == 0 && name != nil && name.Text() == m.Name && s.member.Child("parameters") != nil &&
		len(s.member.Child("parameters").NamedChildren()) == 0
}

func (s *Scope) receivers() []Term {
	return Best(slices.DeleteFunc(s.subjects(), isPlain), maxReceivers)
}

// isPlain reports whether a value has no members worth calling.
func isPlain(v Term) bool { return !v.Type.IsNullable() || v.Type.Primitive() != "" }

// Commands returns calls that are made for their effect, the most natural first.
func (s *Scope) Commands(limit int) []Term {
	calls := s.members(func(m *protocol.Member) float64 {
		switch result := s.Type(m.Type); {
		case m.Kind != "method" || usage.IsPlumbing(m.Name) || result.Kind != "void" && usage.IsQuery(m.Name):
			return 0
		case result.Kind == "void" || usage.IsCommand(m.Name):
			return 1
		case result.IsString() || !s.Usage.Has(m.Name):
			return 0
		}
		return 0.05
	})
	return Best(calls, limit)
}
