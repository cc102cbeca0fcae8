package app

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"plumbline/data/ci"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/results"
)

// describeBuild takes the flags' word, or else the CI service's, or else git's. A repository that the user names is
// the one that was measured, whichever one the job belongs to.
func (r Recorder) describeBuild(recording Recording, settings *config.Config) results.BuildRecord {
	counted := []string{settings.Git.Branch, "main", "master"}
	job := ci.Read(recording.Getenv)
	named := cmp.Or(r.project.Repo, settings.Git.Repo)
	head := git.ReadHead(cmp.Or(named, settings.Home()), counted...)
	if named != "" && head.Commit != "" && head.Commit != job.Commit {
		job.Commit = ""
		if job.PullRequest == "" {
			job.Branch = ""
		}
	}
	build := results.BuildRecord{
		Date:     recording.Now.UTC().Format(time.RFC3339),
		Build:    cmp.Or(strings.TrimSpace(recording.Build), job.ID),
		Commit:   cmp.Or(job.Commit, head.Commit),
		Branch:   cmp.Or(job.Branch, head.Branch),
		Hardware: strings.TrimSpace(r.project.Inputs.Hardware),
		URL:      job.URL,
	}
	// A pull request may come from a fork's own main.
	if job.PullRequest != "" && slices.Contains(counted, build.Branch) {
		build.Branch = "pull/" + job.PullRequest
	}
	if build.Commit != "" && build.Branch == "" {
		r.project.warnf("the head is detached and no branch ends there, " +
			"so these runs count for whichever branch is read")
	}
	return build
}
