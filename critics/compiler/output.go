package compiler

import (
	"maps"
	"slices"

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

// Join adds the output of a change to another file. It refuses one that has a class anew that o has too.
func (o *Output) Join(other *Output) bool {
	for set, classes := range other.BySet {
		for _, class := range classes {
			if slices.ContainsFunc(o.BySet[set], func(own protocol.Class) bool { return own.Name == class.Name }) {
				return false
			}
		}
	}
	for set, classes := range other.BySet {
		o.BySet[set] = append(o.BySet[set], classes...)
	}
	maps.Copy(o.files, other.files)
	return true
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
