package explain

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

var flagWords = map[model.Flag]string{
	model.FromLevel:  "judged by its current level",
	model.Noisy:      "noisy",
	model.Dropped:    "lost a run",
	model.Partial:    "partly failed",
	model.Missed:     "already misses its baseline",
	model.Unasserted: "not checked",
	model.Disabled:   "switched off",
	model.Shift:      "changed mid-window",
	model.Outlier:    "odd build",
	model.Drifted:    "settings changed",
	model.Mixed:      "unlike runs",
}

// Flag says a flag in words that need no manual.
func Flag(flag model.Flag) string { return flagWords[flag] }

// Telling leaves out the flags that another explains: a step or a spike raises the CV, and moves the level.
func Telling(flags []model.Flag) []model.Flag {
	hasMoved := slices.Contains(flags, model.Shift) || slices.Contains(flags, model.Outlier)
	return model.Without(flags, func(flag model.Flag) bool {
		return flag == model.Noisy && hasMoved || flag == model.Shift && slices.Contains(flags, model.FromLevel)
	})
}

// Concern explains one flag.
func Concern(row *model.Row, flag model.Flag) string { return Flag(flag) + ": " + concern(row, flag) }

func concern(row *model.Row, flag model.Flag) string {
	var parts []string
	switch flag {
	case model.FromLevel:
		return fmt.Sprintf("the candidate comes from %s, and not from the mean %s", Level(row), mean(row))
	case model.Noisy:
		return fmt.Sprintf("CV %s%% is above %s%%", row.CVPct.Fixed(1), model.Spell(row.Rule.NoisyCVPct))
	case model.Missed:
		return "it " + AgainstBaseline(row) + ", and the proposal is stricter still"
	case model.Unasserted:
		return "no gate checks this number"
	case model.Disabled:
		return "its case does not run"
	case model.Dropped:
		for _, drop := range row.Drops() {
			parts = append(parts, drop.Build.Date.Short()+", "+drop.Reason)
		}
	case model.Partial:
		for _, run := range row.PartialRuns() {
			share := model.Spell(model.Round(run.FailedPct, 2))
			parts = append(parts, fmt.Sprintf("%s counts, though %s%% of its requests failed", &run.Build, share))
		}
	case model.Mixed:
		for _, series := range row.AllSeries {
			parts = append(parts, words.Each(series.Mixtures, Mixture)...)
		}
	default:
		for i, series := range row.AllSeries {
			load := words.If(len(row.AllSeries) > 1 && flag != model.Drifted, "at "+series.Load+", ")
			for _, part := range concernsOfLoad(row.Through(i), flag) {
				parts = append(parts, load+part)
			}
		}
	}
	return words.Some(words.Distinct(parts), 2, "; ")
}

func concernsOfLoad(row *model.Row, flag model.Flag) (parts []string) {
	series := row.Series()
	switch flag {
	case model.Shift:
		for _, step := range row.StepsInWindow() {
			parts = append(parts, "a step "+series.When(series.Builds[step.Index])+", so the mean mixes two levels")
		}
	case model.Outlier:
		for _, i := range row.OutliersInWindow() {
			parts = append(parts, row.Show(series.Values[i])+" "+series.When(series.Builds[i])+" pulls the mean")
		}
	case model.Drifted:
		for _, drift := range slices.Backward(series.Drift) {
			parts = append(parts, drift.String())
		}
	}
	return parts
}
