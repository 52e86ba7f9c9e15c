package pretrained

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/repaird/repaird/fixer"
)

// maxAnswers bounds the memory of what the model has said.
const maxAnswers = 4096

// No further hole of a site is begun after siteShare. A model that is still at it after siteLimit is of no use.
var siteShare, siteLimit = 30 * time.Second, 2 * time.Minute

// Propose implements fixer.Fixer.
func (f *Fixer) Propose(ctx context.Context, sites []fixer.Site) ([][]fixer.Candidate, error) {
	candidates := make([][]fixer.Candidate, len(sites))
	for i, site := range sites {
		c := newCollector(site)
		if err := f.fill(ctx, c); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			return nil, fmt.Errorf("the model took more than %v over one statement on %s; choose a smaller model or a GPU", siteLimit, f.decoder.Device.Name)
		} else if err != nil {
			return nil, err
		}
		candidates[i] = c.candidates
		slices.SortStableFunc(candidates[i], func(a, b fixer.Candidate) int { return cmp.Compare(b.Prior, a.Prior) })
	}
	return candidates, nil
}

// fill gives the collector what the model writes in each hole of its site, the weightiest first.
func (f *Fixer) fill(ctx context.Context, c *collector) error {
	ctx, cancel := context.WithTimeout(ctx, siteLimit)
	defer cancel()
	began, file, holes, total := time.Now(), c.site.Node.File, holesOf(c.site.Node), 0.0
	slices.SortStableFunc(holes, func(a, b hole) int { return cmp.Compare(b.weight, a.weight) })
	for _, h := range holes {
		total += h.weight
	}
	for _, h := range holes {
		start, lead, suffix := h.around(file)
		if len(lead) > maxLine {
			continue
		}
		tokens := f.newPrompt(file, start, suffix).with(lead + h.given)
		if len(tokens) < 2 || len(tokens) > f.decoder.Context {
			continue
		}
		found, err := f.ask(ctx, tokens, h)
		if err != nil {
			return err
		}
		for _, text := range slices.Sorted(maps.Keys(found)) {
			c.add(h, outdented(text, lead), found[text]*h.weight/total)
		}
		if time.Since(began) > siteShare {
			break
		}
	}
	return nil
}

// ask is search with a memory. A job may search a site again, and a model that sees
// no suffix cannot tell a statement in place of another from one before it.
func (f *Fixer) ask(ctx context.Context, tokens []int32, h hole) (found map[string]float64, err error) {
	question := sha256.Sum256(fmt.Append(nil, tokens, h.shape, h.given))
	f.mutex.Lock()
	found = f.answers[question]
	f.mutex.Unlock()
	if found != nil {
		return found, nil
	}
	if found, err = f.search(ctx, tokens, h.shape, h.given); err == nil {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if len(f.answers) == maxAnswers {
			clear(f.answers)
		}
		f.answers[question] = found
	}
	return found, err
}

// outdented takes the indentation of the lead's last line from the inner lines of a text.
func outdented(text, lead string) string {
	line := lead[strings.LastIndexAny(lead, "\r\n")+1:]
	indent := strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
	return strings.ReplaceAll(unixLines.Replace(text), "\n"+indent, "\n")
}
