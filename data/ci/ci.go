// Package ci reads what GitHub Actions, Buildkite and GitLab tell a job about its build.
package ci

import (
	"cmp"
	"regexp"
	"strings"
)

// Build is what a service says; all of it is empty outside one.
type Build struct {
	ID, Commit, URL string
	// Branch is the source branch of a pull request, and Tags for any tag.
	Branch string
	// PullRequest is its number, if the build is for one.
	PullRequest string
}

// Tags is the one branch that the builds of all tags are said to be on.
const Tags = "refs/tags"

var hash = regexp.MustCompile(`^[0-9a-f]{4,64}$`)

// Read asks the environment, through a function such as os.Getenv.
func Read(variable func(string) string) Build {
	isSet := func(names ...string) bool { return variable(names[0]) == "true" || variable(names[1]) != "" }
	var build Build
	switch {
	case isSet("GITHUB_ACTIONS", "GITHUB_RUN_ID"):
		build = ofGitHub(variable)
	case isSet("BUILDKITE", "BUILDKITE_BUILD_NUMBER"):
		build = ofBuildkite(variable)
	case isSet("GITLAB_CI", "CI_PIPELINE_ID"):
		build = ofGitLab(variable)
	}
	if !hash.MatchString(build.Commit) { // Buildkite may say HEAD
		build.Commit = ""
	}
	return build
}

// Job names the job within its build, and its machine, as far as the service says; "" outside one.
func Job(variable func(string) string) string {
	onGitHub := variable("GITHUB_JOB") + " " + variable("RUNNER_OS") + " " + variable("RUNNER_ARCH")
	return cmp.Or(strings.TrimSpace(onGitHub), variable("BUILDKITE_LABEL"), variable("CI_JOB_NAME"))
}

// ofGitHub prefers the run's id to its number, which each workflow counts by itself.
func ofGitHub(variable func(string) string) Build {
	run, repository, ref := variable("GITHUB_RUN_ID"), variable("GITHUB_REPOSITORY"), variable("GITHUB_REF")
	build := Build{
		ID:     cmp.Or(run, variable("GITHUB_RUN_NUMBER")),
		Commit: variable("GITHUB_SHA"),
		Branch: cmp.Or(strings.TrimPrefix(ref, "refs/heads/"), variable("GITHUB_REF_NAME")),
	}
	if server := variable("GITHUB_SERVER_URL"); server != "" && repository != "" && run != "" {
		build.URL = server + "/" + repository + "/actions/runs/" + run
	}
	if strings.HasPrefix(ref, "refs/tags/") || variable("GITHUB_REF_TYPE") == "tag" {
		build.Branch = Tags
	}
	if source := variable("GITHUB_HEAD_REF"); source != "" {
		build.Branch = source
		build.PullRequest = "request" // pull_request_target has the base branch for a ref
		if rest, isPull := strings.CutPrefix(ref, "refs/pull/"); isPull {
			build.PullRequest = strings.TrimSuffix(rest, "/merge")
		}
	}
	return build
}

func ofBuildkite(variable func(string) string) Build {
	build := Build{
		ID:     variable("BUILDKITE_BUILD_NUMBER"),
		Commit: variable("BUILDKITE_COMMIT"),
		URL:    variable("BUILDKITE_BUILD_URL"),
		Branch: variable("BUILDKITE_BRANCH"),
	}
	if tag := variable("BUILDKITE_TAG"); tag != "" && tag == build.Branch {
		build.Branch = Tags
	}
	if number := variable("BUILDKITE_PULL_REQUEST"); number != "false" {
		build.PullRequest = number
	}
	return build
}

func ofGitLab(variable func(string) string) Build {
	build := Build{
		ID:     variable("CI_PIPELINE_ID"),
		Commit: variable("CI_COMMIT_SHA"),
		URL:    variable("CI_PIPELINE_URL"),
		Branch: cmp.Or(
			variable("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"),
			variable("CI_COMMIT_BRANCH"),
			variable("CI_COMMIT_REF_NAME"),
		),
		PullRequest: cmp.Or(variable("CI_MERGE_REQUEST_IID"), variable("CI_EXTERNAL_PULL_REQUEST_IID")),
	}
	if variable("CI_COMMIT_TAG") != "" {
		build.Branch = Tags
	}
	return build
}

// targetVariables name the branch that a pull request goes into.
var targetVariables = []string{
	"GITHUB_BASE_REF",
	"BUILDKITE_PULL_REQUEST_BASE_BRANCH",
	"CI_MERGE_REQUEST_TARGET_BRANCH_NAME", // GitLab
	"CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME",
	"SYSTEM_PULLREQUEST_TARGETBRANCH", // Azure Pipelines
	"BITBUCKET_PR_DESTINATION_BRANCH",
	"CHANGE_TARGET", // Jenkins
}

// TargetBranch returns the branch that the job's pull request goes into; "" if the job is for none.
func TargetBranch(variable func(string) string) string {
	for _, name := range targetVariables {
		if branch := variable(name); branch != "" {
			return strings.TrimPrefix(branch, "refs/heads/")
		}
	}
	return ""
}
