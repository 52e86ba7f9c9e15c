package home

import "os"

// InCI reports whether this is a job of a CI service, which no process may outlive.
func InCI() bool {
	ci := os.Getenv("CI")
	return ci != "" && ci != "false"
}
