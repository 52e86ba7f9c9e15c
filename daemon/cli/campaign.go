package cli

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/repaird/repaird/daemon/job"
	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/protocol"
)

var (
	// ownOptions are those of break that a campaign sees to itself.
	ownOptions = []string{"out", "json", "count", "budget", "deadline", "model"}
	// machineOptions may differ between workers.
	machineOptions = []string{"workers", "device", "onnxruntime"}
)

func campaignCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "campaign", Short: "Spread break over many projects and machines, on Temporal", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	var c protocol.CampaignCommand
	command.PersistentFlags().StringVar(&c.Temporal, "temporal", "", "The Temporal server's `address`, as HOST:PORT (default: from Temporal's own settings, or localhost:7233)")
	command.AddCommand(campaignRunCommand(&c), campaignWorkCommand(&c), shardCommand())
	return command
}

func campaignRunCommand(c *protocol.CampaignCommand) *cobra.Command {
	command := &cobra.Command{
		Use: "run --out DIR URL[#COMMIT]...", Short: "Have the workers break git repositories, and merge one corpus in DIR/corpus", Args: cobra.MinimumNArgs(1),
		Long: "Have the workers break git repositories, and merge one corpus in DIR/corpus.\n\n" +
			"Each project gets the bugs that `repair break` would give it. Ctrl-C stops the campaign and\n" +
			"keeps what it has. If this command is killed, the workers go on. The same command resumes either.",
	}
	given, flags := addOptionsOf(command, protocol.OptionsOf("break")), command.Flags()
	flags.Lookup("out").Usage = "Output folder"
	flags.Lookup("count").Usage = "The number of bugs wanted from each project"
	flags.Lookup("budget").Usage = "Wall time for the whole campaign; what was found by then is merged (default: none)"
	flags.Lookup("deadline").Usage = "The same as budget"
	flags.StringVar(&c.Store, "store", "", "A folder that all machines share, or a bucket: s3://, gs:// or azblob:// (default: DIR/store)")
	flags.IntVar(&c.ShardSize, "shard", 2000, "Candidates in a shard, each of which builds its project anew")
	flags.DurationVar(&c.LostAfter, "lost-after", time.Minute, "A worker that is silent this long loses its shard to another")
	command.RunE = func(_ *cobra.Command, projects []string) error {
		request, settings, err := newRequest("break", given())
		switch {
		case err != nil:
			return err
		case settings.Text("out") == "":
			return errors.New("a campaign needs the option out: the folder for its corpus")
		case c.ShardSize < 1 || c.ShardSize > 1<<20 || c.LostAfter < time.Second || c.LostAfter > time.Hour:
			return fmt.Errorf("shard must be from 1 to %d, and lost-after from 1s to 1h", 1<<20)
		}
		c.Name, c.Options = "run", request.Options
		if err := describeCampaign(c, settings); err != nil {
			return err
		}
		return handOver(c, projects)
	}
	return command
}

func describeCampaign(c *protocol.CampaignCommand, s job.Settings) error {
	maps.DeleteFunc(c.Options, func(name, _ string) bool { return slices.Contains(ownOptions, name) })
	c.Out, c.Count, c.JSON, c.Model = s.Text("out"), s.Number("count"), s.Flag("json"), s.Text("model")
	if c.Budget = s.Duration("budget"); c.Budget == 0 || s.Duration("deadline") > 0 && s.Duration("deadline") < c.Budget {
		c.Budget = s.Duration("deadline")
	}
	if c.Model != "" {
		if _, err := model.ReadFolder(c.Model); err != nil {
			return err
		}
		c.ModelFiles = []string{model.ManifestFile, model.VocabularyFile, model.EncoderFile, model.DecoderFile}
	}
	key := sha256.New()
	fmt.Fprintln(key, model.Identity(c.Model))
	for _, o := range protocol.OptionsOf("break") {
		if !slices.Contains(slices.Concat(ownOptions, machineOptions, []string{"test-timeout"}), o.Name) {
			fmt.Fprintln(key, o.Name, s.Text(o.Name))
		}
	}
	c.Key = fmt.Sprintf("%.8x", key.Sum(nil))
	return nil
}

func campaignWorkCommand(c *protocol.CampaignCommand) *cobra.Command {
	command := &cobra.Command{
		Use: "work", Short: "Break projects for the campaigns on a Temporal server, until stopped", Args: cobra.NoArgs,
		Long: "Break projects for the campaigns on a Temporal server, until stopped.\n\n" +
			"It runs the build and the tests of any project that it is given, with your rights. So whoever\n" +
			"can start a workflow on that server, or change a project, can run code on this machine.",
	}
	given := addOptionsOf(command, slices.DeleteFunc(protocol.OptionsOf("break"), func(o protocol.Option) bool { return !slices.Contains(machineOptions, o.Name) }))
	command.RunE = func(*cobra.Command, []string) error {
		request, settings, err := newRequest("break", given())
		if err != nil {
			return err
		}
		if c.Name, c.Options = "work", request.Options; settings.Text("onnxruntime") != "" {
			c.Options["onnxruntime"] = settings.Abs(settings.Text("onnxruntime"))
		}
		return handOver(c, nil)
	}
	return command
}

// handOver replaces this process with the executable beside it that knows Temporal.
func handOver(c *protocol.CampaignCommand, projects []string) (err error) {
	if c.Repair, err = os.Executable(); err == nil {
		c.Repair, err = filepath.EvalSymlinks(c.Repair)
	}
	if err != nil {
		return err
	}
	path := filepath.Join(filepath.Dir(c.Repair), protocol.CampaignExecutable)
	data, _ := json.Marshal(c) // It holds only text and numbers.
	err = syscall.Exec(path, append([]string{path, string(data)}, projects...), os.Environ())
	return fmt.Errorf("run %s: %w; `make install` and an archive's install.sh put it there", path, err)
}
