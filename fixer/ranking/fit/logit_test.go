package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/repaird/repaird/fixer/ranking"
)

func TestFitRecoversTheWeightsThatMadeTheData(t *testing.T) {
	random, want := rand.New(rand.NewPCG(1, 2)), ranking.Vector{2, 0.8, -1, 0, -1.5}
	bugs := make([]bug, 600)
	for i := range bugs {
		b := bug{reference: -1}
		for range 2 {
			b.contenders = append(b.contenders, ranking.Vector{1, -6 * random.Float64(), random.NormFloat64(), float64(random.IntN(2)), random.Float64()})
		}
		chances, _ := b.chances(want)
		if draw := random.Float64(); draw < chances[0] {
			b.reference = 0
		} else if draw < chances[0]+chances[1] {
			b.reference = 1
		}
		bugs[i] = b
	}
	for f, got := range fit(bugs, len(want)) {
		if math.Abs(got-want[f]) > 0.45 {
			t.Errorf("weight %d is %.2f, want %.2f", f, got, want[f])
		}
	}
}
