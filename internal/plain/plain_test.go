package plain

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestText(t *testing.T) {
	const said = "a\tb\r\n\x1b[2J\r\u009b\u202e\xff"
	if got, want := Text(said), "a\tb\r\n"+`\x1b[2J\x0d\x9b\u202e`+"\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Line(said); !strings.HasPrefix(got, "a\tb"+`\r\n\x1b`) {
		t.Errorf("got %q", got)
	}
	if got := Clip("aé", 2); got != "a…" {
		t.Errorf("got %q", got)
	}
}

func TestJSONKeepsTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var got string
		want := rapid.String().Draw(t, "text") + "\u009b"
		data, err := JSON(want)
		if err != nil || json.Unmarshal(data, &got) != nil || got != want || Text(string(data)) != string(data) {
			t.Fatalf("%q is %q, %v", want, data, err)
		}
	})
}

func TestShellWord(t *testing.T) {
	for _, word := range []string{"", "a/b.c", "a b", "it's", "a$(b)c", "a;b", "~", "*", `a\b"`} {
		if got, err := exec.Command("sh", "-c", "printf '<%s>' "+ShellWord(word)).Output(); err != nil || string(got) != "<"+word+">" {
			t.Errorf("%q came back as %q, %v", word, got, err)
		}
	}
}
