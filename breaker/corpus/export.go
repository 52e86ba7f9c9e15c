package corpus

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/repaird/repaird/protocol"
)

// exported is a bug with its project, and with the fields of a SWE-smith task.
// There too, patch introduces the bug.
type exported struct {
	protocol.Trial
	Project          protocol.Provenance `json:"project"`
	InstanceID       string              `json:"instance_id"`
	Repo             string              `json:"repo"`
	BaseCommit       string              `json:"base_commit"`
	ProblemStatement string              `json:"problem_statement"`
	FailToPass       []string            `json:"FAIL_TO_PASS"`
	PassToPass       []string            `json:"PASS_TO_PASS"`
}

// Export writes one JSON object a bug.
func (c *Corpus) Export(w io.Writer) error {
	tests, err := c.Tests()
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, bug := range c.Bugs {
		if err := encoder.Encode(c.exported(bug, tests)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Corpus) exported(bug protocol.Trial, tests []protocol.CoveredTest) exported {
	e := exported{
		Trial: bug, Project: c.Project, InstanceID: c.InstanceID(&bug), Repo: c.Project.Name, BaseCommit: c.Project.Commit,
		FailToPass: []string{}, PassToPass: []string{},
	}
	failing := map[string]bool{}
	for _, test := range bug.FailingTests {
		e.FailToPass, failing[test.Name] = append(e.FailToPass, test.Name), true
		e.ProblemStatement += test.Name + " fails: " + test.Failure + "\n"
	}
	for _, test := range tests {
		// A class whose set-up fails is named by itself, and none of its tests pass.
		if class, _, _ := strings.Cut(test.Name, "#"); !failing[test.Name] && !failing[class] {
			e.PassToPass = append(e.PassToPass, test.Name)
		}
	}
	e.PassToPass = slices.Compact(e.PassToPass)
	return e
}

// ExportCoverage writes one JSON object a test: the rows of the green project's coverage matrix.
func (c *Corpus) ExportCoverage(w io.Writer) error {
	tests, err := c.Tests()
	for encoder := json.NewEncoder(w); err == nil && len(tests) > 0; tests = tests[1:] {
		err = encoder.Encode(struct {
			protocol.CoveredTest
			Project string `json:"project,omitempty"`
		}{tests[0], c.member})
	}
	return err
}
