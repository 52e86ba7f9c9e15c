package search

import (
	"container/heap"
	"math"
)

// Batches start small, so that the likeliest candidates are judged at once,
// and grow, so that the compiler's fixed cost is shared.
const (
	firstBatch = 250
	lastBatch  = 4000
)

// promise is about the highest prior that a site's best candidate has.
const promise = 0.1

const (
	// aidePromise stands in for promise, for the candidates that only the Aide has.
	aidePromise = 0.003
	// While the stations have work, the Aide gets so many seconds, and then this share of their time.
	aideStart, aideShare = 1, 0.1
)

// partialBar lets a patch for some failing tests end the search for one edit that cures more, but much later.
const partialBar = 0.003

// The methods in this file, but for take, are called with s.mu held.

// bar returns the score that a candidate for so many failing tests must beat
// to be worth trying. The favourite and those under confirmation count, since most are confirmed.
func (s *Search) bar(targets int) float64 {
	bar := s.confirmedBar(targets)
	for _, c := range s.confirming {
		bar = max(bar, s.likelyBar(c))
	}
	return max(bar, s.likelyBar(s.favourite))
}

func (s *Search) likelyBar(c *Candidate) float64 {
	if c == nil || c.targets < s.Goal || s.Exhaustive {
		return 0
	}
	return c.bar()
}

func (s *Search) confirmedBar(targets int) (bar float64) {
	for _, p := range s.result.Patches {
		switch {
		case s.Exhaustive:
		case p.targets >= targets:
			bar = max(bar, p.bar())
		default:
			bar = max(bar, p.bar()*partialBar)
		}
	}
	return bar
}

// overtaken reports whether a confirmed patch rules the candidate out for good.
func (s *Search) overtaken(c *Candidate) bool { return c.priority() <= s.confirmedBar(c.targets) }

func (s *Search) worthy(c *Candidate) bool { return c.priority() > s.bar(c.targets) }

// frontier returns the priority that a fixer's next site promises, or 0 if it
// has no site left that is worth its time.
func (s *Search) frontier(fixer int) float64 {
	promise := promise
	if s.isAide(fixer) {
		promise = aidePromise
	}
	for _, site := range s.Sites[s.next[fixer]:] {
		if best := site.Weight * promise; best > s.bar(len(site.Cover.Failing)) {
			return best
		} else if best <= s.bar(s.Goal) {
			break
		}
	}
	return 0
}

// frontiers returns those of the fixers that are furthest ahead and furthest behind.
func (s *Search) frontiers() (ahead, behind float64) {
	ahead = math.Inf(1)
	for i := range s.Fixers {
		frontier := s.frontier(i)
		// A witness or the Aide has little to say, so its being ahead fills no batch.
		if behind = max(behind, frontier); i < max(s.judges, 1) && !s.isAide(i) {
			ahead = min(ahead, frontier)
		}
	}
	return ahead, behind
}

func (s *Search) isAide(fixer int) bool { return s.Fixers[fixer].Name() == s.Aide }

// due reports whether a fixer should propose at its next sites now.
func (s *Search) due(fixer int) bool {
	switch frontier := s.frontier(fixer); {
	case frontier == 0:
		return false
	case s.isAide(fixer):
		return len(s.queue) == 0 || !s.worthy(s.queue[0]) || s.aided < aideStart+aideShare*(s.result.Seconds["compile"]+s.result.Seconds["test"])
	default: // Fixers work a little ahead, so that the next batch has what belongs in it.
		return frontier >= s.queue.top()/4 || len(s.queue) < s.batchSize
	}
}

// take waits for a batch, or for the favourite by itself, and returns nil when the search is over.
func (s *Search) take() []*Candidate {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.Broadcast()
	for ; !s.over; s.changed.Wait() {
		if batch := s.takeAdvice(); batch != nil {
			s.busy++
			return batch
		}
		s.elect()
		ahead, behind := s.frontiers()
		ready := len(s.queue) > 0 && s.worthy(s.queue[0])
		if s.favourite != nil && (!ready && ahead == 0 || s.overdue()) {
			s.busy++
			return []*Candidate{s.claim()}
		}
		// One fixer that has caught up is enough: a slow one must not idle the stations.
		if ready && (s.queue.top() >= ahead || len(s.queue) >= maxQueue) {
			s.busy++
			return s.pop()
		}
		if !ready && behind == 0 && s.busy == 0 && !s.awaitsAdvice() {
			s.over, s.result.Finished = true, true
			break
		}
	}
	return nil
}

func (s *Search) pop() []*Candidate {
	batch := []*Candidate{heap.Pop(&s.queue).(*Candidate)}
	if batch[0].alone {
		return batch
	}
	var alone []*Candidate
	for len(batch) < s.batchSize && len(s.queue) > 0 && s.worthy(s.queue[0]) {
		c := heap.Pop(&s.queue).(*Candidate)
		if !c.alone {
			batch = append(batch, c)
		} else if alone = append(alone, c); len(alone) > s.batchSize {
			break
		}
	}
	for _, c := range alone {
		heap.Push(&s.queue, c)
	}
	s.batchSize = min(s.batchSize*3/2, lastBatch)
	return batch
}
