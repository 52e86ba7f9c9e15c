package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/repaird/repaird/fixer/ranking"
	"github.com/repaird/repaird/protocol"
)

// bug has the features of its contenders, and the index of the reference or -1.
type bug struct {
	contenders []ranking.Vector
	reference  int
}

func newBug(contenders []protocol.Contender) bug {
	b := bug{reference: slices.IndexFunc(contenders, func(c protocol.Contender) bool { return c.Reference })}
	for _, c := range contenders {
		b.contenders = append(b.contenders, ranking.Features(c.Signals))
	}
	return b
}

// chances returns those of the contenders, and that of the right answer, which may be none of them.
func (b bug) chances(w ranking.Vector) (each []float64, right float64) {
	total := 1.0
	for _, x := range b.contenders {
		each = append(each, math.Exp(w.Dot(x)))
		total += each[len(each)-1]
	}
	for i := range each {
		each[i] /= total
	}
	if b.reference < 0 {
		return each, 1 / total
	}
	return each, each[b.reference]
}

// The problem is convex and has a handful of weights, so plain gradient ascent will do. ridge keeps rare features' weights small.
const steps, rate, ridge = 20_000, 0.05, 0.3

// fit learns the weights of the first so many features.
func fit(bugs []bug, features int) (w ranking.Vector) {
	for range steps {
		var slope ranking.Vector
		for _, b := range bugs {
			chances, _ := b.chances(w)
			if b.reference >= 0 {
				chances[b.reference]--
			}
			for i, x := range b.contenders {
				for f := range features {
					slope[f] -= chances[i] * x[f]
				}
			}
		}
		for f := range features {
			if f != ranking.Bias {
				slope[f] -= ridge * w[f]
			}
			w[f] += rate * slope[f] / float64(len(bugs))
		}
	}
	return w
}

const folds = 5

// score is how weights do on bugs that they have not seen.
type score struct {
	bugs, held, first int
	nats              float64
}

func (s score) String() string {
	return fmt.Sprintf("%.3f nats a bug on %d; the reference is first in %d of the %d where it passed", s.nats/float64(s.bugs), s.bugs, s.first, s.held)
}

func crossValidate(bugs []bug, features int) (s score) {
	for fold := range folds {
		from, to := fold*len(bugs)/folds, (fold+1)*len(bugs)/folds
		w := fit(slices.Concat(bugs[:from], bugs[to:]), features)
		for _, b := range bugs[from:to] {
			chances, right := b.chances(w)
			if s.bugs, s.nats = s.bugs+1, s.nats-math.Log(right); b.reference >= 0 {
				if s.held++; right == slices.Max(chances) {
					s.first++
				}
			}
		}
	}
	return s
}
