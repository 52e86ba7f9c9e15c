package race

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repaird/repaird/internal/buildtool"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// repair runs this program.
func (t *track) repair(ctx context.Context, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Args[0], cmd.Dir, cmd.Env = "repair", t.root, t.env
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("repair %s: %w\n%s", args[0], err, output)
	}
	return nil
}

// java times a peer's JVM where the build runs its tests, and returns the end of its output.
func (t *track) java(ctx context.Context, args ...string) (lap protocol.Lap, output string, err error) {
	e := t.execution()
	bin := filepath.Join(t.jdk.Home, "bin")
	command := jvm.Command{
		Args: slices.Concat([]string{filepath.Join(bin, "java")}, jvm.QuickFlags(jvm.TesterSpec{Env: t.env}), args), Dir: e.WorkDir,
		Env: slices.Concat(t.env, []string{"JAVA_HOME=" + t.jdk.Home, "PATH=" + bin + ":" + os.Getenv("PATH")}, pairs("", e.Environment)),
	}
	var tail []string
	lap, err = t.clock(ctx, func(ctx context.Context) error {
		succeeded, err := command.Run(ctx, func(line string) {
			if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(line, "\tat ") {
				tail = buildtool.Tail(tail, line)
			}
		})
		if err == nil && !succeeded {
			err = fmt.Errorf("cannot run on this project with JDK %s:\n%s", t.jdk.Version(), buildtool.Quote(tail))
		}
		return err
	})
	return lap, buildtool.Quote(tail), err
}

func (t *track) execution() *protocol.Execution { return &t.module.Executions[0] }

// testFlags are those of a peer's JVM that runs tests. The build's own come last, and so win.
func (t *track) testFlags() ([]string, error) {
	e := t.execution()
	own, err := project.JVMFlags(e)
	if !e.DisableAssertions {
		own = append([]string{"-ea"}, own...)
	}
	quick := jvm.QuickFlags(jvm.TesterSpec{Flags: own, Env: t.env})
	return slices.Concat(quick, []string{"-Dbasedir=" + e.WorkDir}, pairs("-D", e.Parameters), pairs("-D", e.Properties), own), err
}

// mainClasses returns the project's folders of main classes that the tests can see.
func (t *track) mainClasses() (folders []string) {
	for _, m := range t.model.Modules {
		if _, err := os.Stat(m.Main.Classes); err == nil && slices.Contains(t.execution().Classpath, m.Main.Classes) {
			folders = append(folders, m.Main.Classes)
		}
	}
	return folders
}

// className returns the class that a file under one of the folders is named after.
func className(path string, folders ...string) string {
	for _, folder := range folders {
		if name, ok := strings.CutPrefix(path, folder+"/"); ok {
			return strings.ReplaceAll(strings.TrimSuffix(name, filepath.Ext(name)), "/", ".")
		}
	}
	return ""
}

// pairs writes each entry as prefix, name, "=" and value.
func pairs(prefix string, values map[string]string) (words []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		words = append(words, prefix+name+"="+values[name])
	}
	return words
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// argumentFile gets round the system's limit on a command line. It returns the argument
// that stands for args, to java and to picocli alike.
func argumentFile(path string, args []string) (string, error) {
	var text strings.Builder
	for _, arg := range args {
		text.WriteString(`"` + escaper.Replace(arg) + "\"\n")
	}
	return "@" + path, os.WriteFile(path, []byte(text.String()), 0o600)
}
