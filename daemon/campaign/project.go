package campaign

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Project is a git repository, at a commit, tag or branch.
type Project struct {
	URL string
	// Ref is "" for the default branch.
	Ref string
}

var (
	schemes = []string{"https", "http", "ssh", "git", "file"}
	// scpLike is git's [user@]host:path. A second colon would name a program to run as the transport.
	scpLike   = regexp.MustCompile(`^(\w[\w.-]*@)?\w[\w.-]*:[^:@]+$`)
	refSyntax = regexp.MustCompile(`^[\pL\pN_][\pL\pN_./+@-]*$`)
	notInName = regexp.MustCompile(`[^\w.-]+`)
)

// parseProjects names a bad project by its place, since its text may hold a password.
func parseProjects(args []string) (projects []Project, err error) {
	for i, arg := range args {
		p, err := parseProject(arg)
		if err != nil {
			return nil, fmt.Errorf("project %d %w", i+1, err)
		}
		if !slices.Contains(projects, p) {
			projects = append(projects, p)
		}
	}
	return projects, nil
}

// parseProject reads URL[#REF]. It trims what a list from an editor leaves around a line.
func parseProject(text string) (p Project, err error) {
	text = strings.Trim(text, " \t\r\n\ufeff")
	address, ref, pinned := strings.Cut(text, "#")
	if strings.ContainsFunc(text, unicode.IsControl) || pinned && !refSyntax.MatchString(ref) {
		return p, errors.New("is not of the form URL or URL#COMMIT, where COMMIT may also be a tag or a branch")
	}
	info, missing := os.Stat(address)
	switch {
	case strings.Contains(address, "://"):
		err = checkURL(address)
	case missing == nil && info.IsDir():
		address, err = filepath.Abs(address)
	case !scpLike.MatchString(address):
		err = errors.New("is neither a git URL nor a folder; give one such as https://HOST/PATH.git#COMMIT")
	}
	return Project{address, ref}, err
}

func checkURL(address string) error {
	u, err := url.Parse(address)
	if err != nil || !slices.Contains(schemes, u.Scheme) || strings.HasPrefix(u.Host, "-") {
		return fmt.Errorf("is not a URL that begins with one of %s", strings.Join(schemes, ", "))
	}
	// Over HTTP a token can stand in place of the user's name, and an unescaped slash makes a password look like a path.
	_, password := u.User.Password()
	if password || u.User != nil && u.Scheme != "ssh" || u.RawQuery != "" || u.Scheme != "file" && strings.Contains(u.Path, "@") {
		return errors.New("has credentials or a query in its URL, which would be kept in Temporal's history and the corpus; " +
			"leave them out, and give git on the workers a credential helper or an SSH key")
	}
	return nil
}

// folder is what a clone would be called.
func (p Project) folder() string {
	path := strings.TrimSuffix(strings.TrimRight(p.URL, "/"), ".git")
	path = strings.TrimRight(path, "/")
	name := strings.TrimLeft(notInName.ReplaceAllString(path[strings.LastIndexAny(path, "/:")+1:], "_"), ".-")
	return cmp.Or(name[:min(len(name), 60)], "project")
}

// name tells a project from its forks, and from itself at another commit.
func (p Project) name() string {
	return fmt.Sprintf("%s-%.4x", p.folder(), sha256.Sum256([]byte(p.String())))
}

func (p Project) String() string { return strings.TrimSuffix(p.URL+"#"+p.Ref, "#") }
