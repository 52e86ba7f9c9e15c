package buildtool

import "path/filepath"

// Log reads a tool's output a line at a time, and then words its failure.
type Log struct {
	Add     func(line string)
	Explain func(cause error) error
}

// Words start the tool in the folder root, under another environment than this process's.
func (t Tool) Words(root string) []string {
	if wrapper := filepath.Join(root, t.Wrapper); IsFile(wrapper) {
		words, _ := t.launcher(root) // It fails only without a wrapper.
		return words
	}
	return []string{t.Name}
}
