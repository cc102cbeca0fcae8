package results

import (
	"cmp"
	"net/url"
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

// tidy gives the branch its short name, forgets a commit that names none, and keeps the public part of the link.
func (o origin) tidy() origin {
	if isPlaceholder(o.commit) || o.commit == "HEAD" {
		o.commit = ""
	}
	o.branch = branchName(o.branch)
	o.url = PublicLink(o.url)
	if strings.Contains(o.build, "://") {
		o.build = PublicLink(o.build)
	}
	return o
}

// PublicLink returns a web address without its user, password, query and fragment; "" for any other text.
func PublicLink(text string) string {
	if text == "" { // as for most runs
		return ""
	}
	link, err := url.Parse(strings.TrimSpace(text))
	if err != nil || link.Scheme != "http" && link.Scheme != "https" {
		return ""
	}
	path, _, _ := strings.Cut(link.EscapedPath(), ";") // as in ;jsessionid=
	return link.Scheme + "://" + link.Host + path
}

// fileUnderCheckout gives a file's runs the commit and the branch of a build file that names a commit: that is what
// was checked out, whatever the harness says. A file with several commits or branches is a history, and keeps its own.
func (f *File) fileUnderCheckout(cohorts []*Cohort) {
	checkout, first := f.entry.folder.stated.origin, cohorts[0].origin
	differs := func(c *Cohort) bool { return c.origin.commit != first.commit || c.origin.branch != first.branch }
	if checkout.commit == "" || f.OwnCommits || slices.ContainsFunc(cohorts, differs) {
		return
	}
	for _, cohort := range cohorts {
		filed := origin{commit: checkout.commit, branch: checkout.branch}
		cohort.origin = f.reader.shareOrigin(filed.over(*cohort.origin))
	}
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
	for _, prefix := range []string{"refs/heads/", "refs/remotes/", "remotes/", "origin/"} {
		ref = strings.TrimPrefix(ref, prefix)
	}
	if ref == "" || ref == "HEAD" || isPlaceholder(ref) || wholeHash.MatchString(ref) {
		return ""
	}
	return ref
}
