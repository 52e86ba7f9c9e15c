// Package protocol defines repaird's messages and file formats. It imports
// nothing else of ours.
package protocol

// Version is the product's version. The plugins and the worker carry the same one.
const Version = "0.1.0"

// ProjectVersion is the format version of Project.
const ProjectVersion = 1

// Project is a build's model: what a plugin sends, and what --project reads.
// In a file, Root is relative to the file and every other path to Root.
type Project struct {
	SchemaVersion int    `json:"schemaVersion"`
	Root          string `json:"root,omitempty"`
	// BuildDir holds the "repair" output folder. The default is "target".
	BuildDir string `json:"buildDir,omitempty"`
	// Modules come in build order, dependencies first.
	Modules []Module `json:"modules"`
}

// Module is a set of sources that are compiled together, with their tests.
type Module struct {
	Name string `json:"name"`
	Dir  string `json:"dir,omitempty"`
	// Main is the code that may be repaired; Test is never edited.
	Main       SourceSet   `json:"main"`
	Test       SourceSet   `json:"test"`
	Executions []Execution `json:"executions,omitempty"`
}

// SourceSet describes one run of javac, whose output is already in Classes.
type SourceSet struct {
	// Roots are the folders of written sources. Generated ones are left out.
	Roots   []string `json:"roots,omitempty"`
	Classes string   `json:"classes,omitempty"`
	// Classpath need not name Classes. Other modules appear as their Classes.
	Classpath []string `json:"classpath,omitempty"`
	// ModulePath is for the sources of a named module, and begins with Classes.
	ModulePath []string `json:"modulePath,omitempty"`
	// Options are javac's, apart from -d, -s, -classpath, -sourcepath and -encoding.
	Options []string `json:"options,omitempty"`
	// Encoding is a Java charset name. The default is UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// JavaHome is the JDK. The default is JAVA_HOME's, else the one on PATH.
	JavaHome string `json:"javaHome,omitempty"`
}

// Test frameworks, as Execution.Framework names them.
const (
	JUnit3        = "junit3"
	JUnit4        = "junit4"
	JUnitPlatform = "junit-platform"
	TestNG        = "testng"
)

// Execution is one configured run of a module's tests.
type Execution struct {
	ID string `json:"id,omitempty"`
	// Framework is chosen from the classpath when empty.
	Framework string `json:"framework,omitempty"`
	JavaHome  string `json:"javaHome,omitempty"`
	// Classpath is complete and in order, class folders and launcher included.
	Classpath []string `json:"classpath"`
	// ModulePath names the entries of Classpath that are modules, and ModuleArgs the flags that go with them.
	ModulePath []string `json:"modulePath,omitempty"`
	ModuleArgs []string `json:"moduleArgs,omitempty"`
	// OnRequest tests run only if the option "reports" names them, as Failsafe's do.
	OnRequest bool `json:"onRequest,omitempty"`
	// Suites are TestNG's suite files, which choose among all the test classes.
	Suites []string `json:"suites,omitempty"`
	// WorkDir defaults to the module's folder.
	WorkDir string `json:"workDir,omitempty"`
	// ArgLine holds JVM flags as Surefire takes them, quotes included, with
	// placeholders already expanded. JVMArgs follow it, one flag each.
	ArgLine           string            `json:"argLine,omitempty"`
	JVMArgs           []string          `json:"jvmArgs,omitempty"`
	DisableAssertions bool              `json:"disableAssertions,omitempty"`
	Properties        map[string]string `json:"properties,omitempty"`
	Environment       map[string]string `json:"environment,omitempty"`
	// ForkEvery is how many test classes a JVM runs before the next one starts. Zero is no limit.
	ForkEvery int `json:"forkEvery,omitempty"`
	// Includes and Excludes are in Surefire's syntax. With no Includes its
	// default ones apply; with no Excludes, nested classes are excluded.
	Includes []string `json:"includes,omitempty"`
	Excludes []string `json:"excludes,omitempty"`
	// Tests is Surefire's "test" parameter, which replaces both.
	Tests string `json:"tests,omitempty"`
	// Groups and ExcludedGroups are tag expressions, category class names or TestNG's groups.
	Groups         []string `json:"groups,omitempty"`
	ExcludedGroups []string `json:"excludedGroups,omitempty"`
	// Engines and ExcludedEngines are ids of the JUnit Platform's engines. With none, all run.
	Engines         []string `json:"engines,omitempty"`
	ExcludedEngines []string `json:"excludedEngines,omitempty"`
	// Parameters are the JUnit Platform's configuration parameters.
	Parameters map[string]string `json:"parameters,omitempty"`
	// ReportsDir holds the JUnit XML of the build's last run.
	ReportsDir string `json:"reportsDir,omitempty"`
}
