package ci

import (
	"strings"
	"testing"
)

func TestWhatEachServiceSays(t *testing.T) {
	const (
		github = "GITHUB_ACTIONS=true GITHUB_RUN_ID=900 GITHUB_RUN_NUMBER=7 GITHUB_SHA=abc1234 " +
			"GITHUB_SERVER_URL=https://example.com GITHUB_REPOSITORY=o/r "
		run       = "https://example.com/o/r/actions/runs/900"
		buildkite = "BUILDKITE=true BUILDKITE_BUILD_NUMBER=7 BUILDKITE_BUILD_URL=u BUILDKITE_COMMIT=HEAD "
		gitlab    = "GITLAB_CI=true CI_PIPELINE_ID=7 CI_PIPELINE_URL=u CI_COMMIT_SHA=abc1234 "
	)
	for _, c := range []struct {
		environment string
		want        Build
	}{
		{"CI=true", Build{}},
		{github + "GITHUB_REF=refs/heads/a/b", Build{"900", "abc1234", run, "a/b", ""}},
		{github + "GITHUB_REF=refs/tags/v1", Build{"900", "abc1234", run, Tags, ""}},
		{github + "GITHUB_REF=refs/pull/3/merge GITHUB_HEAD_REF=fix", Build{"900", "abc1234", run, "fix", "3"}},
		{buildkite + "BUILDKITE_BRANCH=main BUILDKITE_PULL_REQUEST=false", Build{"7", "", "u", "main", ""}},
		{buildkite + "BUILDKITE_BRANCH=main BUILDKITE_PULL_REQUEST=3", Build{"7", "", "u", "main", "3"}},
		{buildkite + "BUILDKITE_BRANCH=v1 BUILDKITE_TAG=v1", Build{"7", "", "u", Tags, ""}},
		{gitlab + "CI_COMMIT_BRANCH=main", Build{"7", "abc1234", "u", "main", ""}},
		{gitlab + "CI_COMMIT_REF_NAME=v1 CI_COMMIT_TAG=v1", Build{"7", "abc1234", "u", Tags, ""}},
		{gitlab + "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME=x CI_MERGE_REQUEST_IID=3", Build{"7", "abc1234", "u", "x", "3"}},
	} {
		variables := map[string]string{}
		for assignment := range strings.FieldsSeq(c.environment) {
			name, value, _ := strings.Cut(assignment, "=")
			variables[name] = value
		}
		if got := Read(func(name string) string { return variables[name] }); got != c.want {
			t.Errorf("%s: got %+v", c.environment, got)
		}
	}
}
