// Command house is an example of a critic. It holds patches to a team's rules.
package main

import (
	"context"
	"regexp"

	"github.com/repaird/repaird/protocol/kit"
)

func main() {
	kit.Serve(func(kit.Settings) (any, error) { return critic{}, nil })
}

// rules come strictest first.
var rules = []struct {
	code    *regexp.Regexp
	opinion kit.Opinion
}{
	{regexp.MustCompile(`\bLocale\.setDefault\(`), kit.Opinion{Stance: kit.Reject, Reason: "it changes the locale of the whole JVM"}},
	{regexp.MustCompile(`\bLocale\.(US|UK|ENGLISH)\b`), kit.Opinion{Stance: kit.Doubt, Reason: "we use Locale.ROOT for text that no person reads"}},
}

type critic struct{}

// Review objects only to what a patch adds, and not to what was there.
func (critic) Review(_ context.Context, patch []kit.Change) (kit.Opinion, error) {
	for _, rule := range rules {
		for _, change := range patch {
			if len(rule.code.FindAllString(change.After, -1)) > len(rule.code.FindAllString(change.Before, -1)) {
				return rule.opinion, nil
			}
		}
	}
	return kit.Opinion{}, nil
}
