package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/repaird/repaird/protocol"
)

// officialSchema is OASIS's, of which go-sarif has a copy. Its own Validate sees only the fields that it has read.
func officialSchema(t *testing.T) *jsonschema.Schema {
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	schema, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.Split(string(text), "`")[1]))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", schema); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	schema := officialSchema(t)
	onHostile(t, func(t *rapid.T, _ string, r, _ *Result) {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(rendered(t, r.SARIF)))
		if err == nil {
			err = schema.Validate(value)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func sarifResultsOf(t rapid.TB, r *Result) []*sarif.Result {
	log, err := sarif.FromString(rendered(t, r.SARIF))
	if err != nil {
		t.Fatal(err)
	}
	return log.Runs[0].Results
}

func TestSARIFNamesFilesFromTheRepository(t *testing.T) {
	r := samples("a b#[c](1){0}")["fixed"]
	r.Folder = "services/shop"
	result := sarifResultsOf(t, r)[0]
	if got, want := *result.Locations[0].PhysicalLocation.ArtifactLocation.URI, "services/shop/src/a%20b%23%5Bc%5D%281%29%7B0%7D/Cart.java"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := message("[c](1){0}")["text"], `\[c\](1){{0}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if r.Patches[0].Applied = true; len(sarifResultsOf(t, r)[0].Fixes) > 0 {
		t.Error("a patch that is applied is offered again")
	}
}

// javaText has lines that look like a diff's own, both line ends, and at times none at the end.
var javaText = rapid.Custom(func(t *rapid.T) string {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a();\n", "b();\r\n", "\n", "-- i;\n", "++ é;\n", "@@ -1 +1 @@\n", `\u0041;` + "\n"}), 1, 20).Draw(t, "lines")
	return strings.Join(lines, "") + rapid.SampledFrom([]string{"", "}", "};"}).Draw(t, "end")
})

func TestSARIFFixesMakeThePatchedFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := javaText.Draw(t, "before")
		after := javaText.Filter(func(text string) bool { return text != before }).Draw(t, "after")
		patch := protocol.Patch{Edit: protocol.Edit{Source: "A.java", Line: 1, Diff: diffOf("A.java", before, after)}}
		result := sarifResultsOf(t, &Result{Report: &protocol.Report{Patches: []protocol.Patch{patch}}})[0]

		lines, text := strings.SplitAfter(before, "\n"), before
		offset := func(line int) int { return len(strings.Join(lines[:line-1], "")) }
		for _, r := range slices.Backward(result.Fixes[0].ArtifactChanges[0].Replacements) {
			end := offset(*r.DeletedRegion.EndLine)
			if r.DeletedRegion.EndColumn == nil {
				end += len(strings.TrimRight(lines[*r.DeletedRegion.EndLine-1], "\r\n"))
			}
			text = text[:offset(*r.DeletedRegion.StartLine)] + *r.InsertedContent.Text + text[end:]
		}
		if text != after {
			t.Fatalf("got %q, want %q, from\n%s", text, after, patch.Diff)
		}
	})
}
