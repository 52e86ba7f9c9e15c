package project

import (
	"archive/zip"
	"slices"

	"github.com/repaird/repaird/protocol"
)

// markers are in Surefire's order of preference.
var markers = []struct{ class, framework string }{
	{"org/junit/platform/engine/TestEngine.class", protocol.JUnitPlatform},
	{"org/testng/TestNG.class", protocol.TestNG},
	{"org/junit/runner/Request.class", protocol.JUnit4},
	{"junit/framework/TestCase.class", protocol.JUnit3},
}

// frameworkOn returns "" if the classpath has no test framework.
func frameworkOn(classpath []string) string {
	for _, marker := range markers {
		if JarsHold(classpath, marker.class) {
			return marker.framework
		}
	}
	return ""
}

// JarsHold reports whether a file is in one of the jars on a classpath. It looks
// into them, since builds without a repository name them freely.
func JarsHold(classpath []string, name string) bool {
	return slices.ContainsFunc(classpath, func(entry string) bool {
		jar, err := zip.OpenReader(entry)
		if err != nil {
			return false
		}
		defer func() { _ = jar.Close() }()
		return slices.ContainsFunc(jar.File, func(file *zip.File) bool { return file.Name == name })
	})
}
