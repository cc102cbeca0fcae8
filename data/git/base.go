package git

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Base is the branch that a repository's work is merged into. It is not found outside git.
type Base struct {
	// CheckedOut means that the work is done on the base branch itself.
	CheckedOut bool
	// Others are the refs of the base branches, local and remote, but for those of the branch checked out.
	Others []string

	repo   Repository
	target string // the branch, if a pull request names it
}

// baseNames are the branches that work is merged into: a configured one, the usual ones, and origin's default.
func (r Repository) baseNames(configured string) []string {
	originHead := r.ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
	return []string{configured, "main", "master", "trunk", branchOf(originHead)}
}

// currentBranch is "" if the head is detached.
func (r Repository) currentBranch() string { return branchOf(r.ask("symbolic-ref", "--quiet", "HEAD")) }

// refs lists the branches, local and remote, that pass some of for-each-ref's options.
func (r Repository) refs(options ...string) []string {
	listed := r.ask(slices.Concat([]string{"for-each-ref", "--format=%(refname)"}, options)...)
	return slices.DeleteFunc(strings.Fields(listed), func(ref string) bool { return branchOf(ref) == "HEAD" })
}

const (
	localRefs  = "refs/heads/"
	remoteRefs = "refs/remotes/"
)

// branchOf is a branch's name without its remote.
func branchOf(ref string) string {
	if name, isLocal := strings.CutPrefix(ref, localRefs); isLocal {
		return name
	}
	_, name, _ := strings.Cut(strings.TrimPrefix(ref, remoteRefs), "/")
	return name
}

// Base looks for the usual base branches. Where none is configured, a repository's only branch is its base too,
// unless the clone may lack others.
func (r Repository) Base(configured string) Base {
	if r.isOutside() {
		return Base{repo: r}
	}
	names, current := r.baseNames(configured), r.currentBranch()
	refs := r.refs(localRefs, remoteRefs)
	others := slices.DeleteFunc(slices.Clone(refs), func(ref string) bool { return branchOf(ref) == current })
	isOnlyBranch := len(others) == 0 && configured == "" && !r.mayLackBranches()
	return Base{
		CheckedOut: slices.Contains(refs, localRefs+current) && (slices.Contains(names, current) || isOnlyBranch),
		Others:     slices.DeleteFunc(others, func(ref string) bool { return !slices.Contains(names, branchOf(ref)) }),
		repo:       r,
	}
}

// Target is the Base of a pull request into a named branch. No other will do, nor will the one that is checked
// out: a fork's main may be proposed for main.
func (r Repository) Target(branch string) Base {
	checkedOut := localRefs + r.currentBranch()
	isOther := func(ref string) bool { return ref == checkedOut || branchOf(ref) != branch }
	return Base{Others: slices.DeleteFunc(r.refs(localRefs, remoteRefs), isOther), repo: r, target: branch}
}

// mayLackBranches is true of a shallow clone, and of one that fetches a single branch.
func (r Repository) mayLackBranches() bool {
	fetches := split(r.ask("config", "--get-regexp", `^remote\..*\.fetch$`), '\n')
	fetchesOne := func(setting string) bool { return !strings.Contains(setting, "*") }
	return r.isShallow() || slices.ContainsFunc(fetches, fetchesOne)
}

// Found reports whether there is a base branch.
func (b Base) Found() bool { return b.CheckedOut || len(b.Others) > 0 }

// ErrNoCommits is why a project that is not in git, or has never been committed, has no base.
var ErrNoCommits = errors.New("nothing is committed to git here")

// Commit returns the one that a pull request would be compared with: the newest that HEAD shares with a base branch.
// On the base branch itself, that is the newest one that is pushed, or else HEAD. A shallow clone may have none.
func (b Base) Commit() (string, error) {
	if b.CheckedOut {
		return cmp.Or(b.repo.ask("merge-base", "HEAD", "@{upstream}"), b.repo.Head()), nil
	}
	// What only a local base branch has would be in the pull request, so a remote one counts first.
	branches := slices.DeleteFunc(slices.Clone(b.Others), func(ref string) bool {
		return strings.HasPrefix(ref, localRefs)
	})
	if len(branches) == 0 {
		branches = b.Others
	}
	if commit := b.repo.ask(append([]string{"merge-base", "HEAD"}, branches...)...); commit != "" {
		return commit, nil
	}
	const fetch = "fetch it with its history, as actions/checkout does with `fetch-depth: 0`"
	switch _, err := b.repo.run("rev-parse", "--git-dir"); {
	case b.target != "":
		return "", fmt.Errorf("this checkout shares no commit with %s, the pull request's base; %s", b.target, fetch)
	case err != nil && !b.repo.isOutside():
		return "", fmt.Errorf("git cannot read this repository: %w", err)
	case b.repo.Head() == "":
		return "", ErrNoCommits
	}
	return "", errors.New("this clone shares no commit with a base branch; " + fetch + ", or set branch under [git]")
}

// Checkout is what a repository has checked out. All of it is empty outside one.
type Checkout struct {
	Commit string
	// Branch is, for a detached head, a preferred one that holds the commit, or else one that ends there; or "".
	Branch string
	// IsUnpushed means that origin has a branch of that name, which lacks the commit.
	IsUnpushed bool
}

// Checkout takes, of several branches at a detached head, a preferred one.
func (r Repository) Checkout(preferred ...string) Checkout {
	const origin = remoteRefs + "origin/"
	head := Checkout{Commit: r.Head(), Branch: r.currentBranch()}
	if head.Branch != "" {
		head.IsUnpushed = slices.Contains(r.refs("--no-contains=HEAD", origin+head.Branch), origin+head.Branch)
		return head
	}
	ending := r.refs("--points-at=HEAD", localRefs, origin)
	candidates := slices.Concat(ending, r.refs("--contains=HEAD", localRefs, origin))
	isPreferred := func(ref string) bool { return slices.Contains(preferred, branchOf(ref)) }
	if at := slices.IndexFunc(candidates, isPreferred); at >= 0 {
		head.Branch = branchOf(candidates[at])
	} else if len(ending) > 0 {
		head.Branch = branchOf(ending[0])
	}
	return head
}
