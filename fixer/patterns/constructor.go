package patterns

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/priors"
	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/fixer/patterns/usage"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/protocol"
)

// Constructor is the rule of that name.
var Constructor = &Pattern{
	Name:    "constructor",
	Doc:     "creates an object of another class that fits the same place",
	propose: proposeConstructor,
}

// families are the JDK's classes that can stand for one another. Each goes with
// the interface of java.util that a place must want, or none for what is thrown.
var families = []struct {
	accepted string
	classes  []string
}{
	{"Map", []string{"HashMap", "LinkedHashMap", "TreeMap", "IdentityHashMap"}},
	{"Set", []string{"HashSet", "LinkedHashSet", "TreeSet"}},
	{"List", []string{"ArrayList", "LinkedList"}},
	{"Collection", []string{"ArrayList", "LinkedHashSet", "HashSet", "TreeSet"}},
	{"Queue", []string{"ArrayDeque", "LinkedList", "PriorityQueue"}},
	{"Deque", []string{"ArrayDeque", "LinkedList"}},
	{"", uncheckedExceptions},
}

var uncheckedExceptions = []string{
	"IllegalArgumentException", "IllegalStateException", "NullPointerException", "UnsupportedOperationException",
	"IndexOutOfBoundsException", "NumberFormatException", "ArithmeticException",
}

func proposeConstructor(s *site) {
	for _, n := range s.ofKind("object_creation_expression") {
		name := n.Child("type")
		if name.Is("generic_type") {
			name = name.Children[0]
		}
		c := s.invent("new", "type")
		for _, t := range scope.Best(slices.Concat(s.relatives(n), s.classesInPlay(n)), 20) {
			c.use(t.Scaled(usage.Likeness(t.Text, n.Name())*(1+priors.Count("class "+n.Name(), t.Text))), name.Replace(t.Text))
		}
	}
}

func (s *site) relatives(n *java.Node) []scope.Term {
	var names []scope.Term
	want, thrown := s.in(n).Want(n), n.Parent.Is("throw_statement") && len(n.Arguments()) < 2
	for _, family := range families {
		if family.accepted == "" && !thrown || family.accepted != "" && (want.Class != "java.util."+family.accepted || !slices.Contains(family.classes, n.Name())) {
			continue
		}
		for _, class := range family.classes {
			t := word(class, 0.1)
			if s.expects(class) {
				t.Weight = 3
			}
			if !thrown {
				t.Imports = s.utilImport(class)
			}
			if class != n.Name() {
				names = append(names, t)
			}
		}
	}
	return names
}

func (s *site) classesInPlay(n *java.Node) []scope.Term {
	here, args := s.in(n), s.TypesOf(n.Arguments())
	var names []scope.Term
	for _, t := range s.Types {
		fits := t.Fits(here.Want(n)) || n.Parent.Is("throw_statement") && here.CanThrow(t)
		if t.Kind == "class" && t.Name != "" && !t.Abstract && fits && t.SimpleName() != n.Name() &&
			strings.Contains(t.Name, "<") == n.Child("type").Is("generic_type") &&
			slices.ContainsFunc(t.Members, func(m protocol.Member) bool {
				return m.Kind == "constructor" && s.Accepts(&m.Signature, args) && here.CanCall(&m)
			}) {
			names = append(names, scope.Term{Code: java.Primary(t.SimpleName()), Weight: here.Near(t.SimpleName()), Imports: t.Imports})
		}
	}
	return names
}
