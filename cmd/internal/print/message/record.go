package message

import (
	"fmt"

	"plumbline/cmd/internal/app"
	"plumbline/model"
	"plumbline/model/words"
)

// Recorded says where a harness's output went, and what its build file says.
func Recorded(outcome app.Recorded) []string {
	if outcome.Existed {
		return []string{"This very output is already recorded in " + outcome.Dir}
	}
	named := func(what, value string) string {
		if value == "" {
			return ""
		}
		return what + " " + value
	}
	build := outcome.Build
	lines := []string{
		fmt.Sprintf("Recorded %s in %s", words.Count(outcome.Files, "file"), outcome.Dir),
		"  " + words.Join(" · ", build.Date, named("build", build.Build),
			named("commit", model.ShortCommit(build.Commit)), named("branch", build.Branch), build.Hardware),
	}
	if outcome.Unconfigured {
		lines = append(lines, "Next: `plumbline nightly` judges each new build; `plumbline init` sets up reviews.")
	}
	return lines
}
