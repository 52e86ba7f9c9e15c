package history

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
)

// step undoes the smallest part of a change: some tokens of a phrase, or a line.
type step struct {
	java.Edit
	hunk int
	// opened counts the braces that it leaves open.
	opened int
}

// difference is the way back from the present to an earlier version.
type difference struct {
	// steps are in order, and do not overlap each other or the margins.
	steps []step
	// margins give lines that both versions have their earlier indentation.
	margins []java.Edit
}

func differenceOf(now, old *version) (d difference) {
	matches := align(now, old)
	for i := 0; i < len(matches); i++ {
		m := matches[i]
		if m.now.from < m.now.to && m.old.from < m.old.to {
			d.compare(now, old, m)
			continue
		}
		for ; i+1 < len(matches) && continues(now, old, m, matches[i+1]); i++ {
			m.now.to, m.old.to = matches[i+1].now.to, matches[i+1].old.to
		}
		var edit java.Edit
		if m.now.from == m.now.to {
			edit = insertion(now, m.now.from, old, m.old)
		} else {
			edit = removal(now, m.now)
		}
		d.steps = append(d.steps, step{edit, m.hunk, braces(old.words(m.old)) - braces(now.words(m.now))})
	}
	// Where a line comes back between parts of a line, nothing may be put after it by the line.
	for i := 1; i < len(d.steps); i++ {
		if s, before := &d.steps[i], d.steps[i-1].End; s.Start < before {
			s.Start, s.End = before, max(s.End, before)
		}
	}
	d.steps = withWholeBlocks(d.steps)
	return d
}

// withWholeBlocks joins the lines of each block that was deleted whole. Part of one would be code that nobody wrote.
func withWholeBlocks(steps []step) (joined []step) {
	for i := 0; i < len(steps); i++ {
		block, last := steps[i], i
		for block.opened > 0 && last+1 < len(steps) && block.Start == steps[last+1].End {
			last++
			block.Text, block.opened = block.Text+steps[last].Text, block.opened+steps[last].opened
		}
		if block.opened != 0 {
			block, last = steps[i], i
		}
		joined, i = append(joined, block), last
	}
	return joined
}

// continues reports whether next adds or removes more of the line that m does.
func continues(now, old *version, m, next match) bool {
	if m.now.from == m.now.to {
		return next.now.from == next.now.to && !old.tokens[next.old.from].OpensLine
	}
	return next.old.from == next.old.to && !now.tokens[next.now.from].OpensLine
}

func (d *difference) compare(now, old *version, m match) {
	a, b := m.now.from, m.old.from
	if now.opens(a) && old.opens(b) && now.indent(a) != old.indent(b) {
		d.margins = append(d.margins, java.Edit{Start: now.lineStart(a), End: now.tokens[a].Start, Text: old.indent(b)})
	}
	if m.hunk == 0 {
		return
	}
	shift := b - a
	for _, e := range abstract.Diff(now.words(m.now), old.words(m.old)) {
		from, to := a+e.From, a+e.To
		start, end := now.between(m.now, from, to)
		oldStart, oldEnd := old.between(m.old, from+shift, from+shift+len(e.Tokens))
		edit := java.Edit{Start: start, End: end, Text: old.text[oldStart:oldEnd]}
		d.steps, shift = append(d.steps, step{edit.Narrowed(now.text), m.hunk, 0}), shift+len(e.Tokens)-(to-from)
	}
}

// between returns the offsets of tokens of a phrase, with the space around them inside it.
func (v *version) between(p phrase, from, to int) (start, end int) {
	start, end = max(v.end(from), v.tokens[p.from].Start), v.end(p.to)
	if to < p.to {
		end = v.tokens[to].Start
	}
	return start, end
}

func removal(now *version, p phrase) java.Edit {
	start := now.tokens[p.from].Start
	if end := now.nextLine(p.to); end >= 0 && now.opens(p.from) {
		return java.Edit{Start: now.lineStart(p.from), End: end}
	}
	if strings.Trim(now.text[now.end(p.from):start], " ") == "" {
		start = now.end(p.from)
	}
	return java.Edit{Start: start, End: now.end(p.to)}
}

// insertion puts a phrase of old before token i of now.
func insertion(now *version, i int, old *version, p phrase) java.Edit {
	if at, end := now.nextLine(i), old.nextLine(p.to); i > 0 && at >= 0 && end >= 0 && old.opens(p.from) {
		return java.Edit{Start: at, End: at, Text: old.text[old.lineStart(p.from):end]}
	}
	return java.Edit{Start: now.end(i), End: now.end(i), Text: old.text[old.end(p.from):old.end(p.to)]}
}

func braces(words []string) (open int) {
	for _, word := range words {
		if word == "{" || word == "}" {
			open += lex.Nesting(word)
		}
	}
	return open
}

// edits returns those of some of the steps, with the margins of the lines that they put in or out of a block.
func (d *difference) edits(chosen []int) (edits []java.Edit) {
	open := 0
	for _, i := range chosen {
		s := d.steps[i]
		if open != 0 {
			after := edits[len(edits)-1].End
			edits = append(edits, slices.DeleteFunc(slices.Clone(d.margins), func(m java.Edit) bool { return m.Start < after || m.End > s.Start })...)
		}
		edits, open = append(edits, s.Edit), open+s.opened
	}
	return edits
}
