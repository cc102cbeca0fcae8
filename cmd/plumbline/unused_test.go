package main

import (
	"strings"
	"testing"
)

func TestAFlagThatACommandIgnoresGetsAWarning(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	for line, want := range map[string]string{
		"plan --as me":                        "`plumbline plan` ignores --as",
		"variance --margin 3 --baselines x":   "ignores --margin, --baselines",
		"decide reset --all --reason why":     "`plumbline decide reset` ignores --reason",
		"decide reject --all --format csv":    "ignores --format csv",
		"report --format json":                "writes markdown, and ignores --format",
		"status --summary --format json":      "ignores --summary",
		"status --margin 3 --history-weeks 2": "is frozen, and ignores --history-weeks, --margin",
		"status --results elsewhere":          "is frozen, and ignores --results",
		"status --margin 5 --results results": "",
		"plan --margin 3 --format csv":        "",
	} {
		stderr := p.exits(exitDone, strings.Fields(line)...).stderr
		if want == "" {
			lacks(t, stderr, "ignores")
		}
		contains(t, stderr, want)
	}
}

func TestEveryFlagThatACommandIsSaidToIgnoreExists(t *testing.T) {
	root := new(application).root()
	for _, command := range root.Commands() {
		for name := range strings.FieldsSeq(command.Annotations[unusedAnnotation]) {
			if root.PersistentFlags().Lookup(name) == nil && name != strings.TrimSpace(tableFormats) {
				t.Errorf("%s ignores --%s, which is no common flag", command.Name(), name)
			}
		}
	}
}

func TestAnIgnoredFlagHidesNoNotice(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/may.csv", longHeader+"2026-05-01,70,chat,short,latency_ms,100\n")
	contains(t, p.exits(exitDone, "variance", "--margin", "3").stderr, "--from takes in earlier results")
	lacks(t, p.exits(exitDone, "variance", "--from", "2026-06-02").stderr, "--from takes in earlier results")
}

func TestTriageReadsAfreshForAFlagAboutReading(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	contains(t, p.exits(exitDone, "triage").stderr, "From the review")
	for _, flag := range []string{"--max-failed=5", "--decimal=.", "--date-order=dmy"} {
		lacks(t, p.exits(exitDone, "triage", flag).stderr, "From the review")
	}
}
