package prbody

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

func purpose(current *review.Review, base Base, weaker []loosening, told incidents) md.Block {
	window := current.Window
	builds := ""
	if window.FirstBuild != "" {
		link := func(build string) string {
			return md.Link(md.Text(build), current.Links.BuildURL(&model.Build{ID: build}))
		}
		builds = ", builds " + link(window.FirstBuild) + "–" + link(window.LastBuild)
	}
	policy := md.Text(string(current.Rule.Policy))
	lines := []string{
		fmt.Sprintf("Update the performance baselines from the runs of %s (%s to %s%s). By the %s policy, %s.\n",
			window.Dates(), window.From, window.To, builds, policy, explain.RuleSentence(current.Rule)),
		"- " + counts(current, base),
	}
	bullet := func(text string) {
		if text != "" {
			lines = append(lines, "- "+text)
		}
	}
	bullet(loosenedHeadline(weaker, base))
	bullet(base.note())
	bullet(told.headline())
	bullet(signoffHeadline(current))
	if silent := explain.WithoutRuns(current); silent != "" {
		bullet("⚠ " + md.Text(silent))
	}
	bullet(unchanged(current))
	bullet(renamed(current))
	bullet(fromLevel(current))
	bullet(backtest(current))
	usual := usualHardware(current)
	for _, m := range current.Models {
		bullet(exception(current, m, usual))
	}
	if skipped := current.SkippedFiles(); skipped > 0 {
		bullet("⚠ " + words.Count(skipped, "result file") + " skipped, whole or in part, as unreadable; see the end.")
	}
	if current.LastReview != "" {
		bullet("The previous review of " + md.Text(current.LastReview) + ".")
	}
	return md.Under("## Purpose", md.Block{Lines: lines})
}

func counts(current *review.Review, base Base) string {
	var tightened, loosened, added, removed int
	weakened := base.weakens()
	for _, outside := range base.Outside {
		switch {
		case !outside.New.Known:
			removed++
		case outside.Weakened():
			loosened++
		}
	}
	for _, m := range current.Models {
		for _, row := range m.Rows {
			switch final := m.Final(row); {
			case weakened[row]:
			case m.Removes(row):
				removed++
			case final == row.Baseline:
			case !row.Baseline.Known:
				added++
			case row.Loosens(final):
				loosened++
			default:
				tightened++
			}
		}
	}
	tally := current.Tally()
	rows := tally.Rows
	for _, outside := range base.Outside {
		if outside.Row == nil && outside.Weakened() {
			rows++
		}
	}
	text := fmt.Sprintf("**%d of %s changed**", tightened+loosened+added+removed, words.Count(rows, "baseline"))
	changes := words.Join(", ",
		words.Nonzero(tightened, "tightened"),
		words.Nonzero(loosened, "loosened"),
		words.Nonzero(added, "added"),
		words.Nonzero(removed, "removed"))
	text = words.Join(": ", text, changes)
	skipped := current.KeptBySkipping()
	if kept := tally.Kept + skipped; kept > 0 {
		text += "; " + words.Count(kept, "regression") + " with the baseline kept"
	}
	if skipped > 0 {
		text += fmt.Sprintf(" (%d by skipping a model)", skipped)
	}
	return words.Join("; ", text, words.Nonzero(tally.Undecided(), "undecided and not written")) + "."
}

// renamed names the tests whose runs under another name count as their own from this review on.
func renamed(current *review.Review) string {
	var pairs []string
	for _, pair := range current.NewRenames() {
		text := fmt.Sprintf("%q and %q", pair[0].Own(), pair[1].Own())
		if pair[0].Case != "" {
			text = words.Join(" in ", text, explain.ShortModel(pair[0].Test))
		}
		pairs = append(pairs, md.Cell(text))
	}
	if len(pairs) == 0 {
		return ""
	}
	return "Renamed, and judged as one test: " + words.Some(pairs, 5, "; ") + "."
}

// fromLevel counts the changes that do not come from the window's mean.
func fromLevel(current *review.Review) string {
	rows := rowsWhere(current.Models, func(r modelRow) bool {
		return r.Level != nil && r.final() != r.Baseline && r.final() == r.Candidate
	})
	if len(rows) == 0 {
		return ""
	}
	const sentence = "For %s, the candidate comes from the current level, " +
		"since a step or an outlier puts the window's mean over %s%% from it."
	return fmt.Sprintf(sentence, words.Count(len(rows), "changed baseline"), model.Spell(rows[0].Rule.OffLevelPct))
}

func backtest(current *review.Review) string {
	var sum model.Backtest
	var tolerances []float64 // a model or a metric may have its own
	for _, row := range rowsWhere(current.Models, func(r modelRow) bool { return r.final() != r.Baseline }) {
		one := row.Backtest(row.final())
		sum.Runs += one.Runs
		sum.Met += one.Met
		tolerances = append(tolerances, row.Rule.TolerancePct)
	}
	if sum.Runs == 0 {
		return ""
	}
	pct := 100 * float64(sum.Met) / float64(sum.Runs)
	share := fmt.Sprintf("%d of the window's %d measurements (%.0f%%)", sum.Met, sum.Runs, pct)
	const sentence = "Backtest: %s would meet their updated baseline, with a tolerance of %s."
	ends := slices.Compact([]string{model.Spell(slices.Min(tolerances)), model.Spell(slices.Max(tolerances))})
	return fmt.Sprintf(sentence, share, strings.Join(ends, "% to ")+"%")
}

// hardwareOf names the hardware of a model's measured rows.
func hardwareOf(m *review.ModelReview) string {
	var hardware []string
	for _, row := range m.Rows {
		if row.N > 0 && row.Hardware != "" && !slices.Contains(hardware, row.Hardware) {
			hardware = append(hardware, row.Hardware)
		}
	}
	slices.Sort(hardware)
	return strings.Join(hardware, " and ")
}

// usualHardware is that of more than half of the measured models; "" if there is none.
func usualHardware(current *review.Review) string {
	counts := map[string]int{}
	measured := 0
	for _, m := range current.Models {
		if slices.ContainsFunc(m.Rows, func(row *model.Row) bool { return row.N > 0 }) {
			counts[hardwareOf(m)]++
			measured++
		}
	}
	for hardware, count := range counts {
		if 2*count > measured {
			return hardware
		}
	}
	return ""
}

// exception says how a model's hardware, results, window or rule differ from the review's.
func exception(current *review.Review, m *review.ModelReview, usualHardware string) string {
	var parts []string
	if hardware := hardwareOf(m); hardware != "" && hardware != usualHardware {
		parts = append(parts, "the hardware is "+md.Cell(hardware))
	}
	switch results := current.ModelResults[m.Name]; {
	case m.OwnResults:
		parts = append(parts, "the runs are an owner's own")
	case len(results) > 0:
		parts = append(parts, "the results are its own, in "+md.Cell(words.Some(results, 3, ", ")))
	}
	if m.Window.From != current.Window.From || m.Window.To != current.Window.To {
		parts = append(parts, "its window is "+m.Window.Dates())
	}
	if explain.RuleSentence(m.Rule) != explain.RuleSentence(current.Rule) {
		parts = append(parts, explain.RuleSentence(m.Rule))
	}
	told := map[string]bool{}
	for _, row := range m.Rows {
		if !told[row.Metric] && row.Rule.Short() != m.Rule.Short() {
			told[row.Metric] = true
			parts = append(parts, md.Text(row.Metric)+" follows "+row.Rule.Short())
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "For " + md.Text(m.Name) + ", " + words.Some(parts, 6, "; ") + "."
}

// signoffHeadline counts the models by their sign-offs; "" if none needs one.
func signoffHeadline(current *review.Review) string {
	counts := map[review.SignoffState]int{}
	for _, m := range current.Models {
		counts[m.SignoffState()]++
	}
	states := words.Join(", ",
		words.Nonzero(counts[review.Signed], "signed"),
		words.Nonzero(counts[review.Skipped], "skipped"),
		words.Nonzero(counts[review.Pending]+counts[review.Stale], "pending"))
	if states == "" {
		return ""
	}
	return "Sign-offs: " + states + "."
}
