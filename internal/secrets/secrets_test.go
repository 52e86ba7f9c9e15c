package secrets

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWhatIsASecret(t *testing.T) {
	for _, c := range []struct{ setting, text, want string }{
		{"GITHUB_TOKEN=abc123def456", "got abc123def456.", "got ***."},
		{"-Ddb.password=hunter2", "hunter2 is wrong", "*** is wrong"},
		{"signingKey=0123456789abcdef", "expected:<0123456789[ab]...>", "expected:<***[ab]...>"},
		{"DATABASE_URL=postgres://app:s3cr3tpw@db/x", "postgres://app:s3cr3tpw@db/x", "postgres://app:***@db/x"},
		{"MAVEN_OPTS=-Xmx1g -Dapi.token=qwertyuiop", "-Xmx1g qwertyuiop", "-Xmx1g ***"},
		{"AWS_SECRET_ACCESS_KEY=/begins/like/a/path", "/begins/like/a/path", "***"},
		{"SSH_AUTH_SOCK=/run/user/1000/agent", "/run/user/1000/file", "/run/user/1000/file"},
		{"PWD=/home/dev/shop", "/home/dev/shop/pom.xml", "/home/dev/shop/pom.xml"},
		{"USE_TOKEN=false", "expected true but was false", "expected true but was false"},
		{"KEYBOARD=international", "international", "international"},
	} {
		if got := New([]string{c.setting}).Scrub(c.text); got != c.want {
			t.Errorf("with %s, %q became %q", c.setting, c.text, got)
		}
	}
}

func TestNoPieceOfASecretIsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[a-zA-Z0-9+=é]{8,40}`).Draw(t, "secret")
		cut := rapid.IntRange(0, len(secret)).Draw(t, "cut")
		text := rapid.String().Draw(t, "before") + secret[:cut] + "[" + secret[cut:] + "]" + secret
		got := New([]string{"TOKEN=" + secret}).Scrub(text)
		for i := 0; i+piece <= len(secret); i++ {
			if strings.Contains(got, secret[i:i+piece]) {
				t.Fatalf("%q is left in %q", secret[i:i+piece], got)
			}
		}
	})
}

func TestHiddenSecretsComeBack(t *testing.T) {
	s := New([]string{"API_TOKEN=hush-é-hush-now", "db.password=quiet!"})
	pieces := rapid.SampledFrom([]string{"hush-é-hush-now", "-hush-now", "©-hush-now", "quiet!", "SECRET_1_", "SECRET_", "X", "1", "_", "é", " "})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		hidden, reveal := s.Hide(text)
		if strings.Contains(hidden[0], "hush") || strings.Contains(hidden[0], "quiet") || reveal(hidden[0]) != text {
			t.Fatalf("%q comes back as %q", hidden[0], reveal(hidden[0]))
		}
	})
}
