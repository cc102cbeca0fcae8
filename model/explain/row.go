// Package explain holds the sentences about rows and reviews that the screen, the commands and the reports share.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Why says in one plain sentence why the row has its status.
func Why(r *model.Row) string {
	switch r.Status {
	case model.NoData:
		return whyNoData(r)
	case model.Insufficient:
		return whyInsufficient(r)
	case model.NoDirection:
		return DirectionAdvice(r.Metric)
	case model.New:
		return fmt.Sprintf("There is no baseline yet; the mean %s gives %s.", r.RoundedMean(), r.Candidate)
	case model.Tighten:
		return fmt.Sprintf("The mean %s gives %s, %s than the baseline %s.",
			r.RoundedMean(), r.Candidate, by(r.ProposedChange(), "stricter"), r.Baseline)
	case model.Relax:
		return fmt.Sprintf("The mean %s gives %s, %s than the baseline %s; the rule allows %s%%.",
			r.RoundedMean(), r.Candidate, by(r.ProposedChange(), "looser"), r.Baseline, model.Spell(r.Rule.RelaxUpToPct))
	case model.Regression:
		return fmt.Sprintf("The mean %s is %s than the baseline %s, so the rule keeps it; the candidate is %s.",
			r.RoundedMean(), by(r.Gap(), "worse"), r.Baseline, r.Candidate)
	}
	return fmt.Sprintf("The mean %s gives %s, no stricter than the baseline %s, which stays.", r.RoundedMean(), r.Candidate, r.Baseline)
}

// DirectionAdvice gives the setting that a metric without a direction needs.
func DirectionAdvice(metric string) string {
	return fmt.Sprintf(`The name does not say which way is better; add to plumbline.toml: [[metric]] match = %q, better = "lower" (or "higher").`, metric)
}

func by(change model.Number, comparative string) string {
	return strings.TrimSpace(change.Size() + " " + comparative)
}

func whyNoData(r *model.Row) string {
	if drops := r.Drops(); len(drops) > 0 {
		return fmt.Sprintf("Every run of %s was dropped: %s.", r.Window.Dates(), drops[len(drops)-1].Reason)
	}
	if builds := r.Series().Builds; len(builds) > 0 {
		return fmt.Sprintf("No run in %s; the newest is of %s.", r.Window.Dates(), builds[len(builds)-1])
	}
	if r.Disabled {
		return "The case is disabled, and has no runs."
	}
	return fmt.Sprintf("No run in %s fits this case.", r.Window.Dates())
}

func whyInsufficient(r *model.Row) string {
	step := ""
	if len(r.AllSeries) > 1 {
		step = " for " + r.Series().Step
	}
	if r.N < r.Rule.MinRuns {
		return fmt.Sprintf("The rule needs %s%s, and has %d.", words.Count(r.Rule.MinRuns, "valid run"), step, r.N)
	}
	return fmt.Sprintf("%d of the window's %d days have no valid run%s; the rule allows %d.",
		len(r.Series().MissingDays(r.Window)), r.Window.Days(), step, r.Rule.MaxMissingDays)
}

// Concerns explains each of the row's flags in a sentence.
func Concerns(r *model.Row) []string {
	var concerns []string
	for _, flag := range r.Flags {
		concerns = append(concerns, string(flag)+": "+concern(r, flag))
	}
	return concerns
}

func concern(r *model.Row, flag model.Flag) string {
	series := r.Series()
	var parts []string
	switch flag {
	case model.Noisy:
		return fmt.Sprintf("CV %s%% is above %s%%", r.CVPct.Fixed(1), model.Spell(r.Rule.NoisyCVPct))
	case model.Missed:
		return "the mean already misses the baseline"
	case model.Unasserted:
		return "no gate checks this number"
	case model.Disabled:
		return "the case is switched off"
	case model.Dropped:
		for _, drop := range r.Drops() {
			parts = append(parts, drop.Build.Date.Short()+", "+drop.Reason)
		}
	case model.Shift:
		for _, step := range r.StepsInWindow() {
			parts = append(parts, fmt.Sprintf("%s on %s, so the mean mixes two levels", model.StepChange(step).Percent(), series.Builds[step.Index]))
		}
	case model.Outlier:
		for _, i := range r.OutliersInWindow() {
			parts = append(parts, fmt.Sprintf("%s on %s pulls the mean", r.Show(series.Values[i]), series.Builds[i]))
		}
	case model.Drifted:
		for _, drift := range slices.Backward(series.Drift) {
			parts = append(parts, drift.String())
		}
	}
	return words.Some(parts, 2, "; ")
}

// Coverage says how many nights the window has, and which it lacks.
func Coverage(r *model.Row) string {
	missing := r.Series().MissingDays(r.Window)
	text := fmt.Sprintf("%d of %d nights", r.Window.Days()-len(missing), r.Window.Days())
	if len(missing) > 0 && r.N > 0 {
		var spans []string
		for _, span := range model.DateSpans(missing) {
			spans = append(spans, model.DateRange(span[0], span[1]))
		}
		text += ", none on " + words.Some(spans, 3, ", ")
	}
	if len(r.AllSeries) > 1 {
		text += fmt.Sprintf("; judged by %s, the worst of %d steps", r.Series().Step, len(r.AllSeries))
	}
	return text
}

// RuleSentence states the rule for a reader of the pull request.
func RuleSentence(r model.Rule) string {
	var text strings.Builder
	switch {
	case r.Policy == model.Guard:
		text.WriteString("the candidate is the tightest value that about 99 healthy nights in 100 meet")
	case r.MarginPct == 0:
		text.WriteString("the candidate is the window's mean")
	case r.MarginPct < 0:
		fmt.Fprintf(&text, "the candidate is the window's mean made %s%% looser", model.Spell(-r.MarginPct))
	default:
		fmt.Fprintf(&text, "the candidate is the window's mean made %s%% stricter", model.Spell(r.MarginPct))
	}
	fmt.Fprintf(&text, ", from at least %d valid runs, and is proposed where it is stricter than the baseline", r.MinRuns)
	if r.RelaxUpToPct > 0 {
		fmt.Fprintf(&text, " or at most %s%% looser", model.Spell(r.RelaxUpToPct))
	}
	return text.String()
}
