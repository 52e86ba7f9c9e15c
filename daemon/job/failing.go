package job

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/critics/suite"
	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
)

// sourceOf returns the file of a test's class, or nil.
func (j *job) sourceOf(test *suite.Test) *java.File {
	name := strings.ReplaceAll(classfile.Outermost(test.Class.Class), ".", "/") + ".java"
	for _, set := range project.SourceSets(j.project) {
		if path := project.Locate(set, name); path != "" {
			if source, _ := j.sources.Read(path, set); source != nil {
				return source.File
			}
		}
	}
	return nil
}

// failedAt returns the file and line of a test's own code at which it failed, or nil.
func (j *job) failedAt(test *suite.Test) (*java.File, int) {
	file := j.sourceOf(test)
	if file == nil || test.Failure == nil {
		return nil, 0
	}
	for _, frame := range slices.Backward(test.Failure.Frames) {
		if classfile.Outermost(frame.Class) == classfile.Outermost(test.Class.Class) && 0 < frame.Line && frame.Line <= file.Lines() {
			return file, frame.Line
		}
	}
	return nil, 0
}

// codeOf returns the tokens of the statements at which tests failed, and then those of their methods.
func (j *job) codeOf(failing []*suite.Test) []string {
	var statements, methods []string
	for _, test := range failing[:min(len(failing), maxTraces)] {
		if file, line := j.failedAt(test); file != nil {
			for _, n := range file.AnchorsOn(line) {
				statements, methods = append(statements, n.Tokens()...), append(methods, n.Member().Tokens()...)
			}
		}
	}
	return append(statements, methods...)
}

// quotedBy returns a test of whether a literal is in the code or the message of one of the failing tests.
func quotedBy(code []string, failing []*suite.Test) func(literal string) bool {
	words := slices.Clone(code)
	for _, test := range failing[:min(len(failing), maxTraces)] {
		words = append(words, strings.FieldsFunc(test.Failure.String(), func(r rune) bool { return strings.ContainsRune(" <>[],:", r) })...)
	}
	return func(literal string) bool {
		return slices.Contains(words, literal) || slices.Contains(words, strings.Trim(literal, `"`))
	}
}
