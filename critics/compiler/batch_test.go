package compiler

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repaird/repaird/critics"
	"github.com/repaird/repaird/fixer"
	"github.com/repaird/repaird/fixer/patterns"
	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/java"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open compiles the files, and returns a critic with the first of them.
func open(t *testing.T, files ...string) (*Critic, *project.Source) {
	p := &protocol.Project{Root: t.TempDir()}
	set := protocol.SourceSet{Roots: []string{p.Root}, Classes: filepath.Join(p.Root, "classes")}
	p.Modules = []protocol.Module{{Main: set}}
	for i := 0; i < len(files); i += 2 {
		must(0, os.WriteFile(filepath.Join(p.Root, files[i]), []byte(files[i+1]), 0o644))
	}
	pool := &jvm.Compilers{}
	c := must(New(t.Context(), p, pool, os.Environ()))
	t.Cleanup(func() { c.Close(); pool.Close() })
	must(0, c.Refresh(t.Context(), t.TempDir()))
	return c, must(project.NewSources(p).Read(filepath.Join(p.Root, files[0]), &p.Modules[0].Main))
}

func replacing(source *project.Source, old, text string) *critics.Change {
	at := strings.Index(source.Text, old)
	return &critics.Change{Source: source, Edits: []java.Edit{{Start: at, End: at + len(old), Text: text}}}
}

func write(t *testing.T, load *protocol.Load) string {
	dir := t.TempDir()
	for _, class := range load.Classes {
		must(0, os.WriteFile(classfile.Path(dir, class.Name), class.Bytes, 0o644))
	}
	return dir
}

// sampleOf returns some of the patterns' changes, and some that javac rejects in each of its phases.
func sampleOf(t *testing.T, c *Critic, source *project.Source) (changes []*critics.Change) {
	facts := must(c.Facts(t.Context(), source, []protocol.Span{{End: len(source.Text)}}))
	random := rand.New(rand.NewPCG(1, 1))
	for line := range strings.Count(source.Text[:strings.Index(source.Text, "public static")], "\n") {
		for _, node := range source.AnchorsOn(line + 1) {
			all := must(patterns.New().Propose(t.Context(), []fixer.Site{{Node: node, Facts: facts}}))[0]
			for _, i := range random.Perm(len(all))[:min(len(all), 6)] {
				changes = append(changes, &critics.Change{Source: source, Edits: all[i].Edits, Imports: all[i].Imports})
			}
		}
	}
	for _, wrong := range [][2]string{
		{"total++;", "total++; }"}, {"total += 2;", "total + 2;"}, {"age < 6", "age"}, {"start / 2", `"half"`},
		{"total = start;", ";"}, {"total++;", "start++;"}, {"total += 2;", "return 1;"}, {"total++;", "throw new Exception();"},
	} {
		changes = append(changes, replacing(source, wrong[0], wrong[1]))
	}
	return changes
}

func TestACandidateInABatchIsTheSameAsAlone(t *testing.T) {
	c, source := open(t, "Fare.java", string(must(os.ReadFile("testdata/Fare.java"))))
	changes := sampleOf(t, c, source)
	if together := compareWithAlone(t, c, changes); len(together) < len(changes)*3/4 {
		t.Errorf("only %d of %d changes were compiled together", len(together), len(changes))
	} else if slices.Sort(together); len(slices.Compact(together)) < 20 {
		t.Error("the candidates hardly differ, so they were not selected")
	}
}

func TestAPatchThatReachesBeyondItsStatementIsTheSameAsAlone(t *testing.T) {
	c, source := open(t, "Fare.java", `public class Fare {
  static int fee = 1;
  static void check(int n) throws java.io.IOException {}
  static int price(int age) {
    int total = 5;
    if (age < 6) total = 0;
    else total++;
    if (age > 60) total--;
    total *= 2; /* Note. */
    try {
      check(age);
    } catch (java.io.IOException e) {
      total = -1;
    }
    while (true) {
      if (total < 99) break;
      total /= 2;
    }
    for (int i = 0; i < 2; i++) total += fee;
    return total;
  }
  public static String run() { return price(3) + " " + price(30) + " " + price(70); }
}`)
	var changes []*critics.Change
	for _, edit := range [][2]string{
		{"total--;", "total--; total -= 2;"}, {"total--;", ""}, {"total = 0;", "if (age < 0) total = 0;"}, {"total--;", "int x = 0;"},
		{"total *= 2;", "int fee = 7;"}, {"total *= 2;", "int i = 7;"}, {"total *= 2;", "int other = 7; total += other;"},
		{"total *= 2;", "return 1;"}, {"total *= 2;", "/* total *= 2;"}, {"total *= 2;", "} static int more(int age, int total) {"},
		{"check(age);", ""}, {"break;", "return 0;"}, {"i < 2", "1 < 2"}, {"i < 2", "false"}, {"age < 6", "age < 6) || (age > 9"},
		{"age > 60", "age > 60 //"}, {"= 5", "= 5, fee = 3"}, {"total /= 2;", "} if (total > 0) {"}, {"total++;", "total += missing;"},
	} {
		changes = append(changes, replacing(source, edit[0], edit[1]))
	}
	inComment := strings.Index(source.Text, "Note")
	changes = append(changes, &critics.Change{Source: source, Edits: []java.Edit{{Start: inComment, End: inComment, Text: "*/ total = 9; /*;"}}})
	if together := compareWithAlone(t, c, changes); len(together) < 6 {
		t.Errorf("only %d changes were compiled together", len(together))
	}
}

// compareWithAlone returns what Fare.run gives for each change that is compiled in a batch.
func compareWithAlone(t *testing.T, c *Critic, changes []*critics.Change) (given []string) {
	batch := must(c.Together(t.Context(), changes))
	together := write(t, batch.Load)
	var trials, texts []string
	for i, entry := range batch.Entries {
		exact, text := must(c.Exact(t.Context(), changes[i])), fmt.Sprint(changes[i].Edits)
		if entry.Fate == Rejected && exact.Error == "" || entry.Fate == Compiled && exact.Error != "" || entry.Error != "" && entry.Error != exact.Error {
			t.Errorf("%s has the fate %d and the error %q in a batch, and the error %q alone", text, entry.Fate, entry.Error, exact.Error)
		} else if entry.Fate == Compiled {
			trials = append(trials, fmt.Sprintf("%s:%d:%d", together, entry.Site, entry.Variant), write(t, exact.Load())+":0:0")
			texts = append(texts, text)
		}
	}
	driver := t.TempDir()
	must(exec.Command("javac", "-cp", c.jar, "-d", driver, "testdata/Driver.java").Output())
	out := must(exec.Command("java", append([]string{"-cp", c.jar + ":" + driver, "Driver"}, trials...)...).Output())
	results := strings.Split(string(out), "\n")
	for i, text := range texts {
		if results[2*i] != results[2*i+1] {
			t.Errorf("%s gives %s in a batch and %s alone", text, results[2*i], results[2*i+1])
		}
		given = append(given, results[2*i])
	}
	return given
}

func TestWhatOverfillsAMethodWaitsForTheNextBatch(t *testing.T) {
	c, source := open(t, "A.java", "class A { long f(long x) { return x; } }")
	var changes []*critics.Change
	for i := range 6000 {
		changes = append(changes, replacing(source, "x;", fmt.Sprintf("x * %dL + x / 7;", 1000+i)))
	}
	entries := must(c.Together(t.Context(), changes)).Entries
	if first, last := entries[0].Fate, entries[len(entries)-1].Fate; first != Compiled || last != Deferred {
		t.Errorf("the first has the fate %d and the last %d", first, last)
	}
}

func TestTheUsersOfAConstantAreCompiledAgain(t *testing.T) {
	c, source := open(t, "A.java", "class A { static final int SIZE = 1; }", "B.java", "class B { static final int TWICE = 2 * A.SIZE; }",
		"C.java", "class C { int f() { return B.TWICE; } }", "D.java", "class D {}")
	change := replacing(source, "1", "2")
	var names []string
	for _, class := range must(c.Exact(t.Context(), change)).Load().Classes {
		names = append(names, class.Name)
	}
	if slices.Sort(names); fmt.Sprint(names) != "[A B C]" || must(c.Together(t.Context(), []*critics.Change{change})).Entries[0].Fate != Alone {
		t.Errorf("compiled %v", names)
	}
}

func TestWhatOtherFilesCanSeeIsNotContained(t *testing.T) {
	source := &project.Source{File: java.Parse("", "import a.B; class A { static final int N = 1; B b = new B(2); B f(int x) { return null; } }")}
	for edit, want := range map[[2]string]bool{
		{"null", "b"}: true, {"N = 1", "N = 2"}: true, {"B(2)", "B(3)"}: true, {"import", "import a.C; import"}: true, {"B f", "private void g() {} B f"}: true,
		{"a.B", "c.B"}: false, {"int x", "long x"}: false, {"B f", "void f(long x) {} B f"}: false, {"class A", "final class A"}: false,
		{"int N", "int M"}: false, {"1; B b = new B(2)", "2; B b = new B(3)"}: false,
	} {
		if Contained(replacing(source, edit[0], edit[1])) != want {
			t.Errorf("Contained(%q) is not %v", edit, want)
		}
	}
}
