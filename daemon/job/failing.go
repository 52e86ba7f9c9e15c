package job

import (
	"slices"
	"strings"
	"sync"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
)

// failedAt returns the file and line of a test's own code at which it failed, or nil.
func (j *job) failedAt(test *suite.Test) (*java.File, int) {
	if test.Failure == nil {
		return nil, 0
	}
	class := classfile.Outermost(test.Class.Class)
	for _, frame := range slices.Backward(test.Failure.Frames) {
		if classfile.Outermost(frame.Class) != class {
			continue
		}
		for _, set := range project.SourceSets(j.project) {
			if path := project.Locate(set, strings.ReplaceAll(class, ".", "/")+".java"); path != "" {
				if source, _ := j.sources.Read(path, set); source != nil && 0 < frame.Line && frame.Line <= source.Lines() {
					return source.File, frame.Line
				}
			}
		}
	}
	return nil, 0
}

// quotedBy returns a test of whether a literal is in the code or the message of one of the failing tests.
func (j *job) quotedBy(failing []*suite.Test) func(literal string) bool {
	words := sync.OnceValue(func() (words []string) {
		for _, test := range failing[:min(len(failing), maxTraces)] {
			if file, line := j.failedAt(test); file != nil {
				start, _ := file.LineSpan(line)
				words = append(words, file.Root.Covering(start, start).Member().Tokens()...)
			}
			words = append(words, strings.FieldsFunc(test.Failure.String(), func(r rune) bool { return strings.ContainsRune(" <>[],:", r) })...)
		}
		return words
	})
	return func(literal string) bool {
		return slices.Contains(words(), literal) || slices.Contains(words(), strings.Trim(literal, `"`))
	}
}
