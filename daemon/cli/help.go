package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/repaird/repaird/protocol"
)

const outputs = "Reports go to repair/ in the build folder: report.html to read, report.md for a\n" +
	"pull request, report.sarif for code scanning, and report.json.\n\n"

// guide is what --help says of a command beyond its flags.
type guide struct{ group, about, examples string }

var guides = map[string]guide{
	"repair": {about: "DIR is a folder of a Maven or Gradle build, by default the current one.",
		examples: `repair fix                       # print a patch that makes the failing tests pass
repair validate --patches fixes  # judge each patch in a folder
repair break --count 100         # make bugs that the tests catch`},
	"fix": {"build", "Nothing in the working tree changes without --apply. A patch that passes these\n" +
		"tests may still be wrong: read it.\n\n" + outputs +
		"The exit status is 0 for a patch or a green build, 1 if tests still fail, and 2\nif it could not find out.",
		`repair fix --apply
repair fix --tests 'TariffTest#cap*' --budget 5m
repair fix --at Tariff.java:31 --exhaustive`},
	"locate": {"build", outputs + "The exit status is 0 for a ranking or a green build, and 2 if it could not find out.",
		`repair locate
repair locate --formula dstar --json`},
	"validate": {"build", outputs + "The exit status is 0 if every patch passes, 1 if one does not, and 2 if one could\nnot be judged.",
		`repair validate --patches fix.patch
repair validate --patches candidates --json`},
	"break": {"research", "The same command goes on from where an earlier run stopped.\n\n" + outputs,
		`repair break --count 1000 --seed 7
repair corpus list target/repair/corpus`},
	"corpus": {group: "research", examples: `repair corpus list target/repair/corpus
repair corpus export target/repair/corpus > bugs.jsonl`},
	"campaign": {group: "research", examples: `repair campaign work --temporal temporal.example.org:7233   # on each machine
repair campaign run --temporal temporal.example.org:7233 --out bugs --count 5000 https://example.org/shop.git#v2.1`},
	"mine":  {group: "research", examples: `repair mine . --out pairs.jsonl.zst`},
	"train": {group: "research", examples: "repair train pairs.jsonl.zst --out model\nrepair train --project . --out model"},
	"eval":  {group: "research", examples: `repair eval pairs.jsonl.zst --model model`},
	"bench": {group: "research"},
	"race": {"research", "DIR is a folder of a green Maven build, which is raced in a copy. Other tools come\nfrom Maven's repositories. Keep the machine quiet meanwhile.\n\n" +
		"The exit status is 2 if repaird itself has no figure in some race, and else 0.",
		`repair race
repair race --races mutants,locate --repeats 5 --json`},
}

// addHelp completes the commands' help, and tells the shell what to offer for their arguments.
func addHelp(root *cobra.Command) {
	root.AddGroup(&cobra.Group{ID: "build", Title: "For a red build:"}, &cobra.Group{ID: "research", Title: "For research:"})
	for _, c := range append(root.Commands(), root) {
		g := guides[c.Name()]
		if c.GroupID = g.group; g.about != "" && c.Long == "" {
			c.Long = c.Short + ".\n\n" + g.about
		}
		if g.examples != "" && c.Example == "" {
			c.Example = "  " + strings.ReplaceAll(g.examples, "\n", "\n  ")
		}
		if strings.HasSuffix(strings.TrimSuffix(c.Use, "]"), "DIR") {
			c.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		}
		completeOptions(c)
	}
	cobra.AddTemplateFunc("wrapped", func(flags *pflag.FlagSet) string { return flags.FlagUsagesWrapped(helpWidth) })
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".LocalFlags.FlagUsages", "wrapped .LocalFlags"))
}

const helpWidth = 100

// completeOptions leaves the shell to offer files only where a value may be one.
func completeOptions(c *cobra.Command) {
	for _, o := range protocol.OptionsOf(c.Name()) {
		if o.Kind != protocol.Flag && o.Kind != protocol.Path && o.Kind != protocol.List {
			// It fails only for a flag that the command lacks.
			_ = c.RegisterFlagCompletionFunc(o.Name, cobra.FixedCompletions(o.Choices, cobra.ShellCompDirectiveNoFileComp))
		}
	}
}
