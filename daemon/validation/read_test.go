package validation

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/internal/java"
)

func TestTheDifferenceTurnsOneTextIntoTheOther(t *testing.T) {
	text := rapid.SliceOfN(rapid.SampledFrom([]string{"a;\n", "a;", "b;\r\n", "\n", " ", "é", "è"}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		before, after := strings.Join(text.Draw(t, "before"), ""), strings.Join(text.Draw(t, "after"), "")
		if edit := difference(before, after); java.Apply(before, []java.Edit{edit}) != after || !utf8.ValidString(edit.Text) {
			t.Fatalf("the edit is %+v", edit)
		}
	})
}

func TestALineThatComesStaysWhole(t *testing.T) {
	if edit := difference("{\n  a(1);\n}\n", "{\n  a(0);\n  a(1);\n}\n"); edit != (java.Edit{Start: 2, End: 2, Text: "  a(0);\n"}) {
		t.Errorf("the edit is %+v", edit)
	}
}
