package noise

import (
	"math/rand/v2"
	"slices"

	"github.com/repaird/repaird/fixer/neural/abstract"
	"github.com/repaird/repaird/internal/lex"
)

// maxReplayed is the most tokens on either side of an edit that is replayed.
const maxReplayed = 10

// Fix is a real edit: Code[From:To] took the place of Buggy.
type Fix struct {
	Code     []lex.Token
	From, To int
	Buggy    []lex.Token
}

// Habits undoes real fixes in other code that has their shape, so that corruptions
// are as varied as people's mistakes, and about as frequent.
type Habits struct {
	common map[string]bool
	root   shapes
}

// shapes is a tree of the shapes of fixed code, each with a neighbour on both sides.
type shapes struct {
	next  map[string]*shapes
	undos [][]piece
	// seen counts the places of this shape in ordinary code.
	seen int
}

// piece is a token of a mistake: the fixed code's at that offset, or else this
// one if it is common, or else any of its role.
type piece struct {
	offset int
	token  lex.Token
	role   abstract.Role
}

// Learn returns the habits that the fixes show. Common names and literals are part of a shape.
func Learn(fixes []Fix, common []string) *Habits {
	h := &Habits{common: map[string]bool{}}
	for _, text := range common {
		h.common[text] = true
	}
	for _, f := range fixes {
		if max(f.To-f.From, len(f.Buggy)) <= maxReplayed && f.From > 0 && f.To < len(f.Code) {
			h.add(f)
		}
	}
	const sampled = 4000
	for i := 0; i < len(fixes); i += len(fixes)/sampled + 1 {
		h.each(fixes[i].Code, func(s *shapes, _, _ int) { s.seen++ })
	}
	return h
}

func (h *Habits) add(f Fix) {
	s := &h.root
	for i := f.From - 1; i <= f.To; i++ {
		shape := h.shape(f.Code, i)
		if s.next[shape] == nil {
			if s.next == nil {
				s.next = map[string]*shapes{}
			}
			s.next[shape] = &shapes{}
		}
		s = s.next[shape]
	}
	buggy := slices.Concat(f.Code[f.From-1:f.From], f.Buggy, f.Code[f.To:f.To+1])
	undo := make([]piece, len(f.Buggy))
	for i, t := range f.Buggy {
		offset := slices.IndexFunc(f.Code[f.From:f.To], func(kept lex.Token) bool { return kept.Text == t.Text })
		undo[i] = piece{offset, lex.Of(t.Text), abstract.RoleAt(buggy, i+1)}
	}
	s.undos = append(s.undos, undo)
}

func (h *Habits) literal(t lex.Token, role abstract.Role) bool {
	return role == abstract.Syntax || role != abstract.Variable && h.common[t.Text]
}

func (h *Habits) shape(code []lex.Token, i int) string {
	role := abstract.RoleAt(code, i)
	if h.literal(code[i], role) {
		return code[i].Text
	}
	return abstract.Unseen(role)
}

// each visits every code[from:to] that looks like the result of some fix.
func (h *Habits) each(code []lex.Token, visit func(s *shapes, from, to int)) {
	all := make([]string, len(code))
	for i := range code {
		all[i] = h.shape(code, i)
	}
	for from := 1; from < len(code); from++ {
		s := h.root.next[all[from-1]]
		for to := from; s != nil && to < len(code); to++ {
			if s = s.next[all[to]]; s != nil && len(s.undos) > 0 {
				visit(s, from, to)
			}
		}
	}
}

// replay undoes a fix in code. A place is as likely as its shape is often the result of a fix.
func (h *Habits) replay(code []lex.Token, random *rand.Rand) (*line, []lex.Token) {
	var chosen *shapes
	var from, to int
	total := 0.0
	h.each(code, func(s *shapes, start, end int) {
		weight := float64(len(s.undos)) / float64(s.seen+3)
		if total += weight; random.Float64()*total < weight {
			chosen, from, to = s, start, end
		}
	})
	if chosen == nil {
		return nil, nil
	}
	l := lineAround(code, from, random)
	if to > l.end || !l.usable() {
		return nil, nil
	}
	var mistake []lex.Token
	for _, p := range chosen.undos[random.IntN(len(chosen.undos))] {
		switch {
		case p.offset >= 0:
			p.token = code[from+p.offset]
		case !h.literal(p.token, p.role):
			if j := l.near(from, func(j int) bool { return abstract.RoleAt(code, j) == p.role }); j >= 0 {
				p.token = code[j]
			}
		}
		mistake = append(mistake, p.token)
	}
	return l, l.replace(from, to, mistake...)
}
