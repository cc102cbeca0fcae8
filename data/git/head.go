package git

import (
	"slices"
	"strings"
)

// Head is what a repository has checked out. All of it is empty outside one.
type Head struct {
	Commit string
	// Branch is, for a detached head, one that ends at the commit; "" if none does.
	Branch string
}

// ReadHead asks the repository that holds dir. Of several branches at a detached head, it takes a preferred one.
func ReadHead(dir string, preferred ...string) Head {
	ask := func(arguments ...string) string {
		output, err := run("", append([]string{"-C", dir}, arguments...)...)
		if err != nil {
			return ""
		}
		return strings.TrimSpace(string(output))
	}
	head := Head{Commit: ask("rev-parse", "--verify", "--quiet", "HEAD")}
	head.Branch = strings.TrimPrefix(ask("symbolic-ref", "--quiet", "HEAD"), "refs/heads/")
	if head.Branch != "" || head.Commit == "" {
		return head
	}
	refs := ask("for-each-ref", "--points-at", "HEAD", "--format=%(refname)", "refs/heads", "refs/remotes/origin")
	for ref := range strings.FieldsSeq(refs) {
		name := strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), "refs/remotes/origin/")
		if slices.Contains(preferred, name) {
			head.Branch = name
			break
		}
		if head.Branch == "" && name != "HEAD" {
			head.Branch = name
		}
	}
	return head
}
