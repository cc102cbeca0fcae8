package git

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// NewCommit is a commit to be made. It writes its own title and time to one file.
type NewCommit struct {
	Title, Author, Path string
	Time                time.Time
}

// Create makes a repository in a new folder, with these commits on main, and returns their hashes in order.
func Create(dir string, commits []NewCommit) ([]string, error) {
	var script strings.Builder
	for _, c := range commits {
		content := c.Title + ", " + c.Time.Format(time.DateOnly) + "\n"
		script.WriteString("commit refs/heads/main\n")
		fmt.Fprintf(&script, "committer %s <team@example.com> %d +0000\n", c.Author, c.Time.Unix())
		fmt.Fprintf(&script, "data %d\n%s\n", len(c.Title), c.Title)
		fmt.Fprintf(&script, "M 644 inline %s\ndata %d\n%s\n", c.Path, len(content), content)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	r := In(dir)
	if _, err := r.run("init", "--quiet", "--template="); err != nil {
		return nil, err
	}
	if _, err := r.run("symbolic-ref", "HEAD", "refs/heads/main"); err != nil {
		return nil, err
	}
	if _, err := r.feed(script.String(), "fast-import", "--quiet"); err != nil {
		return nil, err
	}
	if _, err := r.run("reset", "--quiet", "--hard"); err != nil {
		return nil, err
	}
	hashes, err := r.run("rev-list", "--reverse", "main")
	return strings.Fields(hashes), err
}
