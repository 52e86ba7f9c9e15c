package validation

import (
	"regexp"
	"strings"

	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

var (
	buildFile  = regexp.MustCompile(`(^|/)(pom\.xml|[^/]*\.gradle(\.kts)?|gradle\.properties|mvnw|gradlew)$|(^|/)(\.mvn|buildSrc)/|^gradle/`)
	testFolder = regexp.MustCompile(`(^|/)src/(test|it|\w+Test|testFixtures)/`)

	// These match a source's tokens, with a space after each.
	testMark = regexp.MustCompile(`@ (\w+ \. )*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate) |public void test\w* \( \)`)
	offMark  = regexp.MustCompile(`@ (\w+ \. )*(Ignore|Disabled\w*|Enabled\w+) |enabled = false|\bassume[A-Z]\w* \(`)
)

// inspect flags what the patch's text shows. A run of the tests may add to that.
func (r *Run) inspect(c *candidate) {
	var before, after strings.Builder
	for _, f := range c.files {
		set := project.SetOf(r.Project, f.Path)
		isBuild := set == nil && buildFile.MatchString(f.Path)
		isTest := set == nil && testFolder.MatchString(f.Path) || project.IsTest(r.Project, set)
		c.editsTests = c.editsTests || isTest || isBuild
		r.flag(c.index, protocol.EditsBuild, isBuild && !isTest)
		r.flag(c.index, protocol.EditsTests, isTest && f.Before != nil)
		if isTest && strings.HasSuffix(f.Path, ".java") {
			before.WriteString(tokens(f.Before))
			after.WriteString(tokens(f.After))
		}
	}
	if before.Len() > 0 {
		r.flag(c.index, protocol.DisablesTests, count(offMark, after.String()) > count(offMark, before.String()))
		r.flag(c.index, protocol.RemovesTests, countTests(after.String()) < countTests(before.String()))
	}
}

// tokens leaves out comments, so that a test which is commented out is gone.
func tokens(source []byte) string {
	if len(source) == 0 {
		return ""
	}
	return strings.Join(java.Parse("", string(source)).Root.Tokens(), " ") + " "
}

func count(mark *regexp.Regexp, code string) int { return len(mark.FindAllStringIndex(code, -1)) }

// countTests counts a test once, though it has both an annotation and JUnit 3's kind of name.
func countTests(code string) int {
	if !strings.Contains(code, "extends ") || strings.Contains(code, "@ Test ") {
		code = strings.ReplaceAll(code, "void test", "")
	}
	return count(testMark, code)
}
