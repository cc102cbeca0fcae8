package setup

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const uploads = `
jobs:
  a:
    steps:
      - uses: actions/upload-artifact@v4
        with: {name: "perf-${{ matrix.gpu }}"}
      - uses: actions/upload-artifact@v4
        with: {name: wheels}
`

const pipeline = `
steps:
  - commands:
      - |
        buildkite-agent artifact upload "tests/perf/result_$$GPU.json"
        buildkite-agent artifact upload "tests/perf/logs/*.log"
        cat perf/settings.json
  - artifact_paths:
      - coverage.json
      - "bench/**/*.csv"
    env: {SETTINGS: perf/other.json}
`

func TestAFetchIsProposedWhereCIUploadsResults(t *testing.T) {
	t.Setenv("GITHUB_REPOSITORY", "acme/engine")
	settings := configured(t, map[string]string{
		".github/workflows/nightly.yml": "on:\n  schedule: [{cron: '0 3 * * *'}]" + uploads,
		".github/workflows/bench.yaml":  "on: push\njobs: {a: {steps: [{uses: actions/upload-artifact@v4}]}}",
		".github/workflows/pull.yml":    "on: [pull_request]" + uploads,
		".github/workflows/release.yml": "on: [push]" + strings.Replace(uploads, "perf", "sdist", 1),
		".github/workflows/broken.yml":  "on: [",
		".buildkite/cuda/nightly.yml":   pipeline,
		"README.md":                     "[![CI](https://badge.buildkite.com/1.svg)](https://buildkite.com/acme/gpu)",
	})
	var got string
	for _, f := range settings.Fetches {
		got += fmt.Sprintln(f.Name(), f.Artifacts)
	}
	const want = "acme/engine bench.yaml [artifact]\nacme/engine nightly.yml [perf-*]\n" +
		"acme/gpu [bench/**/*.csv tests/perf/result_*.json]\n"
	// Without a line for baselines, a second init makes them from what was fetched.
	if got != want || fmt.Sprint(settings.Results) != "[results]" || settings.Baselines != nil {
		t.Errorf("got\n%s%+v", got, settings)
	}
}

func TestAPipelineWhoseNameIsUnknownIsLeftToFillIn(t *testing.T) {
	settings := configured(t, map[string]string{"perf/a.json": testsOf("m"), ".buildkite/pipeline.yml": pipeline})
	text, _ := os.ReadFile(settings.Path)
	if len(settings.Fetches) > 0 || !strings.Contains(string(text), "# [[fetch]]\n# buildkite = \"OWNER/NAME\"") {
		t.Errorf("got\n%s", text)
	}
}
