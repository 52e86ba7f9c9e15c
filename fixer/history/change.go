package history

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lex"
	"github.com/repaird/repaird/internal/lists"
)

const (
	// longestRun and mostPaired bound the parts that are tried at once. A larger
	// part is reached by dividing a whole hunk, member or file that passes.
	longestRun, mostPaired = 5, 16
	// maxSteps is the size beyond which a change is a rewrite, and is not undone.
	maxSteps = 2000
)

// change is how a file differs from its state at one base.
type change struct {
	base
	difference
	file *java.File
	// imports are those of the earlier version that the file lacks now.
	imports []string
	// fresh marks the steps that no younger base has.
	fresh []bool
	// members has the one that each step is in, or the file's root.
	members []*java.Node
}

var importOfClass = regexp.MustCompile(`(?m)^import\s+([\w.]+);`)

func newChange(b base, file *java.File, now *version, old string, known map[java.Edit]bool) *change {
	old = strings.NewReplacer("\r\n", file.Newline(0), "\n", file.Newline(0)).Replace(old) // Git may have converted them.
	c := &change{base: b, file: file, difference: differenceOf(now, withPresentNames(now, newVersion(old)))}
	for _, found := range importOfClass.FindAllStringSubmatch(old, -1) {
		if !strings.Contains(file.Text, found[0]) {
			c.imports = append(c.imports, found[1])
		}
	}
	// Imports come back with the code that needs them, and new ones do no harm.
	c.steps = lists.Where(c.steps, func(s step) bool {
		return !strings.HasPrefix(strings.TrimSpace(s.Text+file.Text[s.Start:s.End]), "import ")
	})
	for _, s := range c.steps {
		c.fresh, c.members = append(c.fresh, !known[s.Edit]), append(c.members, memberAt(file, s.Edit))
		known[s.Edit] = true
	}
	return c
}

func memberAt(file *java.File, e java.Edit) *java.Node {
	removed := file.Text[e.Start:e.End]
	start := e.End - len(strings.TrimLeft(removed, " \t\r\n"))
	return file.Root.Covering(start, start).Member()
}

// within returns the steps in a member.
func (c *change) within(member *java.Node) []int {
	return lists.Where(c.all(), func(i int) bool { return c.members[i] == member })
}

func (c *change) all() []int {
	all := make([]int, len(c.steps))
	for i := range all {
		all[i] = i
	}
	return all
}

// parts returns the sets of these steps that are worth undoing together.
func (c *change) parts(steps []int) [][]int {
	parts := [][]int{steps}
	for i := range steps {
		for end := i + 1; end <= min(i+longestRun, len(steps)); end++ {
			parts = append(parts, steps[i:end])
		}
		for j := i + 2; j < len(steps) && len(steps) <= mostPaired; j++ {
			parts = append(parts, []int{steps[i], steps[j]})
		}
	}
	return append(parts, c.hunkParts(steps)...)
}

// hunkParts returns the steps of each hunk, and of each two.
func (c *change) hunkParts(steps []int) [][]int {
	hunks := slices.Collect(lists.Runs(steps, func(i int) int { return c.steps[i].hunk }))
	parts := hunks
	for i := 0; i < len(hunks) && len(hunks) <= mostPaired; i++ {
		for _, other := range hunks[i+1:] {
			parts = append(parts, slices.Concat(hunks[i], other))
		}
	}
	return parts
}

// candidates returns one for each distinct part that is new at this base and leaves the braces in balance.
func (c *change) candidates(parts [][]int, prior float64) (candidates []fixer.Candidate) {
	slices.SortFunc(parts, slices.Compare)
	for _, part := range slices.CompactFunc(parts, slices.Equal) {
		if slices.ContainsFunc(part, func(i int) bool { return c.fresh[i] }) && c.balanced(part) && len(c.steps) <= maxSteps {
			candidates = append(candidates, c.candidate(part, prior))
		}
	}
	return candidates
}

func (c *change) balanced(part []int) bool {
	open := 0
	for _, i := range part {
		open += c.steps[i].opened
	}
	return open == 0
}

func (c *change) candidate(part []int, prior float64) fixer.Candidate {
	candidate := fixer.Candidate{
		File: c.file, Edits: c.edits(part), Prior: prior * c.recency / float64(len(part)), Rule: "undo part of a change " + c.since,
	}
	var written []string
	for _, e := range candidate.Edits {
		// An edit may be part of a name, so its whole line is read.
		start, _ := c.file.LineSpan(c.file.Line(e.Start))
		_, end := c.file.LineSpan(c.file.Line(e.End))
		written = append(written, lex.Texts(lex.Scan(java.ApplyWithin(c.file.Text, start, end, []java.Edit{e})))...)
	}
	candidate.Imports = lists.Where(c.imports, func(class string) bool { return slices.Contains(written, class[strings.LastIndex(class, ".")+1:]) })
	candidate.Smaller = func() (smaller []fixer.Candidate) {
		for _, less := range c.without(part) {
			smaller = append(smaller, c.candidate(less, prior))
		}
		return smaller
	}
	return candidate
}

// without returns the balanced parts that lack one member of a part, one hunk, one block or one step.
func (c *change) without(part []int) (smaller [][]int) {
	dropped := slices.Collect(lists.Runs(part, func(i int) *java.Node { return c.members[i] }))
	dropped = slices.AppendSeq(dropped, lists.Runs(part, func(i int) int { return c.steps[i].hunk }))
	for i := range part {
		for end := i + 1; end <= len(part); end++ {
			if c.balanced(part[i:end]) {
				dropped = append(dropped, part[i:end], []int{part[i], part[end-1]})
				break
			}
		}
	}
	for _, drop := range dropped {
		less := lists.Where(part, func(i int) bool { return !slices.Contains(drop, i) })
		if len(less) > 0 && c.balanced(less) && !slices.ContainsFunc(smaller, func(other []int) bool { return slices.Equal(other, less) }) {
			smaller = append(smaller, less)
		}
	}
	return smaller
}
