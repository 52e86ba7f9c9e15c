package job

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/repaird/repaird/fixer/neural/model"
	"github.com/repaird/repaird/protocol"
)

// Settings are a job's options, checked, with their defaults filled in.
type Settings struct {
	values map[string]string
	dir    string
}

// ParseSettings checks options against protocol.Options. Paths in them are relative to dir.
func ParseSettings(job string, given map[string]string, dir string) (Settings, error) {
	s := Settings{map[string]string{}, dir}
	for _, o := range protocol.OptionsOf(job) {
		value := cmp.Or(strings.TrimSpace(given[o.Name]), o.Default)
		s.values[o.Name] = value
		if value == "" && o.Name == "patches" {
			return s, errors.New("validate needs the option patches: a patch file, or a folder of them")
		} else if value == "" {
			continue
		}
		if want := s.problem(o, value); want != "" {
			return s, fmt.Errorf("the option %s is %q, but must be %s", o.Name, value, want)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := s.values[name]; !known {
			return s, fmt.Errorf("%s has no option %q; `repair %s --help` lists them", job, name, job)
		}
	}
	return s, nil
}

var atSyntax = regexp.MustCompile(`^(.+):([1-9]\d{0,8})(?:-([1-9]\d{0,8}))?$`)

// problem returns what the value should be, or "" if it is that.
func (s Settings) problem(o protocol.Option, value string) string {
	_, notFlag := strconv.ParseBool(value)
	switch {
	case o.Kind == protocol.Flag && notFlag != nil:
		return "true or false"
	case o.Kind == protocol.Duration && s.Duration(o.Name) <= 0:
		return "a length of time, such as 90s or 5m"
	case o.Name == "seed" && value == "0":
	case o.Kind == protocol.Number && (s.Number(o.Name) <= 0 || s.Number(o.Name) > 1<<30):
		return "a whole number above 0"
	case len(o.Choices) > 0 && !slices.Contains(o.Choices, value):
		return "one of " + strings.Join(o.Choices, ", ")
	case o.Name == "at":
		if _, first, last := s.At(); first == 0 || last < first {
			return "FILE:LINE or FILE:LINE-LINE"
		}
	case o.Name == "include" || o.Name == "exclude":
		if slices.ContainsFunc(s.List(o.Name), func(glob string) bool { return !doublestar.ValidatePattern(glob) }) {
			return "globs such as src/main/java/**/Parser*.java"
		}
	case o.Name == "patches":
		if _, err := os.Stat(s.Abs(value)); err != nil {
			return "a patch file or a folder that exists"
		}
	case o.Name == "breakers":
		return s.unlessAmong(o.Name, breakerNames)
	case o.Name == "beam" && s.Number(o.Name) > model.MaxWidth:
		return fmt.Sprint("at most ", model.MaxWidth)
	}
	return ""
}

func (s Settings) unlessAmong(option string, names []string) string {
	if given := s.List(option); len(given) == 0 || slices.ContainsFunc(given, func(name string) bool { return !slices.Contains(names, name) }) {
		return "some of " + strings.Join(names, ", ")
	}
	return ""
}

// Text returns an option's value, or "".
func (s Settings) Text(name string) string { return s.values[name] }

// Flag reports whether an option is on.
func (s Settings) Flag(name string) bool {
	on, _ := strconv.ParseBool(s.values[name])
	return on
}

// Number returns an option's value, or 0.
func (s Settings) Number(name string) int {
	n, _ := strconv.Atoi(s.values[name])
	return n
}

// Duration returns an option's value, or 0.
func (s Settings) Duration(name string) time.Duration {
	d, _ := time.ParseDuration(s.values[name])
	return d
}

// List returns the items of an option.
func (s Settings) List(name string) []string {
	var items []string
	for item := range strings.SplitSeq(s.values[name], ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Abs returns a path that the user gave as an absolute one, and "" as it is.
func (s Settings) Abs(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.dir, path)
}

// At returns the parts of the "at" option, or zero values.
func (s Settings) At() (file string, first, last int) {
	m := atSyntax.FindStringSubmatch(s.values["at"])
	if m == nil {
		return "", 0, 0
	}
	first, _ = strconv.Atoi(m[2])
	last, _ = strconv.Atoi(cmp.Or(m[3], m[2]))
	return m[1], first, last
}

// editable reports whether include and exclude let a file be edited. A glob
// may match from any folder of its path on.
func (s Settings) editable(path string) bool {
	matches := func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		return doublestar.MatchUnvalidated("**/"+glob, path) || doublestar.MatchUnvalidated("**/"+glob+"/**", path)
	}
	include := s.List("include")
	return (len(include) == 0 || slices.ContainsFunc(include, matches)) && !slices.ContainsFunc(s.List("exclude"), matches)
}
