package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/paths"
)

// Branch is the one that is checked out, and its twin on a remote. It is never a base branch.
// Its methods take and return paths from the top of the work tree, with slashes.
type Branch struct {
	Repository
	// Name is the branch's on the remote, and Remote a remote's name or address.
	Name, Remote string
	// Signoff adds a Signed-off-by trailer to each commit.
	Signoff bool
	// NoPrompts makes git fail where it would ask for a password.
	NoPrompts bool

	local       string
	hasUpstream bool
}

// OpenBranch refuses a work tree that is in the middle of something, and a branch that nothing should be pushed to.
// base is the configured base branch, if any.
func OpenBranch(dir, base string) (*Branch, error) {
	b := &Branch{Repository: In(paths.WorkTree(dir))}
	if b.Dir == "" {
		return nil, errors.New("this project is in no git repository, so there is nobody to share it with; clone one")
	}
	if _, err := b.run("rev-parse", "--verify", "HEAD"); err != nil {
		return nil, fmt.Errorf("git cannot read this repository's last commit: %w", err)
	}
	for _, operation := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"} {
		if b.resolve(operation) != "" {
			return nil, errors.New("git is in the middle of a merge; finish or abort it, as `git status` says")
		}
	}
	if b.local = b.currentBranch(); b.local == "" {
		return nil, errors.New("no branch is checked out; finish any rebase, or run `git switch BRANCH`")
	}
	bases := b.baseNames(base)
	if slices.Contains(bases, b.local) {
		return nil, onBase(b.local)
	}
	return b, b.findRemote(bases)
}

func onBase(name string) error {
	return fmt.Errorf("%s is the base branch, which plumbline never pushes; "+
		"make one for the review with `git switch -c NAME`, or switch to the one that has it", name)
}

// findRemote passes over an upstream that is a base, which `git switch -c NAME origin/main` leaves.
func (b *Branch) findRemote(bases []string) error {
	setting := func(name string) string { return b.ask("config", "--get", "branch."+b.local+"."+name) }
	upstream, upstreamRemote := strings.TrimPrefix(setting("merge"), "refs/heads/"), setting("remote")
	b.hasUpstream = upstream != ""
	b.Name = b.local
	b.Remote = cmp.Or(setting("pushRemote"), b.ask("config", "--get", "remote.pushDefault"))
	isTwin := b.hasUpstream && upstreamRemote != "." && !slices.Contains(bases, upstream)
	if isTwin && !strings.HasPrefix(upstream, "refs/") && cmp.Or(b.Remote, upstreamRemote) == upstreamRemote {
		b.Name, b.Remote = upstream, upstreamRemote
	}
	switch remotes := strings.Fields(b.ask("remote")); {
	case b.Remote != "":
	case slices.Contains(remotes, "origin"):
		b.Remote = "origin"
	case len(remotes) == 1:
		b.Remote = remotes[0]
	default:
		return errors.New("this repository has no remote origin to push to; add one with `git remote add origin URL`")
	}
	return nil
}

// String is such as "origin/baselines".
func (b *Branch) String() string { return withoutPasswords(b.Remote) + "/" + b.Name }

// Where says where the remote is.
func (b *Branch) Where() []Remote { return append(b.Addresses(b.Remote), ParseRemote(b.Remote)) }

// Path returns a location's path in the repository; "" if it is outside.
func (b *Branch) Path(location string) string {
	if real, err := paths.Real(location); err == nil {
		location = real
	}
	relative, _ := paths.Below(b.Dir, location)
	return filepath.ToSlash(relative)
}

// Commit commits what has changed at or below some paths, and lists it. Whatever else is staged stays so.
func (b *Branch) Commit(message string, within ...string) ([]string, error) {
	files, err := b.Uncommitted(within...)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	_, err = b.feed(strings.Join(files, "\x00"), "update-index", "--add", "--remove", "-z", "--stdin")
	if err != nil {
		return nil, fmt.Errorf("git cannot stage the review: %w", err)
	}
	if files, err = b.Uncommitted(within...); err != nil || len(files) == 0 { // a staged change had been taken back
		return nil, err
	}
	commit := []string{"commit", "--quiet", "--only", "--message", b.signed(message)}
	list := ":(literal)" + strings.Join(files, "\x00:(literal)")
	if _, err := b.feed(list, append(commit, "--pathspec-from-file=-", "--pathspec-file-nul")...); err != nil {
		return nil, fmt.Errorf("git cannot commit: %w\nThe review is saved; mend that, and run this again", err)
	}
	return files, nil
}

func (b *Branch) signed(message string) string {
	committer, _, isKnown := strings.Cut(b.ask("var", "GIT_COMMITTER_IDENT"), ">")
	if b.Signoff && isKnown {
		return message + "\n\nSigned-off-by: " + committer + ">"
	}
	return message
}

// Fetch brings the remote branch here, and returns its last commit; "" if it has never been pushed.
func (b *Branch) Fetch(ctx context.Context) (tip string, err error) {
	ref := localRefs + b.Name
	listed, err := b.online(ctx, "ls-remote", "--symref", "--", b.Remote, "HEAD", ref)
	for line := range strings.Lines(listed) {
		switch value, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); {
		case name == "HEAD" && value == "ref: "+ref:
			return "", onBase(b.Name)
		case name == ref:
			tip = value
		}
	}
	if err == nil && tip != "" {
		_, err = b.online(ctx, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", b.Remote, ref)
	}
	if err != nil {
		return "", fmt.Errorf("git cannot fetch %s: %w\nCheck the network and your access, and run this again", b, err)
	}
	return tip, nil
}

// Push never forces.
func (b *Branch) Push(ctx context.Context) error {
	push := []string{"push", "--quiet", "--no-follow-tags"}
	if !b.hasUpstream {
		push = append(push, "--set-upstream")
	}
	refs := localRefs + b.local + ":" + localRefs + b.Name
	if _, err := b.online(ctx, append(push, "--", b.Remote, refs)...); err != nil {
		return fmt.Errorf("git cannot push to %s: %w\nYour work is committed here; "+
			"check that you may push there, and run this again", b, err)
	}
	return nil
}

// Distance counts the commits that only this branch has, and those that only the remote one's tip has.
func (b *Branch) Distance(tip string) (ahead, behind int) {
	if tip == "" {
		ahead, _ = strconv.Atoi(b.ask("rev-list", "--count", "HEAD", "--not", "--remotes"))
		return ahead, 0
	}
	_, _ = fmt.Sscan(b.ask("rev-list", "--count", "--left-right", "HEAD..."+tip), &ahead, &behind)
	return ahead, behind
}

func (b *Branch) online(ctx context.Context, arguments ...string) (string, error) {
	if b.NoPrompts {
		return b.with("GIT_TERMINAL_PROMPT=0", "SSH_ASKPASS_REQUIRE=force").runUntil(ctx, arguments...)
	}
	return b.runUntil(ctx, arguments...)
}
