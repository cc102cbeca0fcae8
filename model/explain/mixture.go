package explain

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/private"
	"plumbline/model/words"
)

// Mixture says why a series' runs may not be of one thing.
func Mixture(m model.Mixture) string {
	values := words.Some(m.Values, 4, ", ")
	switch m.Kind {
	case model.MixedFiles:
		return fmt.Sprintf("runs from different files (%s) are at separate levels", values)
	case model.MixedRuns:
		return "the runs of one build are at separate levels, and nothing tells them apart"
	case model.MixedBaselines:
		return fmt.Sprintf("several baselines (%s) claim the same runs", values)
	case model.MixedCommits:
		return fmt.Sprintf("the runs went back to the older commit %s and stayed, so they count", m.Name)
	}
	if values == "" {
		return fmt.Sprintf("requests that differ in %s are taken as one run", m.Name)
	}
	setting := m.Name
	if !slices.Contains(m.Values, private.Hidden) {
		setting += " (" + values + ")"
	}
	if m.Apart {
		return "runs that differ in " + setting + " are at separate levels"
	}
	return "runs that differ in " + setting + " are taken as one series"
}

// MixtureAdvice says what to do about a mixture.
func MixtureAdvice(m model.Mixture) string {
	switch m.Kind {
	case model.MixedFiles:
		return "to split them, give each job its own `record --hardware NAME`, or a hardware in its build.json"
	case model.MixedRuns:
		return "to split them, add a column that does, and name it in plumbline.toml: [read] split_by = [\"COLUMN\"]"
	case model.MixedBaselines:
		return "remove one, or say which hardware each is for"
	case model.MixedCommits:
		return "if that was no revert, leave those builds out"
	}
	split := fmt.Sprintf("to split them, add to plumbline.toml: [read] split_by = [%q]", m.Name)
	switch {
	case m.Apart:
		return split
	case len(m.Values) == 0:
		return fmt.Sprintf("make it part of the config, or add to plumbline.toml: [read] ignore_columns = [%q]", m.Name)
	}
	return split + ", or ignore_columns if they are alike"
}
