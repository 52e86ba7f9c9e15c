package main

import (
	"testing"

	"github.com/repaird/repaird/protocol/kit"
)

func TestOnlyWhatAPatchAddsCounts(t *testing.T) {
	const before = "f(Locale.US);"
	for after, want := range map[string]kit.Stance{
		"f(Locale.US); g(Locale.ROOT);":               kit.Accept,
		"f(Locale.US); g(Locale.UK);":                 kit.Doubt,
		"f(Locale.US); Locale.setDefault(Locale.UK);": kit.Reject,
	} {
		if got, err := (critic{}).Review(t.Context(), []kit.Change{{Before: before, After: after}}); err != nil || got.Stance != want {
			t.Errorf("%s: %v, %v", after, got, err)
		}
	}
}
