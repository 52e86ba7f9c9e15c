package patterns

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/patterns/scope"
	"github.com/repaird/repaird/protocol"
)

// mismatch is what an assertion wanted and got.
type mismatch struct{ want, got string }

var (
	// JUnit 3, 4 and 5 differ only in white space.
	comparison = regexp.MustCompile(`(?s)expected: ?<(.*)> but was: ?<(.*)>`)
	// JUnit 3 and 4 put brackets around the stretch in which strings differ.
	bracketed         = regexp.MustCompile(`(?s)\[(.*)\]`)
	expectedException = regexp.MustCompile(`(?i:expected)\b.*?\b((?:[a-z]\w*\.)+[A-Z]\w*Exception)\b`)
)

// maxFailures bounds the messages that are read.
const maxFailures = 8

// mismatches returns the values in the failures' messages, whole and cut down
// to where they differ.
func (s *site) mismatches() []mismatch {
	var found []mismatch
	for _, f := range scope.First(s.failures, maxFailures) {
		m := comparison.FindStringSubmatch(f.Message)
		if m == nil {
			continue
		}
		want, got := m[1], m[2]
		if a, b := bracketed.FindStringSubmatch(want), bracketed.FindStringSubmatch(got); a != nil && b != nil &&
			strings.HasSuffix(f.Type, ".ComparisonFailure") {
			want, got = strings.Replace(want, a[0], a[1], 1), strings.Replace(got, b[0], b[1], 1)
		}
		found = append(found, mismatch{want, got}, difference([]rune(want), []rune(got)))
	}
	return found
}

func difference(want, got []rune) mismatch {
	for len(want) > 0 && len(got) > 0 && want[0] == got[0] {
		want, got = want[1:], got[1:]
	}
	for len(want) > 0 && len(got) > 0 && want[len(want)-1] == got[len(got)-1] {
		want, got = want[:len(want)-1], got[:len(got)-1]
	}
	return mismatch{string(want), string(got)}
}

// expectedExceptions returns the simple names of the exceptions that the failing tests
// waited for. Those that a message names come first, and with the imports that they need.
func (s *site) expectedExceptions() []scope.Term {
	var names []scope.Term
	for _, f := range scope.First(s.failures, maxFailures) {
		if m := expectedException.FindStringSubmatch(f.Message); m != nil {
			dot := strings.LastIndex(m[1], ".")
			name, home := word(m[1][dot+1:], 2), m[1][:dot]
			if home != "java.lang" && !s.Usage.Has(name.Text) && !strings.Contains(s.node.File.Text, "package "+home+";") {
				name.Imports = []string{m[1]}
			}
			names = append(names, name)
		}
	}
	for _, name := range s.Clues.Awaited {
		if name != "Exception" {
			names = append(names, word(name, 1))
		}
	}
	return scope.Best(names, 3)
}

func (s *site) expects(exception string) bool {
	return slices.ContainsFunc(s.expectedExceptions(), func(t scope.Term) bool { return t.Text == exception })
}

// evidence is the factor by which the failures favour a guard against some
// exceptions. The counts come from fixes of all bugs, and few bugs throw these.
func (s *site) evidence(exceptions ...string) float64 {
	if len(s.failures) == 0 {
		return 1
	}
	if slices.ContainsFunc(s.failures, func(f protocol.Failure) bool {
		return slices.ContainsFunc(exceptions, func(name string) bool { return strings.Contains(f.Type+f.Message, name) })
	}) {
		return 5
	}
	return 0.3
}
