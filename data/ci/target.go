package ci

import "strings"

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
