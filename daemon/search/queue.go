package search

import (
	"container/heap"
	"slices"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/critics/tests"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/protocol"
)

// Candidate is a change on its way through the critics.
type Candidate struct {
	critics.Change
	Fixer, Rule string
	Removes     bool
	// Caveat is known once it has passed.
	Caveat protocol.Caveat
	// Doubts are those of the user's critics, and known once it is confirmed.
	Doubts []protocol.Doubt

	// evidence has P(suspect) x P(edit) from each fixer that proposed it, and
	// ratings the same from each that scored it once it had passed.
	evidence, ratings []float64
	// witnessed is the evidence of witnesses.
	witnessed float64
	// trial is known once it has passed, and diverted once its paths have been followed. It is decided by its confirmation.
	trial             tests.Trial
	diverted          float64
	followed, decided bool
	// followsLead is set on a candidate of the second round.
	followsLead bool
	// proposer is the index of its Fixer.
	proposer int
	smaller  func() []fixer.Candidate
	// targets counts the failing tests that it can fix, or is known to.
	targets int
	// meaning is equal for candidates that differ only in form, once they have passed.
	meaning string

	site  *Site
	print uint64
	// discount holds back a candidate that is dear to judge.
	discount float64
	alone    bool
	attempt  int
	verdict  protocol.Verdict
	// judgement is the last verdict's. An adviser that has proposed it waits for that on answer.
	judgement critics.Judgement
	answer    chan critics.Judgement
	// index is its place in the queue, or -1.
	index int
}

func (c *Candidate) priority() float64 { return c.score() * c.discount * c.site.haste() }

// queue is a heap with the highest priority on top.
type queue []*Candidate

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].priority() > q[j].priority() }

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *queue) Push(c any) {
	c.(*Candidate).index = len(*q)
	*q = append(*q, c.(*Candidate))
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q, last.index = (*q)[:len(*q)-1], -1
	return last
}

func (q queue) top() float64 {
	if len(q) == 0 {
		return 0
	}
	return q[0].priority()
}

// drop takes candidates out of the queue for good.
func (q *queue) drop(unwanted func(*Candidate) bool) {
	for _, c := range *q {
		c.index = -1
	}
	*q = slices.DeleteFunc(*q, unwanted)
	for i, c := range *q {
		c.index = i
	}
	heap.Init(q)
}
