package project

import (
	"path/filepath"

	"github.com/repaird/repaird/protocol"
)

// SetOf returns the source set whose roots hold a path from the project's root, or nil.
func SetOf(p *protocol.Project, name string) (holder *protocol.SourceSet) {
	path, longest := filepath.Join(p.Root, name), 0
	for _, set := range SourceSets(p) {
		for _, root := range set.Roots {
			if Within(root, path) && len(root) > longest {
				holder, longest = set, len(root)
			}
		}
	}
	return holder
}

// IsTest reports whether the set holds a module's tests.
func IsTest(p *protocol.Project, set *protocol.SourceSet) bool {
	for i := range p.Modules {
		if set == &p.Modules[i].Test {
			return true
		}
	}
	return false
}

// Decode reads bytes in a resolved set's encoding. What is invalid becomes U+FFFD.
func Decode(set *protocol.SourceSet, raw []byte) string {
	e, _ := charset(set.Encoding)
	text, _ := e.NewDecoder().Bytes(raw)
	return string(text)
}
