package breaking

import (
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/lists"
	"github.com/repaird/repaird/protocol"
)

// Covered returns the statements with a line that one of the tests runs.
func Covered(statements []*java.Node, tests []protocol.CoveredTest) []*java.Node {
	type place struct {
		file string
		line int
	}
	run := map[place]bool{}
	for _, test := range tests {
		for file, lines := range test.Lines {
			for _, line := range lines {
				run[place{file, line}] = true
			}
		}
	}
	return lists.Where(statements, func(n *java.Node) bool {
		for line := n.Line(); line <= n.File.Line(n.End); line++ {
			if run[place{n.File.Path, line}] {
				return true
			}
		}
		return false
	})
}
