package message

import (
	"fmt"
	"time"

	"plumbline/cmd/internal/app"
	"plumbline/data/fetch"
	"plumbline/model"
	"plumbline/model/words"
)

// Fetched says what each [[fetch]] filed, and names what has expired.
func Fetched(all []app.Fetched) []string {
	var lines []string
	for _, fetched := range all {
		news := "nothing new"
		if filed := fetched.Filed; len(filed) > 0 {
			files := 0
			for _, build := range filed {
				files += build.Files
			}
			newest := filed[len(filed)-1]
			news = fmt.Sprintf("filed %s (%s) in %s, up to build %d of %s", words.Count(len(filed), "build"),
				words.Count(files, "file"), fetched.Results, newest.ID, day(newest.Build))
		}
		lines = append(lines, fetched.Name+": "+words.Join("; ", news,
			words.Nonzero(fetched.Present, "here already"),
			words.Nonzero(fetched.Empty, "with no artifact to fetch"))+".")
		for _, expired := range fetched.Expired {
			lines = append(lines, fmt.Sprintf("  Expired in build %d of %s: %s",
				expired.ID, day(expired.Build), words.Some(expired.Names, 3, ", ")))
		}
	}
	if len(all) > 0 && all[0].Unconfigured {
		lines = append(lines, fmt.Sprintf("Next: add results = [%q] to plumbline.toml.", all[0].Results))
	}
	return lines
}

func day(build fetch.Build) string { return build.Created.UTC().Format(time.DateOnly) }

// Fetching says how far a fetch has come.
func Fetching(name string, progress fetch.Progress) string {
	return fmt.Sprintf("Fetching %s: %d of %s, %s", name, progress.Done,
		words.Count(progress.Builds, "build"), words.Count(progress.Files, "file"))
}

// Waiting says that a rate limit holds the work up.
func Waiting(service string, pause time.Duration) string {
	return fmt.Sprintf("Waiting %s for %s's rate limit", pause.Round(time.Second), service)
}

// Recorded says where a harness's output went, and what its build file says.
func Recorded(outcome app.Recorded) []string {
	if outcome.Existed {
		return []string{"This very output is already recorded in " + outcome.Dir}
	}
	build := outcome.Build
	lines := []string{
		fmt.Sprintf("Recorded %s in %s", words.Count(outcome.Files, "file"), outcome.Dir),
		"  " + words.Join(" · ", build.Date, words.After("build ", build.Build),
			words.After("commit ", model.ShortCommit(build.Commit)), words.After("branch ", build.Branch),
			build.Hardware),
	}
	if outcome.Unconfigured {
		lines = append(lines, "Next: `plumbline nightly` judges each new build; `plumbline init` sets up reviews.")
	}
	return lines
}
