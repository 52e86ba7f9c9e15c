package validation

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/patch"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// candidate is a patch that applies.
type candidate struct {
	index int
	files []patch.File
	// change is set if it only edits one main source file.
	change *critics.Change
	// foreign, unless empty, says why only the real build can judge it.
	foreign string
	// editsTests says that it may change which tests there are.
	editsTests bool
}

// read returns nil if it has settled the patch.
func (r *Run) read(index int) *candidate {
	defer r.timed("read")()
	c := &candidate{index: index, foreign: r.BuildOnly}
	text, err := patch.Read(filepath.Join(r.Patches.Dir, r.Patches.Names[index]))
	if err != nil {
		r.settle(index, "", protocol.NotJudged, "read the patch: "+err.Error())
		return nil
	}
	if c.files, err = r.tree.Apply(text); err != nil {
		r.flag(index, protocol.OutsideProject, errors.Is(err, patch.ErrOutside))
		r.settle(index, "", protocol.DoesNotApply, err.Error())
		return nil
	}
	r.verdicts[index].Files = nil
	for _, f := range c.files {
		r.verdicts[index].Files = append(r.verdicts[index].Files, f.Path)
	}
	r.inspect(c)
	if err := r.route(c); err != nil {
		r.settle(index, "", protocol.NotJudged, err.Error())
		return nil
	}
	return c
}

func (r *Run) route(c *candidate) error {
	var set *protocol.SourceSet
	var after string
	for _, f := range c.files {
		// javac's own files, package-info and module-info, have a hyphen.
		if set = project.SetOf(r.Project, f.Path); set == nil || filepath.Ext(f.Path) != ".java" || strings.Contains(filepath.Base(f.Path), "-") {
			c.foreign = "the patch changes " + f.Path
			return nil
		}
		after = project.Decode(set, f.After)
		if n := strings.Count(after, "\uFFFD"); n > 0 && n > strings.Count(project.Decode(set, f.Before), "\uFFFD") {
			c.foreign = "the patch has bytes that are not in the encoding of " + f.Path
			return nil
		}
	}
	if len(c.files) != 1 || c.files[0].Before == nil || c.files[0].After == nil || project.IsTest(r.Project, set) {
		return nil
	}
	source, err := r.Sources.Read(filepath.Join(r.Project.Root, c.files[0].Path), set)
	if err != nil {
		return err
	}
	if !bytes.Equal(source.Raw, c.files[0].Before) {
		return fmt.Errorf("%s has changed during the job; run the command again", source.Path)
	}
	if after != source.Text {
		c.change = &critics.Change{Source: source, Edits: []java.Edit{difference(source.Text, after)}}
	}
	return nil
}

// difference returns the one edit that turns a text into another. It drops equal
// lines before equal characters, so that whole lines that come or go stay whole.
func difference(before, after string) java.Edit {
	start, rest := 0, 0
	for line := range strings.Lines(before) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(after[start:], line) {
			break
		}
		start += len(line)
	}
	for rest < len(before)-start {
		end := len(before) - rest
		line := before[start+strings.LastIndexByte(before[start:end-1], '\n')+1 : end]
		head, found := strings.CutSuffix(after[start:len(after)-rest], line)
		if !found || head != "" && !strings.HasSuffix(head, "\n") {
			break
		}
		rest += len(line)
	}
	edit := java.Edit{Start: start, End: len(before) - rest, Text: after[start : len(after)-rest]}.Narrowed(before)
	edit.Text = strings.Clone(edit.Text) // Or it would keep the whole file alive.
	return edit
}

func (c *candidate) digest() (sum [sha256.Size]byte) {
	hash := sha256.New()
	if c.change != nil {
		fmt.Fprintf(hash, "%q %v", c.change.Source.Path, c.change.Edits)
		return [sha256.Size]byte(hash.Sum(nil))
	}
	for _, f := range c.files {
		fmt.Fprintf(hash, "%q %v %v %d %s", f.Path, f.Mode, f.After == nil, len(f.After), f.After)
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
