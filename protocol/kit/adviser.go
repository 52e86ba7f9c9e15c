package kit

import (
	"context"

	"github.com/repaird/repaird/protocol"
)

// Adviser is a slow fixer. It gives one answer at a time for a whole member, and
// hears what became of it. An answer that passes is cut down to what the tests need.
type Adviser interface {
	Advise(ctx context.Context, question Question) (Answer, error)
}

// Question has no secrets in it. In File each has a name such as SECRET_1_, which an answer may use.
type Question struct {
	File File
	// Member is the suspect method, constructor, initializer or field.
	Member protocol.Span
	// Suspects are the likeliest lines of the member, best first.
	Suspects []string
	// Types outline the classes that the member uses, other than the JDK's and its own.
	Types []string
	Tests []Test
	// Turns are the earlier answers about this member.
	Turns []Turn
}

// Test is a failing test.
type Test struct {
	Name, Failure string
	// Source is its method, and Line the one that failed. They are empty if unknown.
	Source, Line string
}

// Answer is an adviser's next try. One with neither Edits nor Text gives the member up.
type Answer struct {
	// Edits are to Question.File, in order. Their comments and spacing need not be kept.
	Edits []Edit
	// Imports are what follows "import" in the declarations that it needs.
	Imports []string
	// Text is the adviser's own, and only comes back in a Turn.
	Text string
	// Problem says why there are no Edits.
	Problem string
	Usage   protocol.Usage
}

// Turn is an answer that was no fix. Verdict is empty if it changed no code.
type Turn struct {
	Answer
	Verdict protocol.Verdict
	// Test is the one that decided, and Detail its failure, the compiler's message or a critic's reason.
	Test, Detail string
}
