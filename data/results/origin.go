package results

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// origin is where a run comes from, as its file or a build file says.
type origin struct{ build, commit, branch, url string }

// over fills what o leaves open from another.
func (o origin) over(other origin) origin {
	return origin{
		build:  cmp.Or(o.build, other.build),
		commit: cmp.Or(o.commit, other.commit),
		branch: cmp.Or(o.branch, other.branch),
		url:    cmp.Or(o.url, other.url),
	}
}

// tidy gives the branch its short name, and forgets a commit that names none.
func (o origin) tidy() origin {
	if isPlaceholder(o.commit) || o.commit == "HEAD" {
		o.commit = ""
	}
	o.branch = branchName(o.branch)
	return o
}

var placeholders = []string{"unknown", "na", "n/a", "none", "null", "nan", "-", "?"}

// isPlaceholder is true of what harnesses write where they could not find something out.
func isPlaceholder(text string) bool {
	isIt := func(word string) bool { return len(word) == len(text) && strings.EqualFold(word, text) }
	return slices.ContainsFunc(placeholders, isIt)
}

var wholeHash = regexp.MustCompile(`^[0-9a-f]{40}$`)

// branchName gives main for refs/heads/main and origin/main, and "" for a detached checkout.
func branchName(ref string) string {
	if ref == "" {
		return ""
	}
	for _, prefix := range []string{"refs/heads/", "refs/remotes/", "remotes/", "origin/"} {
		ref = strings.TrimPrefix(ref, prefix)
	}
	if ref == "HEAD" || isPlaceholder(ref) || wholeHash.MatchString(ref) {
		return ""
	}
	return ref
}
