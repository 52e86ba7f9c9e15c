package protocol

import "slices"

// OptionKind says how an option's value is written.
type OptionKind string

// The kinds of option. A list is comma-separated; a path is relative to the
// folder in which the command was typed.
const (
	Flag     OptionKind = "flag"
	Text     OptionKind = "text"
	Number   OptionKind = "number"
	Duration OptionKind = "duration"
	Path     OptionKind = "path"
	List     OptionKind = "list"
)

// Option is a setting of a job, the same in every front end.
type Option struct {
	Name string
	Kind OptionKind
	// Default is the value that applies when none is given.
	Default string
	// Unset tells readers what happens when Default is empty.
	Unset string
	// Choices, when there are any, are the only values allowed.
	Choices []string
	// Jobs are the commands that take the option.
	Jobs []string
	Doc  string
}

var (
	searching  = []string{"fix", "bench"}
	localizing = []string{"fix", "locate", "bench"}
	proposing  = []string{"fix", "break", "bench"}
	editing    = []string{"fix", "locate", "break", "bench"}
	every      = []string{"fix", "locate", "validate", "break", "bench"}
	validating = []string{"validate"}
	extensible = []string{"fix", "validate", "bench"}
	breaking   = []string{"break"}
	oneProject = []string{"fix", "locate"}
)

func andRace(jobs []string) []string { return slices.Concat(jobs, []string{"race"}) }

// Options is the one table of options. Flags, plugin parameters and the
// reference in the docs are all made from it.
var Options = []Option{
	{Name: "patches", Kind: Path, Unset: "it must be given", Jobs: validating,
		Doc: "A patch file, or a folder with files named .patch or .diff"},
	{Name: "unconfirmed", Kind: Flag, Jobs: validating,
		Doc: "Take a warm JVM's word that a patch passes, with no fresh one to confirm it"},
	{Name: "budget", Kind: Duration, Unset: "2m for a search, else none", Jobs: []string{"fix", "validate", "break", "bench"},
		Doc: "Wall time for searching, judging or breaking; what was found by then is reported"},
	{Name: "deadline", Kind: Duration, Unset: "none", Jobs: every,
		Doc: "Wall time for everything, the report included"},
	{Name: "exhaustive", Kind: Flag, Jobs: searching,
		Doc: "Spend the whole budget, even after a good patch"},
	{Name: "include", Kind: List, Unset: "all main sources", Jobs: andRace(editing),
		Doc: "Globs of the source files that may be edited"},
	{Name: "exclude", Kind: List, Unset: "none", Jobs: andRace(editing),
		Doc: "Globs of the source files that may not be edited"},
	{Name: "apply", Kind: Flag, Jobs: []string{"fix"},
		Doc: "Write the best patch into the working tree"},
	{Name: "checks", Kind: List, Unset: "none", Jobs: []string{"fix"},
		Doc: "Goals or tasks of the build, such as checkstyle:check, to run on the best patch"},
	{Name: "tests", Kind: Text, Unset: "the build's own set", Jobs: andRace(every),
		Doc: "Only these tests exist, in -Dtest syntax"},
	{Name: "reports", Kind: List, Unset: "the build's own, if current", Jobs: oneProject,
		Doc: "JUnit XML files or folders that name the failing tests"},
	{Name: "at", Kind: Text, Unset: "localize", Jobs: []string{"fix"},
		Doc: "FILE:LINE or FILE:LINE-LINE to repair, skipping localization"},
	{Name: "formula", Kind: Text, Default: "ochiai", Choices: []string{"ochiai", "dstar", "tarantula"}, Jobs: localizing,
		Doc: "How spectra are turned into scores"},
	{Name: "fixers", Kind: List, Unset: "patterns, neural and history", Jobs: searching,
		Doc: "The fixers that propose candidates: patterns, neural, history, chat, or a plugin's name"},
	{Name: "critics", Kind: List, Unset: "none", Jobs: extensible,
		Doc: "Plugins that may reject or mark down a patch that passes"},
	{Name: "plugin-timeout", Kind: Duration, Default: "1m", Jobs: extensible,
		Doc: "A plugin of the user's that takes longer over one answer is stopped"},
	{Name: "chat-url", Kind: Text, Unset: "none, so nothing leaves the machine", Jobs: searching,
		Doc: "The base URL of an OpenAI-compatible endpoint, for the chat fixer"},
	{Name: "chat-model", Kind: Text, Unset: "the endpoint's own", Jobs: searching,
		Doc: "The model that the chat fixer asks for"},
	{Name: "chat-turns", Kind: Number, Default: "3", Jobs: searching,
		Doc: "How many answers the chat fixer may give for one method"},
	{Name: "chat-timeout", Kind: Duration, Default: "90s", Jobs: searching,
		Doc: "How long the endpoint may take over one request"},
	{Name: "model", Kind: Path, Unset: "the bundled model", Jobs: proposing,
		Doc: "The model folder of the neural fixer and breaker; for the fixer, also a pretrained model's folder or Hugging Face id"},
	{Name: "device", Kind: Text, Default: "auto", Choices: []string{"auto", "cpu", "cuda"}, Jobs: proposing,
		Doc: "Where the model runs; auto takes CUDA when it works"},
	{Name: "onnxruntime", Kind: Path, Unset: "the installed one", Jobs: proposing,
		Doc: "Another ONNX Runtime library"},
	{Name: "test-timeout", Kind: Duration, Default: "30s", Jobs: every,
		Doc: "A test that runs longer, and that no report shows to be that slow, hangs"},
	{Name: "count", Kind: Number, Default: "100", Jobs: breaking,
		Doc: "The number of bugs wanted"},
	{Name: "seed", Kind: Number, Default: "1", Jobs: andRace(breaking),
		Doc: "Decides which bugs come first"},
	{Name: "critic", Kind: Text, Default: "tests", Choices: []string{"none", "compiler", "tests"}, Jobs: breaking,
		Doc: "What a bug must get past"},
	{Name: "breakers", Kind: List, Default: "mechanical,neural", Jobs: breaking,
		Doc: "The breakers that propose candidates"},
	{Name: "beam", Kind: Number, Default: "4", Jobs: breaking,
		Doc: "The neural breaker's candidates for each statement, up to 100"},
	{Name: "given-location", Kind: Flag, Jobs: []string{"bench"},
		Doc: "Search only the lines that the reference patch changes"},
	{Name: "verify", Kind: Flag, Jobs: []string{"bench"},
		Doc: "Run the whole build on each reported patch"},
	{Name: "against-maven", Kind: Number, Unset: "none", Jobs: []string{"bench"},
		Doc: "Also judge this many of each bug's candidates with Maven, and compare speeds and verdicts"},
	{Name: "against-fresh", Kind: Number, Unset: "none", Jobs: []string{"bench"},
		Doc: "Compare the fast verdicts on this many of each bug's candidates, and on its reference, with a fresh JVM's"},
	{Name: "races", Kind: List, Default: "mutants,locate,fix,candidates", Jobs: andRace(nil),
		Doc: "The races to run"},
	{Name: "repeats", Kind: Number, Default: "3", Jobs: andRace(nil),
		Doc: "How often each side of a race is timed"},
	{Name: "sample", Kind: Number, Default: "30", Jobs: andRace(nil),
		Doc: "How many candidates Maven is timed on"},
	{Name: "peer-timeout", Kind: Duration, Default: "30m", Jobs: andRace(nil),
		Doc: "A command of a race that runs longer is stopped, and has no time"},
	{Name: "workers", Kind: Number, Unset: "the number of cores, at most 8", Jobs: andRace(every),
		Doc: "Test JVMs that run side by side"},
	{Name: "out", Kind: Path, Unset: "repair/ in the build folder", Jobs: every,
		Doc: "Output folder"},
	{Name: "json", Kind: Flag, Jobs: andRace(every),
		Doc: "Print the report as JSON on standard output"},
}

// OptionsOf returns the options that a job takes, in the table's order.
func OptionsOf(job string) []Option {
	var options []Option
	for _, o := range Options {
		if slices.Contains(o.Jobs, job) {
			options = append(options, o)
		}
	}
	return options
}
