// Package effect says what follows from the tokens that a model wrote, which come with no rule to tell.
package effect

import (
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/lex"
)

// Statements counts those among the tokens, by their semicolons.
func Statements(tokens []string) (n int) {
	for _, t := range tokens {
		if t == ";" {
			n++
		}
	}
	return n
}

// Removes reports whether a statement is gone, or a branch always goes one way.
func Removes(span, result []string) bool {
	constant := func(tokens []string) bool {
		text := strings.Join(tokens, " ")
		return slices.ContainsFunc([]string{"if ( true )", "if ( false )", "while ( false )", "&& false", "|| true"},
			func(s string) bool { return strings.Contains(text, s) })
	}
	return Statements(result) < Statements(span) || constant(result) && !constant(span)
}

// jdkClasses has, by simple name, the classes outside java.lang that a model
// is likely to know as idioms.
var jdkClasses = map[string]string{}

func init() {
	for pkg, names := range map[string]string{
		"java.util": `ArrayDeque ArrayList Arrays Calendar Collection Collections Comparator Date Deque HashMap HashSet
			Iterator LinkedHashMap LinkedHashSet LinkedList List Locale Map NoSuchElementException Objects Optional
			Properties Queue Random Set TimeZone TreeMap TreeSet UUID`,
		"java.util.concurrent": "ConcurrentHashMap CopyOnWriteArrayList TimeUnit",
		"java.util.regex":      "Matcher Pattern",
		"java.io":              "BufferedReader Closeable File IOException InputStream OutputStream Serializable",
		"java.math":            "BigDecimal BigInteger",
		"java.nio.charset":     "Charset StandardCharsets",
	} {
		for name := range strings.FieldsSeq(names) {
			jdkClasses[name] = pkg + "." + name
		}
	}
}

// Imports returns the classes that the written tokens name and that a file, with its text and tokens, never has.
func Imports(file string, tokens []lex.Token, written []string) (classes []string) {
	for _, text := range written {
		class := jdkClasses[text]
		if class == "" || slices.Contains(classes, class) || strings.Contains(file, strings.TrimSuffix(class, text)+"*") {
			continue
		}
		if !slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Text == text }) {
			classes = append(classes, class)
		}
	}
	return classes
}
