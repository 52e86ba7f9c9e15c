package ranking

import (
	"math"
	"testing"

	"github.com/repaird/repaird/protocol"
)

func TestEachDoubtLowersTheOdds(t *testing.T) {
	usual := protocol.Signals{Merit: 0.01, Site: protocol.Tally{Tried: 200, Swayed: 4}}
	for name, change := range map[string]func(*protocol.Signals){
		"less merit":       func(s *protocol.Signals) { s.Merit /= 10 },
		"a loose site":     func(s *protocol.Signals) { s.Site.Swayed = 100 },
		"a removal passes": func(s *protocol.Signals) { s.Site.Removals = 1 },
		"diverted tests":   func(s *protocol.Signals) { s.Diverted = 0.5 },
	} {
		doubted := usual
		change(&doubted)
		odds := Odds(doubted.Merit * Discount(doubted))
		if odds >= Odds(usual.Merit*Discount(usual)) {
			t.Errorf("%s does not lower the odds", name)
		}
		if fitted := math.Exp(weights().Dot(Features(doubted))); math.Abs(odds/fitted-1) > 1e-9 {
			t.Errorf("with %s the odds are %g, and the fitted model's %g", name, odds, fitted)
		}
	}
}
