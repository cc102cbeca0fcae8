package git

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Commit is one commit of a repository.
type Commit struct {
	SHA, Title, Author string
	Time               time.Time // when it was committed, which is when it reached its branch
}

func (r Repository) log(arguments ...string) (commits []Commit, err error) {
	const format, fieldsOfACommit = "--format=%H%x00%ct%x00%an%x00%s", 4
	options := []string{"log", "--first-parent", "-z", "--no-show-signature", format}
	output, err := r.run(slices.Concat(options, arguments, []string{"--"})...)
	for fields := range slices.Chunk(strings.Split(output, "\x00"), fieldsOfACommit) {
		if len(fields) == fieldsOfACommit {
			seconds, _ := strconv.ParseInt(fields[1], 10, 64)
			at := time.Unix(seconds, 0).UTC()
			commits = append(commits, Commit{SHA: fields[0], Time: at, Author: fields[2], Title: fields[3]})
		}
	}
	return commits, err
}

// resolve returns the hash of what a name stands for, or "".
func (r Repository) resolve(name string) string {
	return r.ask("rev-parse", "--verify", "--quiet", "--end-of-options", name)
}

// Head is the hash of the commit that is checked out, or "".
func (r Repository) Head() string { return r.resolve("HEAD") }

func (r Repository) isAncestor(older, newer string) bool {
	_, err := r.run("merge-base", "--is-ancestor", older, newer)
	return err == nil
}

func (r Repository) isShallow() bool { return r.ask("rev-parse", "--is-shallow-repository") == "true" }

// fetchRemedy says how to get the history that a shallow clone lacks; in any other, it returns otherwise.
func (r Repository) fetchRemedy(otherwise string) string {
	if !r.isShallow() {
		return otherwise
	}
	return "this clone is shallow, so run `git fetch --unshallow` and fetch both branches, " +
		"or give actions/checkout `fetch-depth: 0`"
}

func (r Repository) unknown(revision string) error {
	remedy := r.fetchRemedy("check the name, or fetch it")
	return fmt.Errorf("%s is not a revision of this repository; %s", revision, remedy)
}

func (r Repository) commit(revision string) (Commit, error) {
	commits, _ := r.log("--max-count=1", "--end-of-options", revision+"^{commit}")
	if len(commits) == 0 {
		return Commit{}, r.unknown(revision)
	}
	return commits[0], nil
}

// MergeBase returns the newest commit that two revisions share. The remedy is for those that share none.
func (r Repository) MergeBase(one, other, remedy string) (Commit, error) {
	if base := r.ask("merge-base", "--end-of-options", one, other); base != "" {
		return r.commit(base)
	}
	_, oneErr := r.commit(one)
	_, otherErr := r.commit(other)
	apart := fmt.Errorf("%s and %s have no merge base here; %s", one, other, r.fetchRemedy(remedy))
	return Commit{}, cmp.Or(oneErr, otherErr, apart)
}

// Between returns good, and then the commits that lead from it to bad, oldest first. A merge counts as one commit.
func (r Repository) Between(good, bad string) ([]Commit, error) {
	first, goodErr := r.commit(good)
	last, badErr := r.commit(bad)
	switch err := cmp.Or(goodErr, badErr); {
	case err != nil:
		return nil, err
	case first.SHA == last.SHA:
		return nil, fmt.Errorf("%s and %s are the same commit; give an older one as good", good, bad)
	case r.isAncestor(last.SHA, first.SHA):
		return nil, fmt.Errorf("the good commit, %s, is newer than the bad one, %s; swap them", good, bad)
	case !r.isAncestor(first.SHA, last.SHA):
		remedy := r.fetchRemedy("give their merge base as good")
		return nil, fmt.Errorf("%s is not an ancestor of %s here; %s", good, bad, remedy)
	}
	commits, err := r.log("--reverse", first.SHA+".."+last.SHA)
	// Where good came by a merge, the commits before that merge do not hold it.
	from := slices.IndexFunc(commits, func(c Commit) bool { return r.isAncestor(first.SHA, c.SHA) })
	return append([]Commit{first}, commits[max(from, 0):]...), err
}

// IsRevision reports whether the repository of the working directory has a revision of that name.
func IsRevision(name string) bool { return here.resolve(name+"^{tree}") != "" }

// SplitRange returns the revisions that `git diff` compares for A..B or A...B.
// With three dots, the old one is their merge base. An end that is left out is HEAD.
func SplitRange(text string) (old, new string, err error) {
	old, new, isRange := strings.Cut(text, "..")
	new, fromMergeBase := strings.CutPrefix(new, ".")
	if !isRange || old+new == "" || strings.HasSuffix(old, "/") || strings.HasPrefix(new, "/") {
		return "", "", fmt.Errorf("%s is only one side; give OLD NEW, or a range such as origin/main...HEAD", text)
	}
	old, new = cmp.Or(old, "HEAD"), cmp.Or(new, "HEAD")
	for _, revision := range []string{old, new} {
		if !IsRevision(revision) {
			return "", "", here.unknown(revision)
		}
	}
	if !fromMergeBase {
		return old, new, nil
	}
	base, err := here.MergeBase(old, new, "to compare them as they are, give them as two arguments")
	return here.ask("rev-parse", "--short=12", base.SHA), new, err
}
