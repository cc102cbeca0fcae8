package git

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
)

// Top returns the real path of the top of the working directory's work tree, or "".
func Top() string {
	top, _ := run("", "rev-parse", "--show-toplevel")
	return filepath.FromSlash(strings.TrimRight(string(top), "\r\n"))
}

// SplitRange returns the revisions that `git diff` compares for A..B or A...B.
// With three dots, the old one is their merge base. An end that is left out is HEAD.
func SplitRange(text string) (old, new string, err error) {
	old, new, fromMergeBase := strings.Cut(text, "...")
	isRange := fromMergeBase
	if !isRange {
		old, new, isRange = strings.Cut(text, "..")
	}
	if !isRange || old+new == "" || strings.HasSuffix(old, "/") || strings.HasPrefix(new, "/") {
		return "", "", fmt.Errorf("%s is only one side; give OLD NEW, or a range such as origin/main...HEAD", text)
	}
	old = cmp.Or(old, "HEAD")
	new = cmp.Or(new, "HEAD")
	for _, revision := range []string{old, new} {
		if !IsRevision(revision) {
			const unknown = "%s is not a revision of this repository; %s"
			return "", "", fmt.Errorf(unknown, revision, fetchRemedy(".", "check the name, or fetch it"))
		}
	}
	if !fromMergeBase {
		return old, new, nil
	}
	base, err := run("", "merge-base", "--end-of-options", old, new)
	if err != nil {
		remedy := fetchRemedy(".", "to compare them as they are, give them as two arguments")
		return "", "", fmt.Errorf("%s and %s have no merge base here; %s", old, new, remedy)
	}
	short, err := run("", "rev-parse", "--short=12", strings.TrimSpace(string(base)))
	return strings.TrimSpace(string(short)), new, err
}

// fetchRemedy says how to get the history that a shallow clone lacks; in any other, it returns otherwise.
func fetchRemedy(dir, otherwise string) string {
	shallow, _ := run("", "-C", dir, "rev-parse", "--is-shallow-repository")
	if strings.TrimSpace(string(shallow)) != "true" {
		return otherwise
	}
	return "this clone is shallow, so run `git fetch --unshallow` and fetch both branches, " +
		"or give actions/checkout `fetch-depth: 0`"
}
