package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	goldtext "github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/repaird/repaird/internal/plain"
	"github.com/repaird/repaird/internal/secrets"
)

// onHostile gives check a hostile result, with the harmless one of the same kind.
func onHostile(t *testing.T, check func(t *rapid.T, said string, r, harmless *Result)) {
	harmless := samples("x")
	rapid.Check(t, func(t *rapid.T) {
		said := hostile.Draw(t, "said") + "x"
		for name, r := range samples(said) {
			check(t, said, r, harmless[name])
		}
	})
}

func TestNoFormHoldsControlCharacters(t *testing.T) {
	onHostile(t, func(t *rapid.T, _ string, r, _ *Result) {
		for name, form := range forms(t, r) {
			rest := strings.NewReplacer("\r\n", "", "\n", "", "\t", "").Replace(form)
			if !utf8.ValidString(form) || strings.ContainsFunc(rest, unicode.IsControl) || strings.ContainsAny(rest, "\u202e\u2028") {
				t.Fatalf("%s is %q", name, form)
			}
		}
	})
}

func TestColourAddsOnlyStyles(t *testing.T) {
	styles := regexp.MustCompile("\x1b\\[[0-9;]+m")
	onHostile(t, func(t *rapid.T, _ string, r, _ *Result) {
		if got, want := styles.ReplaceAllString(Text(r.Report, true), ""), Text(r.Report, false); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

var ofCode = regexp.MustCompile(`^(tr( id)? class( title)?|tr|td( class| colspan)?|span class|mark)$`)

// outline returns a page's elements with the names of their attributes, and its text.
// The rows of code depend on the text, so those are left out if they are of the usual kind.
func outline(t rapid.TB, page string) (elements []string, text string) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			all.WriteString(node.Data)
			continue
		}
		element := node.Data
		for _, attribute := range node.Attr {
			element += " " + attribute.Key
		}
		if !ofCode.MatchString(element) {
			elements = append(elements, element)
		}
	}
	return elements, all.String()
}

func TestPageShowsTextAsText(t *testing.T) {
	onHostile(t, func(t *rapid.T, said string, r, harmless *Result) {
		got, text := outline(t, rendered(t, r.HTML))
		if want, _ := outline(t, rendered(t, harmless.HTML)); !slices.Equal(got, want) {
			t.Fatalf("the elements are\n%q, and should be\n%q", got, want)
		}
		if len(r.FailingTests) > 0 && !strings.Contains(text, "CartTest#"+plain.Line(said)) {
			t.Fatalf("the test's name is not in %q", text)
		}
	})
}

// structure returns the kinds of node in GitHub's Markdown other than text and code, and the text outside code.
func structure(markdown string) (kinds []string, outside string) {
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(goldtext.NewReader([]byte(markdown)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch text, isText := node.(*ast.Text); {
		case !entering || node.Kind() == ast.KindCodeSpan:
			return ast.WalkSkipChildren, nil
		case isText:
			outside += string(text.Value([]byte(markdown)))
		default:
			kinds = append(kinds, node.Kind().String())
		}
		return ast.WalkContinue, nil
	})
	return kinds, outside
}

func TestMarkdownShowsTextAsText(t *testing.T) {
	onHostile(t, func(t *rapid.T, _ string, r, harmless *Result) {
		markdown := rendered(t, r.Markdown)
		got, outside := structure(markdown)
		if want, _ := structure(rendered(t, harmless.Markdown)); !slices.Equal(got, want) {
			t.Fatalf("the nodes are\n%q, and should be\n%q, in\n%s", got, want, markdown)
		}
		if strings.ContainsAny(outside, "@#$<&`\\") || strings.Contains(outside, ":smile:") {
			t.Fatalf("outside code stands %q", outside)
		}
	})
}

func TestSourceIsMasked(t *testing.T) {
	const secret = "hush-hush-4711"
	text := strings.ReplaceAll(source, "SAID", strings.Repeat(" ", maxLine-28)+secret)
	diff := diffOf("Cart.java", source, text)
	for name, r := range samples("x") {
		r.Secrets, r.Read = secrets.New([]string{"API_TOKEN=" + secret}), func(string) (string, error) { return text, nil }
		for i := range r.Patches {
			r.Patches[i].Diff = diff
		}
		for i := range r.NearMisses {
			r.NearMisses[i].Diff = diff
		}
		for i := range r.Verdicts {
			r.Verdicts[i].Diff = diff
		}
		if r.Corpus != nil {
			r.Corpus.Survivors[0].Diff = diff
		}
		all := forms(t, r)
		for _, form := range []string{Page, "report.md", "report.sarif"} {
			if strings.Contains(all[form], "hush") {
				t.Errorf("%s of %s shows the secret", form, name)
			}
		}
		if name != "no-tests" && !strings.Contains(all[Page], "***") {
			t.Errorf("the page of %s has no mask", name)
		}
	}
}
