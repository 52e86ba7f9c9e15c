package main

import (
	"strings"
	"testing"

	"github.com/repaird/repaird/protocol"
	"github.com/repaird/repaird/protocol/kit"
)

func TestOnlyCallsWithNoLocaleGetOne(t *testing.T) {
	file := &kit.File{Text: `class A { String f(String é) { return é.toUpperCase(mine) + é.toLowerCase(); } }`}
	site := kit.Site{File: file, Span: protocol.Span{Start: strings.Index(file.Text, "return"), End: strings.Index(file.Text, ";") + 1}}
	proposed, err := fixer{}.Propose(t.Context(), []kit.Site{site})
	if err != nil || len(proposed[0]) != 1 {
		t.Fatalf("it proposes %v, %v", proposed, err)
	}
	e := proposed[0][0].Edits[0]
	if patched := file.Text[:e.Start] + e.Text + file.Text[e.End:]; !strings.Contains(patched, "é.toLowerCase(Locale.ROOT);") {
		t.Error(patched)
	}
}
