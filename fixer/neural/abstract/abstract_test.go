package abstract

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repaird/repaird/internal/lex"
)

var (
	vocabulary = NewVocabulary(strings.Fields("( ) . ; , + size null 0 if"), Context{40, 20})
	anyToken   = rapid.SampledFrom(strings.Fields(`a maxWidth getName MAX_SIZE List size 0 1.5f "s" 'c' _ é ( ) { } [ ] . , ; < > = + - / * ! -> if return new int`))
)

func tokens(t *rapid.T, label string, least, most int) []lex.Token {
	return lex.Scan(strings.Join(rapid.SliceOfN(anyToken, least, most).Draw(t, label), " "))
}

func TestNamesAreNumberedByRoleAndIdiomsKept(t *testing.T) {
	names := vocabulary.Abstraction()
	got := names.Of(lex.Scan(`Cart c = load(c.size(), "x", MAX, 0, 7);`))
	got = append(got, names.Of(lex.Scan(`d = c;`))...)
	const want = "TYPE_1 VAR_1 = METHOD_1 ( VAR_1 . size ( ) , STRING_1 , CONST_1 , 0 , NUMBER_1 ) ; VAR_2 = VAR_1 ;"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
}

func TestDiffGivesAScriptThatTheDecoderMayWrite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := Window{tokens(t, "before", 0, 150), tokens(t, "span", 0, 12), tokens(t, "after", 0, 30)}
		span, fixed := lex.Texts(w.Span), tokens(t, "fixed", 0, 12)
		if got := Diff(span, lex.Texts(fixed)).Apply(span); !slices.Equal(got, lex.Texts(fixed)) {
			t.Fatalf("the script gives %v", got)
		}
		in := vocabulary.Encode(Fix, w)
		checkIds(t, in)
		script, _ := in.Script(fixed)
		if len(script) == 0 || script.Steps() > MaxSteps {
			return
		}
		state, rows, symbols := in.Begin(), make([]int32, len(in.Tokens)), make([]int32, len(in.Symbols))
		for _, action := range script.Actions() {
			state.Hints(rows, symbols)
			c, step := in.Choice(action), state.Step()
			if !state.Allows(action) || !slices.Contains(in.Actions(true), action) ||
				c.Row >= 0 && rows[c.Row] == Forbidden || c.Symbol >= 0 && symbols[c.Symbol] == Forbidden {
				t.Fatalf("%+v is not allowed after %+v", action, state.Script)
			}
			if slices.Min(step[3:]) < 0 || int(slices.Max(step[3:])) >= vocabulary.StepFeatures() {
				t.Fatalf("step %v is out of range", step)
			}
			if action != Stop {
				state = state.Next(action)
			}
		}
		if fmt.Sprint(state.Script) != fmt.Sprint(script) {
			t.Fatalf("the actions of %v wrote %v", script, state.Script)
		}
	})
}

func checkIds(t *rapid.T, in *Input) {
	rows := slices.Clone(in.Symbols)
	for _, row := range in.Tokens {
		rows = append(rows, [Columns]int32(row[:]))
	}
	for _, row := range rows {
		if slices.Min(row[:]) < 0 || int(slices.Max(row[:])) >= vocabulary.Features() {
			t.Fatalf("row %v is out of range", row)
		}
	}
}

func TestWhatAScriptCanName(t *testing.T) {
	in := vocabulary.Encode(Fix, Window{Before: lex.Scan("int far;"), Span: lex.Scan(`f(maxWidth, 41, "v1.9", ",");`)})
	for text, want := range map[string]string{
		"far": "far", "null": "null", "maxHeight": "maxHeight", "getMaxWidth": "getMaxWidth", "width": "width",
		"42": "42", "41L": "41L", `"v1.10"`: `"v1.10"`, "','": "','", "elsewhere": "<VAR>", `"new"`: "<STRING>",
	} {
		script, exact := in.Script(lex.Scan(text))
		if got := script.Apply(lex.Texts(in.Span())); !slices.Equal(got, []string{want}) || exact != (want == text) {
			t.Errorf("%s is written as %v, exact %v", text, got, exact)
		}
	}
}

// Trained weights silently get worse if ids change their meaning.
func TestIdsChangeOnlyWithVersion(t *testing.T) {
	in := vocabulary.Encode(Restore, Window{
		lex.Scan("int minCount = 0;\nList<Item> items = load(\"a 1\");\nminCount++;\n"),
		lex.Scan("if (items.size() > minCount + 1) {"), lex.Scan("return MAX_SIZE; }"),
	})
	sum := crc32.NewIEEE()
	fmt.Fprint(sum, in.Tokens, in.Symbols, vocabulary.Features(), vocabulary.StepFeatures())
	state, rows, symbols := in.Begin(), make([]int32, len(in.Tokens)), make([]int32, len(in.Symbols))
	script, _ := in.Script(lex.Scan("if (null.size() > load(maxCount + 1)) {"))
	for _, action := range script.Actions()[:script.Steps()-1] {
		state = state.Next(action)
		state.Hints(rows, symbols)
		fmt.Fprint(sum, state.Step(), rows, symbols)
	}
	if got := fmt.Sprint(Version, sum.Sum32()); got != "1 833454129" {
		t.Errorf("version and checksum are %s; raise Version and train the bundled model again", got)
	}
}
