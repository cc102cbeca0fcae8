package git

import (
	"slices"
	"strings"
)

// Head is what a repository has checked out. All of it is empty outside one.
type Head struct {
	Commit string
	// Branch is, for a detached head, a preferred one that holds the commit, or else one that ends there; or "".
	Branch string
	// IsUnpushed means that origin has a branch of that name, which lacks the commit.
	IsUnpushed bool
}

// ReadHead asks the repository that holds dir. Of several branches at a detached head, it takes a preferred one.
func ReadHead(dir string, preferred ...string) Head {
	const local, remote = "refs/heads/", "refs/remotes/origin/"
	ask := func(arguments ...string) string {
		output, err := run("", append([]string{"-C", dir}, arguments...)...)
		if err != nil {
			return ""
		}
		return strings.TrimSpace(string(output))
	}
	head := Head{Commit: ask("rev-parse", "--verify", "--quiet", "HEAD")}
	head.Branch = strings.TrimPrefix(ask("symbolic-ref", "--quiet", "HEAD"), local)
	if head.Commit == "" {
		return head
	}
	branches := func(condition string, folders ...string) []string {
		refs := ask(append([]string{"for-each-ref", condition, "HEAD", "--format=%(refname)"}, folders...)...)
		var names []string
		for ref := range strings.FieldsSeq(refs) {
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(ref, local), remote))
		}
		return slices.DeleteFunc(names, func(name string) bool { return name == "HEAD" })
	}
	if head.Branch != "" {
		head.IsUnpushed = slices.Contains(branches("--no-contains", remote+head.Branch), head.Branch)
		return head
	}
	ending := branches("--points-at", local, remote)
	candidates := slices.Concat(ending, branches("--contains", local, remote))
	if at := slices.IndexFunc(candidates, func(name string) bool { return slices.Contains(preferred, name) }); at >= 0 {
		head.Branch = candidates[at]
	} else if len(ending) > 0 {
		head.Branch = ending[0]
	}
	return head
}
