// Package suite runs a project's tests in disposable copies, and finds out how
// they end before any patch.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/repaird/repaird/internal/classfile"
	"github.com/repaird/repaird/internal/jvm"
	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/internal/sandbox"
	"github.com/repaird/repaird/internal/secrets"
	"github.com/repaird/repaird/protocol"
)

// ErrUnsupported marks a build whose tests cannot be run faithfully.
var ErrUnsupported = errors.New("unsupported")

// Rig is all that is needed to run a project's tests.
type Rig struct {
	Project *protocol.Project
	// Classes are the build's test classes, in the order in which they run.
	Classes []*Class
	// TestTimeout is how long a test may take, unless a report shows it to be slower.
	TestTimeout time.Duration
	// Serial says why only one JVM at a time may run tests, and Forked why each
	// run needs a JVM of its own. Reproduce sets them if they do.
	Serial, Forked string

	env []string
	dir string
	out string
	// forking is set while Forked is in force.
	forking bool

	mu      sync.Mutex
	region  protocol.Regional
	escaped string
}

// Execution is a configured run of a module's tests.
type Execution struct {
	*protocol.Execution
	jdk     jvm.JDK
	flags   []string
	secrets secrets.Scrubber
}

// Class is a class that may hold tests.
type Class struct {
	protocol.Unit
	Execution *Execution
	// Reported is what the build's reports say of it, if they are current.
	Reported Reported
}

// Reported is a hint about a class.
type Reported struct {
	Ran, Failed bool
	Slowest     time.Duration
}

// NewRig finds the test classes. Their JVMs get env, and their copies of the
// project lie in dir and leave out the output folder out.
func NewRig(p *protocol.Project, env []string, dir, out string) (*Rig, error) {
	r := &Rig{Project: p, env: env, dir: dir, out: out}
	for i := range p.Modules {
		m := &p.Modules[i]
		for j := range m.Executions {
			if err := r.add(m, &m.Executions[j]); err != nil {
				return nil, fmt.Errorf("module %s: %w", m.Name, err)
			}
		}
	}
	return r, nil
}

func (r *Rig) add(m *protocol.Module, model *protocol.Execution) error {
	units, err := project.TestUnits(m.Test.Classes, model)
	if err != nil || len(units) == 0 || model.Framework == "" {
		return err
	}
	e := &Execution{Execution: model}
	if e.flags, err = project.JVMFlags(model); err != nil {
		return err
	}
	if e.jdk, err = jvm.FindJDK(model.JavaHome, r.env); err != nil {
		return err
	}
	e.secrets = secretsOf(e, r.env)
	if err := checkRelease(m, units[0].Class); err != nil {
		return err
	}
	if model.Framework == protocol.TestNG && !project.JarsHold(model.Classpath, "org/testng/IConfigurationListener.class") {
		return fmt.Errorf("%w: its TestNG is too old; upgrade it to 6.8 or newer", ErrUnsupported)
	}
	for _, unit := range units {
		r.Classes = append(r.Classes, &Class{Unit: unit, Execution: e})
	}
	return nil
}

// newestRelease is the last whose class files the worker's ASM reads.
const newestRelease = 27

func checkRelease(m *protocol.Module, class string) error {
	data, _ := os.ReadFile(classfile.Path(m.Test.Classes, class)) // A test says so if it is unreadable.
	if release := classfile.Release(data); release > newestRelease {
		return fmt.Errorf("%w: its classes are for Java %d, and this repaird reads those up to Java %d; upgrade repaird, or compile with an older --release",
			ErrUnsupported, release, newestRelease)
	}
	return nil
}

// note keeps what a run with coverage has learned of its JVM. The result may be nil.
func (r *Rig) note(result *protocol.RunResult) {
	if result != nil && result.Locale != "" {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.region, r.escaped = cmp.Or(r.region, result.Regional), cmp.Or(r.escaped, result.Escaped)
	}
}

// takeEscaped returns a class that has escaped our loader since the last call, or "".
func (r *Rig) takeEscaped() (class string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	class, r.escaped = r.escaped, ""
	return class
}

// Regional returns the defaults under which Reproduce has run the tests.
func (r *Rig) Regional() protocol.Regional {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.region
}

// folders returns what a sandbox must copy: the root, and whatever a module
// has outside it.
func (r *Rig) folders() []string {
	folders := []string{r.Project.Root}
	for _, m := range r.Project.Modules {
		for _, dir := range []string{m.Dir, m.Main.Classes, m.Test.Classes} {
			if dir != "" && !slices.ContainsFunc(folders, func(f string) bool { return project.Within(f, dir) }) {
				folders = append(folders, dir)
			}
		}
	}
	return folders
}

// SourceOf returns the source set of a file as coverage names it, and its
// path under that set's roots.
func (r *Rig) SourceOf(covered string) (*protocol.SourceSet, string) {
	module, name, _ := strings.Cut(covered, ":")
	i, _ := strconv.Atoi(module)
	return &r.Project.Modules[i].Main, name
}

// NewStation copies the project. Its name is unique within the rig.
func (r *Rig) NewStation(name string) (*Station, error) {
	box, err := sandbox.New(filepath.Join(r.dir, name), r.folders(), r.out)
	return &Station{rig: r, Sandbox: box, warm: map[*Execution]*warmTester{}}, err
}
