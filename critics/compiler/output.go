package compiler

import (
	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/protocol"
)

// Output is what a patched build would have anew.
type Output struct {
	// BySet is empty if the change does not compile, and Error says why.
	BySet map[*protocol.SourceSet][]protocol.Class
	Error string
	// Syntax says that the error is the parser's, and so depends on no other file.
	Syntax bool

	// files maps the paths of the patched sources to their bytes, and those of deleted sources and classes to nil.
	files map[string][]byte
}

func newOutput() *Output {
	return &Output{BySet: map[*protocol.SourceSet][]protocol.Class{}, files: map[string][]byte{}}
}

// Load returns the classes for a warm tester.
func (o *Output) Load() *protocol.Load {
	load := &protocol.Load{}
	for _, classes := range o.BySet {
		load.Classes = append(load.Classes, classes...)
	}
	return load
}

// Install writes the sources and classes into a copy of the project.
func (o *Output) Install(box *sandbox.Sandbox) error {
	for path, data := range o.files {
		if err := box.Put(path, data); err != nil {
			return err
		}
	}
	for set, classes := range o.BySet {
		for _, class := range classes {
			if err := box.Write(classfile.Path(set.Classes, class.Name), class.Bytes); err != nil {
				return err
			}
		}
	}
	return nil
}
