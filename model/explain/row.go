// Package explain holds the sentences about rows and reviews that the screen, the commands and the reports share.
package explain

import (
	"fmt"
	"math"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Why says in one plain sentence why the row has its status.
func Why(row *model.Row) string {
	if row.Trend == model.Same {
		return whySame(row)
	}
	return words.Join(" ", sinceReference(row), whyByRule(row))
}

func whySame(row *model.Row) string {
	goal := words.IfElse(row.Status == model.Unmet, "has yet to reach", "meets")
	return fmt.Sprintf("The mean %s has not changed since the review of %s, when it was %s, and %s the baseline %s.",
		mean(row), row.Reference().Date.Short(), row.Show(row.Reference().Mean), goal, row.Spell(row.Baseline))
}

// sinceReference says in a sentence that a row got better or worse; "" if it did neither. ChangeOf says by how much.
func sinceReference(row *model.Row) string {
	if row.Trend != model.Better && row.Trend != model.Worse {
		return ""
	}
	reference := row.Reference()
	then := fmt.Sprintf("the review of %s, when the mean was %s", reference.Date.Short(), row.Show(reference.Mean))
	if !meanShowsTrend(row) {
		return fmt.Sprintf("Some of its runs are clearly %s than at %s.", row.Trend, then)
	}
	return fmt.Sprintf("It is %s than at %s.", row.Trend, then)
}

// meanShowsTrend is false where the trend rests on a few builds, or on another of the row's series.
func meanShowsTrend(row *model.Row) bool {
	meanIsWorse := row.Rule.Better.Worse(row.Mean.Value, row.Reference().Mean)
	return meanIsWorse == (row.Trend == model.Worse) && math.Abs(row.VsReference().Value) > row.Rule.MinChangePct
}

func whyByRule(row *model.Row) string {
	candidate, baseline := row.Spell(row.Candidate), row.Spell(row.Baseline)
	switch row.Status {
	case model.NoData:
		return whyNoData(row)
	case model.Insufficient:
		return whyInsufficient(row)
	case model.NoDirection:
		return "The name does not say which way is better; add to plumbline.toml: " + DirectionSetting(row.Metric) + "."
	case model.New:
		return fmt.Sprintf("There is no baseline yet; the %s gives %s.", basis(row), candidate)
	case model.Tighten:
		return fmt.Sprintf("The %s gives %s, %s than the baseline %s.",
			basis(row), candidate, by(row.ProposedChange(), "stricter"), baseline)
	case model.Relax:
		allowed := model.Spell(row.Rule.RelaxUpToPct)
		return fmt.Sprintf("The %s gives %s, %s than the baseline %s; the rule allows %s%%.",
			basis(row), candidate, by(row.ProposedChange(), "looser"), baseline, allowed)
	case model.Regression:
		return whyRegression(row)
	}
	return fmt.Sprintf("The %s gives %s, no stricter than the baseline %s, so the rule keeps it.",
		basis(row), candidate, baseline)
}

func mean(row *model.Row) string { return row.Spell(row.RoundedMean()) }

// basis names what the candidate comes from, as "mean 40" or "current level 40 (not the mean 35.125)".
func basis(row *model.Row) string {
	if row.Level == nil {
		return "mean " + mean(row)
	}
	return fmt.Sprintf("current level %s (not the mean %s)", row.Show(row.Level.Mean), mean(row))
}

func whyRegression(row *model.Row) string {
	baseline := row.Spell(row.Baseline)
	if row.Level != nil && row.JudgedGap() == row.Gap() {
		const newest = "The newest build is far worse than the level %s, and the mean %s is %s than the baseline %s, " +
			"so the rule keeps it."
		return fmt.Sprintf(newest, row.Show(row.Level.Mean), mean(row), by(row.Gap(), "worse"), baseline)
	}
	return fmt.Sprintf("The %s is %s than the baseline %s, so the rule keeps it; the candidate is %s.",
		basis(row), by(row.JudgedGap(), "worse"), baseline, row.Spell(row.Candidate))
}

// Level says where a row's candidate comes from, as "40 in 7 builds since Jun 1"; "" if that is the window's mean.
func Level(row *model.Row) string {
	if row.Level == nil {
		return ""
	}
	level := row.Level
	if row.BuildWord() != "night" {
		return fmt.Sprintf("%s in the last %s", row.Show(level.Mean), words.Count(level.N, "build"))
	}
	return fmt.Sprintf("%s in %s since %s", row.Show(level.Mean), words.Count(level.N, "build"), level.Since.Short())
}

// DirectionSetting spells the configuration that gives a metric its direction.
func DirectionSetting(metric string) string {
	return fmt.Sprintf(`[[metric]] match = %q, better = "lower" (or "higher")`, metric)
}

// by spells a change as "6.0% looser".
func by(change model.Number, comparative string) string {
	return strings.TrimSpace(change.Size() + " " + comparative)
}

func whyNoData(row *model.Row) string {
	if row.Nearest != "" {
		return strings.ToUpper(row.Nearest[:1]) + row.Nearest[1:]
	}
	if drops := row.Drops(); len(drops) > 0 {
		return fmt.Sprintf("Every run of %s was dropped: %s.", row.Window.Dates(), drops[len(drops)-1].Reason)
	}
	if builds := row.Series().Builds; len(builds) > 0 {
		return fmt.Sprintf("No run in %s; the newest is of %s.", row.Window.Dates(), builds[len(builds)-1])
	}
	if row.Disabled {
		return "The case is disabled, and has no runs."
	}
	const noRun = "No run in %s fits this case. If it was renamed, see `plumbline rename`."
	return fmt.Sprintf(noRun, row.Window.Dates())
}

func whyInsufficient(row *model.Row) string {
	load := words.If(len(row.AllSeries) > 1, " for "+row.Series().Load)
	if levels := row.Series().SeparateLevels(); levels != nil {
		return fmt.Sprintf("No run%s is at the mean: %s; %s.", load, Mixture(*levels), MixtureAdvice(*levels))
	}
	if row.Level != nil {
		return fmt.Sprintf("The level%s has moved to %s; the rule needs %d builds at a level.",
			load, Level(row), model.FewestBuildsAtLevel)
	}
	if row.Alternates() {
		const alternates = "No run%s is near the mean: the builds alternate between two levels. Guard allows for both."
		return fmt.Sprintf(alternates, load)
	}
	if row.N < row.Rule.MinRuns {
		return fmt.Sprintf("The rule needs %s%s, and has %d.", words.Count(row.Rule.MinRuns, "valid run"), load, row.N)
	}
	return fmt.Sprintf("%d of the window's %d days have no valid run%s; the rule allows %d.",
		len(row.Series().MissingDays(row.Window)), row.Window.BuildDays(), load, row.Rule.MaxMissingDays)
}

// Coverage says how many builds the window has, and which days it lacks.
func Coverage(row *model.Row) string {
	missing := row.Series().MissingDays(row.Window)
	text := fmt.Sprintf("%d of %d nights", row.Window.BuildDays()-len(missing), row.Window.BuildDays())
	if row.BuildWord() != "night" {
		text = words.Count(row.N, "build")
	}
	if len(missing) > 0 && row.N > 0 {
		spell := func(span [2]model.Date) string { return model.DateRange(span[0], span[1]) }
		text += ", none on " + words.Some(words.Each(model.DateSpans(missing), spell), 3, ", ")
	}
	if len(row.AllSeries) > 1 {
		text += fmt.Sprintf("; judged by %s, the worst of %d loads", row.Series().Load, len(row.AllSeries))
	}
	return text
}

// RuleSentence states the rule for a reader of the pull request.
func RuleSentence(rule model.Rule) string {
	candidate := "the window's mean"
	switch {
	case rule.Policy == model.Guard:
		candidate = "the tightest value that about 99 healthy builds in 100 meet"
	case rule.MarginPct < 0:
		candidate += " made " + model.Spell(-rule.MarginPct) + "% looser"
	case rule.MarginPct > 0:
		candidate += " made " + model.Spell(rule.MarginPct) + "% stricter"
	}
	const sentence = "the candidate is %s, from at least %d valid runs, " +
		"and is proposed where it is stricter than the baseline%s"
	looser := words.If(rule.RelaxUpToPct > 0, " or at most "+model.Spell(rule.RelaxUpToPct)+"% looser")
	return fmt.Sprintf(sentence, candidate, rule.MinRuns, looser)
}

// Backtest says how the window's builds would fare against a value. One that none would meet is a goal.
func Backtest(row *model.Row, value model.Number) string {
	result := row.Backtest(value)
	noun := row.BuildWord()
	if len(row.AllSeries) > 1 {
		noun = "run"
	}
	all := words.Count(result.Runs, noun)
	switch {
	case result.Runs == 0:
		return ""
	case result.Met == 0:
		return "a goal: no " + noun + " meets it yet"
	case result.Runs == 1:
		return "the one " + noun + " meets it"
	case result.Met == result.Runs:
		return "all " + all + " meet it"
	case result.Met == 1:
		return "1 of " + all + " meets it"
	}
	return fmt.Sprintf("%d of %s meet it", result.Met, all)
}

// Direction says which way a row's metric is better; "" if that is not known.
func Direction(row *model.Row) string {
	return words.If(row.Rule.Better != "", string(row.Rule.Better)+" is better")
}
