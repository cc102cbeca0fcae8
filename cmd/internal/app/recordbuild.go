package app

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"plumbline/data/ci"
	"plumbline/data/git"
	"plumbline/data/results"
)

// detached is the branch of a commit that no known branch holds, such as the head of a fork's pull request.
const detached = "detached"

// describeBuild takes the commit that is checked out. The CI service's word for its branch holds only if the service
// means that commit, or a pull request: a job that a comment starts is told main's, whatever it checks out.
func (r Recorder) describeBuild(recording Recording) results.BuildRecord {
	counted := []string{r.Config.Git.Branch, "main", "master"}
	job := ci.Read(recording.Getenv)
	named := cmp.Or(r.Inputs.Repo, r.Config.Git.Repo)
	head := git.In(cmp.Or(named, r.Config.Home())).Checkout(counted...)
	isOtherCheckout := head.Commit != "" && head.Commit != job.Commit && (job.Commit != "" || named != "")
	if isOtherCheckout && job.PullRequest == "" {
		job.Branch = ""
		if job.Commit != "" && head.IsUnpushed && slices.Contains(counted, head.Branch) { // a fork's own main
			head.Branch = ""
		}
	}
	build := results.BuildRecord{
		Date:     recording.Now.UTC().Format(time.RFC3339),
		Build:    cmp.Or(strings.TrimSpace(recording.Build), job.ID),
		Commit:   cmp.Or(head.Commit, job.Commit),
		Branch:   cmp.Or(job.Branch, head.Branch),
		Hardware: strings.TrimSpace(r.Inputs.Hardware),
		URL:      results.PublicLink(job.URL),
	}
	// A pull request may come from a fork's own main.
	if job.PullRequest != "" && slices.Contains(counted, build.Branch) {
		build.Branch = "pull/" + job.PullRequest
	}
	if head.Commit != "" && build.Branch == "" {
		build.Branch = detached
		r.warnf("no branch of this clone holds the commit, so its runs do not join main's; " +
			"if it is one of main's, fetch main's history before you record")
	}
	return build
}
