package explain

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

// Mixture says why a series' runs may not be of one thing.
func Mixture(m model.Mixture) string {
	values := words.Some(m.Values, 4, ", ")
	switch m.Kind {
	case model.MixedFiles:
		return fmt.Sprintf("runs at different levels from different files (%s) are taken as one series", values)
	case model.MixedBaselines:
		return fmt.Sprintf("several baselines (%s) claim the same runs", values)
	case model.MixedCommits:
		return fmt.Sprintf("the runs went back to the older commit %s and stayed, so they count", m.Name)
	}
	if values == "" {
		return fmt.Sprintf("requests that differ in %s are taken as one run", m.Name)
	}
	return fmt.Sprintf("runs that differ in %s (%s) are taken as one series", m.Name, values)
}

// MixtureAdvice says what to do about a mixture.
func MixtureAdvice(m model.Mixture) string {
	switch m.Kind {
	case model.MixedFiles:
		return "give each a config or a hardware of its own, or leave one out of the results"
	case model.MixedBaselines:
		return "remove one, or say which hardware each is for"
	case model.MixedCommits:
		return "if that was no revert, leave those nights out"
	}
	const advice = "make it part of the config, or add to plumbline.toml: [read] ignore_columns = [%q]"
	return fmt.Sprintf(advice, m.Name)
}

func mixtures(row *model.Row) []string {
	var sentences []string
	for _, series := range row.AllSeries {
		for _, m := range series.Mixtures {
			if sentence := Mixture(m); !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}
