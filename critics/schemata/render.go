package schemata

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/repaird/repaird/internal/java"
)

const switchClass = "RepairdSwitch"

// Rendering is a file with variants written into it.
type Rendering struct {
	Text string

	file      *java.File
	regions   []region
	screening bool
}

// region is text that a rendering added.
type region struct {
	start, end int
	// resume is the offset in the original file at which the text after it goes on.
	resume int
	// variant is nil for the code of a switch itself.
	variant *Variant
}

// piece is an edit that may belong to a variant. Of those at one offset, the
// lowest order comes first.
type piece struct {
	java.Edit
	order   int
	variant *Variant
}

// The orders of pieces that meet at an offset. A statement's switch ends
// before, and begins after, whatever is inserted beside it, and a block's
// switch holds its insertions.
const (
	closeStatement = iota << 16
	openInterior
	insert
	closeInterior
	openStatement
)

// Render returns the file with a switch at each place. The original code
// stays where it was, as the switch's last branch, so places may nest. With
// blank set, methods that hold no variant are emptied, which makes a check faster.
func Render(file *java.File, variants []*Variant, blank bool) *Rendering {
	byPlace := map[Place][]*Variant{}
	var places []Place
	for _, v := range variants {
		if byPlace[v.Place] == nil {
			places = append(places, v.Place)
		}
		byPlace[v.Place] = append(byPlace[v.Place], v)
	}
	var pieces []piece
	members := map[*java.Node]bool{}
	for _, place := range places {
		pieces = append(pieces, switchAt(place, byPlace[place])...)
		members[place.node.Member()] = true
	}
	if blank {
		pieces = append(pieces, blanks(file.Root, members)...)
	}
	at := afterPackage(file)
	return assemble(file, append(pieces, piece{Edit: java.Edit{Start: at, End: at, Text: "import io.github.repaird.worker." + switchClass + ";"}}))
}

func afterPackage(file *java.File) int {
	if first := file.Root.Children[0]; first.Is("package_declaration") {
		return first.End
	}
	return 0
}

func blanks(n *java.Node, keep map[*java.Node]bool) []piece {
	if body := n.Child("body"); n.Is("method_declaration") && body != nil && !keep[n] {
		return []piece{{Edit: body.Replace("{throw null;}")}}
	}
	var pieces []piece
	for _, c := range n.Children {
		if !keep[c] {
			pieces = append(pieces, blanks(c, keep)...)
		}
	}
	return pieces
}

// syntax is how a switch is written: test, the first choice, or, the second, end.
type syntax struct{ test, or, end string }

var (
	asStatement  = syntax{"if (%s) {", "} else {", "}"}
	asExpression = syntax{"(%s ? (", ") : (", "))"}
)

// writer collects the pieces that are inserted at one offset.
type writer struct {
	syntax
	at, order int
	pieces    []piece
	// frame says what stands before and after a variant's text.
	frame func(*Variant) (before, after string)
}

func (w *writer) write(text string, v *Variant) {
	w.pieces = append(w.pieces, piece{java.Edit{Start: w.at, End: w.at, Text: text}, w.order, v})
}

// choose writes a binary tree, so that a hot loop makes few comparisons and javac's stack stays shallow.
func (w *writer) choose(variants []*Variant) {
	if len(variants) == 1 {
		before, after := w.frame(variants[0])
		w.write(before+variants[0].text+"\n"+after, variants[0])
		return
	}
	half := len(variants) / 2
	w.write(fmt.Sprintf(w.test, fmt.Sprintf("%s.variant < %d", switchClass, variants[half].Number)), nil)
	w.choose(variants[:half])
	w.write(w.or, nil)
	w.choose(variants[half:])
	w.write(w.end, nil)
}

func switchAt(place Place, variants []*Variant) []piece {
	w := &writer{syntax: asStatement, at: place.start, frame: func(*Variant) (string, string) { return "", "" }}
	depth := 0
	for n := place.node; n != nil; n = n.Parent {
		depth++
	}
	open, resume, end := "", "", place.end
	w.order = openStatement + depth
	closeOrder := closeStatement - depth
	switch place.kind {
	case statement:
	case interior:
		w.order, closeOrder = openInterior, closeInterior
	case insertion:
		w.order, closeOrder = insert, insert
	case condition:
		// The negations make a variant that is no boolean an error of its own.
		w.syntax, w.frame = asExpression, func(*Variant) (string, string) { return "!!(", ")" }
	case initializer:
		declarator := place.node.Parent
		name := declarator.Child("name").Text()
		w.at, end = declarator.Children[len(declarator.Children)-2].Start, declarator.Parent.End
		w.frame = func(*Variant) (string, string) { return name + " = ", ";" }
		open, resume = ";", name
	}
	w.write(open+fmt.Sprintf(w.test, fmt.Sprintf("%s.at(%d)", switchClass, variants[0].Site)), nil)
	w.choose(variants)
	w.write(w.or+resume, nil)
	w.at, w.order = end, closeOrder
	w.write(w.end, nil)
	return w.pieces
}

func assemble(file *java.File, pieces []piece) *Rendering {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Or(a.Start-b.Start, a.order-b.order) })
	r := &Rendering{file: file}
	var text strings.Builder
	at := 0
	for _, p := range pieces {
		text.WriteString(file.Text[at:p.Start])
		r.regions = append(r.regions, region{text.Len(), text.Len() + len(p.Text), p.End, p.variant})
		text.WriteString(p.Text)
		at = p.End
	}
	text.WriteString(file.Text[at:])
	r.Text = text.String()
	return r
}

// Blame returns the variant that holds an offset of the rendering. Otherwise
// it returns nil and the nearest offset in the original file.
func (r *Rendering) Blame(offset int) (*Variant, int) {
	i := r.regionAt(offset)
	if i < 0 {
		return nil, offset
	}
	region := r.regions[i]
	if offset < region.end {
		return region.variant, region.resume
	}
	return nil, region.resume + offset - region.end
}

// Distance returns how far an offset of the original file is from the place.
func (p Place) Distance(offset int) int { return max(0, p.start-offset, offset-p.end) }

// Line returns the line that an offset within a variant has in the patched file.
func (r *Rendering) Line(offset int) int {
	region := r.regions[r.regionAt(offset)]
	start := region.variant.start
	if r.screening {
		start = region.variant.Member().Start
	}
	return r.file.Line(start) + strings.Count(r.Text[region.start:offset], "\n")
}

// regionAt returns the last region that starts at or before an offset, or -1.
func (r *Rendering) regionAt(offset int) int {
	return sort.Search(len(r.regions), func(i int) bool { return r.regions[i].start > offset }) - 1
}
