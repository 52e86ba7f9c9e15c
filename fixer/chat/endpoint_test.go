package chat

import (
	"strings"
	"testing"

	"github.com/repaird/repaird/protocol"
)

// Resolve opens no connection.
func TestABuildAloneSendsNeitherCodeAwayNorTheKeyAnywhere(t *testing.T) {
	const refused, keyless, keyed = "refused", "keyless", "keyed"
	for _, c := range []struct{ parent, trust, url, want string }{
		{"", "", "https://llm.example/v1", keyed},
		{"maven", "", "https://llm.example/v1", refused},
		{"gradle", "", "http://localhost.example/v1", refused},
		{"maven", "", "http://localhost:8080/v1", keyless},
		{"maven", "", "http://[::1]:8080/v1", keyless},
		{"maven", "http://localhost:8080", "http://localhost:8080/v1", keyed},
		{"maven", "http://localhost:8080", "http://localhost:8081/v1", keyless},
		{"maven", "https://a.example, https://llm.example/v1/", "https://LLM.example/v1", keyed},
		{"maven", "https://llm.example", "http://llm.example/v1", refused},
		{"maven", "https://llm.example", "https://llm.example.other.example/v1", refused},
		{"maven", "https://llm.example/ours", "https://llm.example/ours2/v1", refused},
		{"maven", "https://llm.example/ours", "https://llm.example/ours/%2e%2e/theirs", refused},
		{"", "", "https://me:hush-hush@llm.example/v1", refused},
		{"", "", "localhost:8080", refused},
	} {
		e, err := Resolve(c.url, []string{protocol.ParentVariable + "=" + c.parent, trustVariable + "=" + c.trust, KeyVariable + "=" + key})
		got := map[string]string{key: keyed, "": keyless}[e.key]
		if err != nil {
			got = refused
		}
		if got != c.want || err != nil && strings.Contains(err.Error(), "hush") {
			t.Errorf("%+v is %s: %v", c, got, err)
		}
	}
}
