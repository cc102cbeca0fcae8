package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"plumbline/data/paths"
)

// Branch is the one that is checked out, and its twin on a remote. It is never a base branch.
// Its methods take and return paths from the top of the work tree, with slashes.
type Branch struct {
	// Name is the branch's on the remote, and Remote a remote's name or address.
	Name, Remote string
	// Signoff adds a Signed-off-by trailer to each commit.
	Signoff bool
	// NoPrompts makes git fail where it would ask for a password.
	NoPrompts bool

	top, local  string
	hasUpstream bool
}

// OpenBranch refuses a work tree that is in the middle of something, and a branch that nothing should be pushed to.
// base is the configured base branch, if any.
func OpenBranch(dir, base string) (*Branch, error) {
	b := &Branch{top: WorkTree(dir)}
	if b.top == "" {
		return nil, errors.New("this project is in no git repository, so there is nobody to share it with; clone one")
	}
	if _, err := b.git("rev-parse", "--verify", "HEAD"); err != nil {
		return nil, fmt.Errorf("git cannot read this repository's last commit: %w", err)
	}
	for _, operation := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"} {
		if b.ask("rev-parse", "--verify", "--quiet", operation) != "" {
			return nil, errors.New("git is in the middle of a merge; finish or abort it, as `git status` says")
		}
	}
	b.local = strings.TrimPrefix(b.ask("symbolic-ref", "--quiet", "HEAD"), "refs/heads/")
	if b.local == "" {
		return nil, errors.New("no branch is checked out; finish any rebase, or run `git switch BRANCH`")
	}
	originHead := b.ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
	bases := []string{base, "main", "master", "trunk", branchOf(originHead)}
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

// Addresses says where the remote is.
func (b *Branch) Addresses() []Remote {
	return append(Addresses(b.top, b.Remote), ParseRemote(b.Remote))
}

// Path returns a location's path in the repository; "" if it is outside.
func (b *Branch) Path(location string) string {
	if real, err := paths.Real(location); err == nil {
		location = real
	}
	relative, _ := paths.Below(b.top, location)
	return filepath.ToSlash(relative)
}

// Head is the commit that is checked out.
func (b *Branch) Head() string { return b.ask("rev-parse", "HEAD") }

// Changed lists the files at or below some paths that differ from the last commit. Without paths, it lists all.
func (b *Branch) Changed(within ...string) ([]string, error) {
	status := []string{"--no-optional-locks", "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"}
	output, err := b.git(append(status, literally(within)...)...)
	var files []string
	for _, line := range splitAtNUL(output) {
		files = append(files, line[len("XY "):])
	}
	return files, err
}

// Commit commits what has changed at or below some paths, and lists it. Whatever else is staged stays so.
func (b *Branch) Commit(message string, within ...string) ([]string, error) {
	files, err := b.Changed(within...)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	_, err = b.with(strings.Join(files, "\x00"), nil, "update-index", "--add", "--remove", "-z", "--stdin")
	if err != nil {
		return nil, fmt.Errorf("git cannot stage the review: %w", err)
	}
	if files, err = b.Changed(within...); err != nil || len(files) == 0 { // a staged change had been taken back
		return nil, err
	}
	commit := []string{"commit", "--quiet", "--only", "--message", b.signed(message)}
	list := strings.Join(literally(files)[1:], "\x00")
	if _, err := b.with(list, nil, append(commit, "--pathspec-from-file=-", "--pathspec-file-nul")...); err != nil {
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
	ref := "refs/heads/" + b.Name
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
	refs := "refs/heads/" + b.local + ":refs/heads/" + b.Name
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

// literally makes pathspecs in which no character is special, after the -- that ends git's options.
func literally(names []string) []string {
	specs := []string{"--"}
	for _, name := range names {
		specs = append(specs, ":(literal)"+name)
	}
	return specs
}

func (b *Branch) git(arguments ...string) ([]byte, error) { return b.with("", nil, arguments...) }

// ask is "" if git fails.
func (b *Branch) ask(arguments ...string) string {
	output, _ := b.git(arguments...)
	return strings.TrimSpace(string(output))
}

// with runs git to its end, since one that is killed leaves its locks behind.
func (b *Branch) with(input string, variables []string, arguments ...string) ([]byte, error) {
	command := exec.Command("git", arguments...)
	command.Stdin = strings.NewReader(input)
	return b.finish(command, variables)
}

func (b *Branch) online(ctx context.Context, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", arguments...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 2 * time.Second
	var variables []string
	if b.NoPrompts {
		variables = []string{"GIT_TERMINAL_PROMPT=0", "SSH_ASKPASS_REQUIRE=force"}
	}
	output, err := b.finish(command, variables)
	if errors.Is(err, exec.ErrWaitDelay) { // git has succeeded, and a shared ssh connection lives on
		err = nil
	}
	return string(output), cmp.Or(ctx.Err(), err)
}

func (b *Branch) finish(command *exec.Cmd, variables []string) ([]byte, error) {
	var complaint bytes.Buffer
	command.Dir, command.Stderr = b.top, &complaint
	command.Env = append(command.Environ(), variables...)
	output, err := command.Output()
	if _, hasFailed := errors.AsType[*exec.ExitError](err); hasFailed && complaint.Len() > 0 {
		err = errors.New(withoutPasswords(strings.TrimSpace(complaint.String())))
	}
	return output, err
}

var userInAddress = regexp.MustCompile(`://[^/\s]*@`)

func withoutPasswords(text string) string { return userInAddress.ReplaceAllString(text, "://") }
