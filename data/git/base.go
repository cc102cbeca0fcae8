package git

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Base is the branch that a repository's work is merged into. The zero Base is that of a folder outside git.
type Base struct {
	// Expected means that there are commits, and so should be a base.
	Expected bool
	// CheckedOut means that the work is done on the base branch itself.
	CheckedOut bool
	// Others are the refs of the base branches, local and remote, but for those of the branch checked out.
	Others []string

	dir    string
	target string // the branch, if a pull request names it
	fault  error  // why git could not answer
}

// FindTarget is FindBase for a pull request into a named branch. No other will do, nor will the one that is checked
// out: a fork's main may be proposed for main.
func FindTarget(dir, branch string) Base {
	base := Base{dir: dir, target: branch, Expected: true}
	for _, line := range base.lines("for-each-ref", "--format=%(HEAD)%(refname)", "refs/heads", "refs/remotes") {
		if ref, isOther := strings.CutPrefix(line, " "); isOther && branchOf(ref) == branch {
			base.Others = append(base.Others, ref)
		}
	}
	return base
}

// FindBase looks, in the repository that holds dir, for a configured branch, origin's default, main, master
// and trunk. Where none is there or configured, a repository's only branch is its base, unless it may lack others.
func FindBase(dir, configured string) Base {
	base := Base{dir: dir}
	if WorkTree(dir) == "" {
		return base
	}
	if _, base.fault = run("", "-C", dir, "rev-parse", "--git-dir"); base.fault != nil {
		base.Expected = true
		return base
	}
	listed := base.lines("for-each-ref", "--format=%(refname) %(symref) %(HEAD)", "refs/heads", "refs/remotes")
	names := []string{configured, "main", "master", "trunk"}
	var refs, branches []string
	current := ""
	for _, line := range listed {
		ref, rest, _ := strings.Cut(line, " ")
		target, mark, _ := strings.Cut(rest, " ")
		switch {
		case ref == "refs/remotes/origin/HEAD":
			names = append(names, branchOf(target))
		case target == "":
			refs = append(refs, ref)
			branches = append(branches, branchOf(ref))
		}
		if mark == "*" {
			current = branchOf(ref)
		}
	}
	isOnlyBranch := !slices.ContainsFunc(branches, func(name string) bool { return name != current })
	isOnlyBranch = isOnlyBranch && configured == "" && !base.mayLackBranches()
	base.Expected = len(base.lines("rev-parse", "--verify", "--quiet", "HEAD")) > 0
	base.CheckedOut = current != "" && (slices.Contains(names, current) || isOnlyBranch)
	for i, ref := range refs {
		if branches[i] != current && slices.Contains(names, branches[i]) {
			base.Others = append(base.Others, ref)
		}
	}
	return base
}

// mayLackBranches is true of a shallow clone, and of one that fetches a single branch.
func (b Base) mayLackBranches() bool {
	fetchesOne := func(setting string) bool { return !strings.Contains(setting, "*") }
	return slices.Contains(b.lines("rev-parse", "--is-shallow-repository"), "true") ||
		slices.ContainsFunc(b.lines("config", "--get-regexp", `^remote\..*\.fetch$`), fetchesOne)
}

// branchOf is a branch's name without its remote.
func branchOf(ref string) string {
	if name, isLocal := strings.CutPrefix(ref, "refs/heads/"); isLocal {
		return name
	}
	_, name, _ := strings.Cut(strings.TrimPrefix(ref, "refs/remotes/"), "/")
	return name
}

// Found reports whether there is a base branch.
func (b Base) Found() bool { return b.CheckedOut || len(b.Others) > 0 }

// Commit returns the one that a pull request would be compared with: HEAD on the base branch, or else
// the newest that HEAD shares with a base branch. A shallow clone may have none.
func (b Base) Commit() (string, error) {
	var commits []string
	if b.CheckedOut {
		commits = b.lines("rev-parse", "HEAD")
	} else if b.Found() {
		commits = b.lines(slices.Concat([]string{"merge-base", "HEAD"}, b.pushed())...)
	}
	const fetch = "fetch it with its history, as actions/checkout does with `fetch-depth: 0`"
	switch {
	case len(commits) > 0:
		return commits[0], nil
	case b.fault != nil:
		return "", fmt.Errorf("git cannot read this repository: %w", b.fault)
	case b.target != "":
		return "", fmt.Errorf("this checkout shares no commit with %s, the pull request's base; %s", b.target, fetch)
	}
	return "", errors.New("this clone shares no commit with a base branch; " + fetch + ", or set branch under [git]")
}

// Changed lists the files below a folder that differ between two revisions, by their paths within it.
// If new is "", it stands for the work tree, untracked files included.
func Changed(folder, old, new string) []string {
	diff := []string{"-C", folder, "diff", "-z", "--name-only", "--no-renames", "--relative", "--end-of-options", old}
	var untracked []byte
	if new == "" {
		untracked, _ = run("", "-C", folder, "ls-files", "-z", "--others", "--exclude-standard")
	} else {
		diff = append(diff, new)
	}
	changed, _ := run("", append(diff, "--")...)
	return strings.FieldsFunc(string(changed)+string(untracked), func(r rune) bool { return r == 0 })
}

// pushed returns the remote ones of Others, if there are any: what only a local base branch has would be in the PR.
func (b Base) pushed() []string {
	isLocal := func(ref string) bool { return strings.HasPrefix(ref, "refs/heads/") }
	if remote := slices.DeleteFunc(slices.Clone(b.Others), isLocal); len(remote) > 0 {
		return remote
	}
	return b.Others
}

// FileNames lists the names of the files that some revisions have in a folder, which is relative to FindBase's.
func (b Base) FileNames(folder string, revisions ...string) []string {
	var names []string
	for _, revision := range revisions {
		for _, file := range b.lines("ls-tree", "--name-only", revision, "--", folder+"/") {
			names = append(names, path.Base(file))
		}
	}
	return names
}

func (b Base) lines(arguments ...string) []string {
	output, err := run("", slices.Concat([]string{"-C", b.dir}, arguments)...)
	if err != nil {
		return nil
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' })
}
