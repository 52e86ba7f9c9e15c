// Package ranking weighs the candidates that pass the tests against each other,
// and against the chance that the fix is none of them.
//
// It is a conditional logit model: a candidate's chance is its odds over one
// plus the odds of all. The program in the folder fit learns the weights.
package ranking

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"

	"github.com/repaird/repaird/protocol"
)

// Vector has a number for each feature.
type Vector [features]float64

// The features. Those from Looseness on are about 0 for a usual patch.
const (
	Bias = iota
	Merit
	// Looseness is high at a site where many edits pass a failing test, so that any one proves little.
	Looseness
	// Removal is 1 at a site where deleting or disabling code passes, which the patch may do in disguise.
	Removal
	// Diversion is high if passing tests take other paths, which a fix mostly spares them (Xiong et al., PATCH-SIM).
	Diversion
	features
)

// A site starts as if one of so many candidates had swayed a test, and usualSway is the share at a usual fix's.
const priorTries, usualSway = 50, 0.04

// Features returns a candidate's.
func Features(s protocol.Signals) Vector {
	return Vector{
		Bias:      1,
		Merit:     math.Log(s.Merit),
		Looseness: math.Log(float64(1+s.Site.Swayed) / float64(priorTries+s.Site.Tried) / usualSway),
		Removal:   float64(min(1, s.Site.Removals)),
		Diversion: s.Diverted,
	}
}

// Dot returns the sum of the products.
func (v Vector) Dot(other Vector) (sum float64) {
	for i := range v {
		sum += v[i] * other[i]
	}
	return sum
}

//go:embed weights.json
var stored []byte

var weights = sync.OnceValue(func() (w Vector) {
	if err := json.Unmarshal(stored, &w); err != nil {
		panic(err) // The file is generated, and part of the binary.
	}
	return w
})

// Discount returns the factor on a candidate's merit that stands for its other signals.
func Discount(s protocol.Signals) float64 {
	s.Merit = 1
	w := weights()
	return math.Exp((w.Dot(Features(s)) - w[Bias]) / w[Merit])
}

// Odds returns the odds that a candidate of this discounted merit is the fix, rather than none that passes.
func Odds(merit float64) float64 {
	w := weights()
	return math.Exp(w[Bias]) * math.Pow(merit, w[Merit])
}
