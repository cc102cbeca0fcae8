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

func (b *body) purpose() md.Block {
	window := b.Window
	link := func(id string) string { return md.Link(md.Text(id), b.Links.BuildURL(&model.Build{ID: id})) }
	builds := words.If(window.FirstBuild != "", ", builds "+link(window.FirstBuild)+"–"+link(window.LastBuild))
	lead := fmt.Sprintf("Update the performance baselines from the runs of %s (%s to %s%s). By the %s policy, %s.\n",
		window.Dates(), window.From, window.To, builds, md.Text(string(b.Rule.Policy)), explain.RuleSentence(b.Rule))
	changed := model.Where(b.rows, func(r review.ModelRow) bool { return r.Final() != r.Baseline })
	items := []string{
		b.counts(),
		b.loosenedHeadline(),
		b.base.warning(),
		b.incidentsHeadline(),
		b.signoffHeadline(),
		words.After("⚠ ", md.Text(explain.WithoutRuns(b.Review))),
		b.unchanged(),
		b.renamed(),
		fromLevel(changed),
		backtest(changed),
	}
	usual := b.usualHardware()
	for _, m := range b.Models {
		items = append(items, b.exception(m, usual))
	}
	if skipped := b.SkippedFiles(); skipped > 0 {
		files := words.Count(skipped, "result file")
		items = append(items, "⚠ "+files+" skipped, whole or in part, as unreadable; see the end.")
	}
	if b.LastReview != "" {
		items = append(items, "The previous review of "+md.Text(b.LastReview)+".")
	}
	list := md.List(items...)
	list.Lines = slices.Insert(list.Lines, 0, lead)
	return md.Under("## Purpose", list)
}

// fates counts some rows by what becomes of their baselines.
type fates map[review.Fate]int

func fatesOf(rows []review.ModelRow) fates {
	counts := fates{}
	for _, r := range rows {
		counts[r.Fate()]++
	}
	return counts
}

// spell gives some of the counts, as "2 tightened, 1 added".
func (f fates) spell(some ...review.Fate) string {
	return words.Join(", ", words.Each(some, func(fate review.Fate) string {
		return words.Nonzero(f[fate], string(fate))
	})...)
}

// counts goes by the base branch where that differs from what the review found.
func (b *body) counts() string {
	tally, weakened := b.Tally(), b.base.weakened()
	counts := fatesOf(model.Where(b.rows, func(r review.ModelRow) bool { return !weakened[r.Row] }))
	for _, outside := range b.base.Outside {
		if !outside.New.Known {
			counts[review.Removed]++
		} else if outside.Weakened() {
			counts[review.Loosened]++
		}
		if outside.Row == nil && outside.Weakened() {
			tally.Rows++
		}
	}
	changed := counts[review.Tightened] + counts[review.Loosened] + counts[review.Added] + counts[review.Removed]
	changes := words.Join(": ", fmt.Sprintf("**%d of %s changed**", changed, words.Count(tally.Rows, "baseline")),
		counts.spell(review.Tightened, review.Loosened, review.Added, review.Removed))
	skipped := b.KeptBySkipping()
	kept := words.Count(tally.Kept+skipped, "regression") + " with the baseline kept" +
		words.If(skipped > 0, fmt.Sprintf(" (%d by skipping a model)", skipped))
	undecided := words.Nonzero(tally.Undecided(), "undecided and not written")
	return words.Join("; ", changes, words.If(tally.Kept+skipped > 0, kept), undecided) + "."
}

// signoffHeadline counts the models by their sign-offs; "" if none needs one.
func (b *body) signoffHeadline() string {
	counts := map[review.SignoffState]int{}
	for _, m := range b.Models {
		counts[m.SignoffState()]++
	}
	states := words.Join(", ",
		words.Nonzero(counts[review.Signed], "signed"),
		words.Nonzero(counts[review.Skipped], "skipped"),
		words.Nonzero(counts[review.Pending]+counts[review.Stale], "pending"))
	return words.If(states != "", "Sign-offs: "+states+".")
}

// unchanged says how many rows needed no decision because they have not moved since their baselines were set.
func (b *body) unchanged() string {
	same := model.Count(b.rows, func(r review.ModelRow) bool { return r.Trend == model.Same })
	unmet := model.Count(b.rows, func(r review.ModelRow) bool { return r.Status == model.Unmet })
	goals := words.If(unmet > 0, " ("+words.Count(unmet, "goal")+" that the mean has yet to reach)")
	return words.If(same > 0, words.Count(same, "baseline")+" measured the same as when last set"+goals+".")
}

// renamed names the tests whose runs under another name count as their own from this review on.
func (b *body) renamed() string {
	pairs := words.Each(b.NewRenames(), func(pair [2]model.Name) string {
		test := words.If(pair[0].Case != "", explain.ShortModel(pair[0].Test))
		return md.Cell(words.Join(" in ", fmt.Sprintf("%q and %q", pair[0].Own(), pair[1].Own()), test))
	})
	return words.If(len(pairs) > 0, "Renamed, and judged as one test: "+words.Some(pairs, 5, "; ")+".")
}

// fromLevel counts the changes that do not come from the window's mean.
func fromLevel(changed []review.ModelRow) string {
	rows := model.Where(changed, func(r review.ModelRow) bool { return r.Level != nil && r.Final() == r.Candidate })
	if len(rows) == 0 {
		return ""
	}
	const sentence = "For %s, the candidate comes from the current level, " +
		"since a step or an outlier puts the window's mean over %s%% from it."
	return fmt.Sprintf(sentence, words.Count(len(rows), "changed baseline"), model.Spell(rows[0].Rule.OffLevelPct))
}

func backtest(changed []review.ModelRow) string {
	var runs, met int
	var tolerances []float64 // a model or a metric may have its own
	for _, r := range changed {
		result := r.Backtest(r.Final())
		runs += result.Runs
		met += result.Met
		tolerances = append(tolerances, r.Rule.TolerancePct)
	}
	if runs == 0 {
		return ""
	}
	const sentence = "Backtest: %d of the window's %d measurements (%.0f%%) would meet their updated baseline, " +
		"with a tolerance of %s%%."
	ends := slices.Compact([]string{model.Spell(slices.Min(tolerances)), model.Spell(slices.Max(tolerances))})
	return fmt.Sprintf(sentence, met, runs, 100*float64(met)/float64(runs), strings.Join(ends, "% to "))
}

func isMeasured(row *model.Row) bool { return row.N > 0 }

// hardwareOf names the hardware of a model's measured rows.
func hardwareOf(m *review.ModelReview) string {
	hardware := words.Distinct(words.Each(m.Where(isMeasured), func(row *model.Row) string { return row.Hardware }))
	slices.Sort(hardware)
	return strings.Join(hardware, " and ")
}

// usualHardware is that of more than half of the measured models; "" if there is none.
func (b *body) usualHardware() string {
	hasRuns := func(m *review.ModelReview) bool { return slices.ContainsFunc(m.Rows, isMeasured) }
	measured := model.Where(b.Models, hasRuns)
	for _, alike := range model.GroupBy(measured, hardwareOf) {
		if 2*len(alike) > len(measured) {
			return hardwareOf(alike[0])
		}
	}
	return ""
}

// exception says how a model's hardware, results, window or rule differ from the review's.
func (b *body) exception(m *review.ModelReview, usualHardware string) string {
	results := words.After("the results are its own, in ", md.Cell(words.Some(b.ModelResults[m.Name], 3, ", ")))
	if m.OwnResults {
		results = "the runs are an owner's own"
	}
	hardware, rule := hardwareOf(m), explain.RuleSentence(m.Rule)
	parts := []string{
		words.If(hardware != usualHardware, words.After("the hardware is ", md.Cell(hardware))),
		results,
		words.If(m.Window.From != b.Window.From || m.Window.To != b.Window.To, "its window is "+m.Window.Dates()),
		words.If(rule != explain.RuleSentence(b.Rule), rule),
	}
	for _, row := range m.Where(func(row *model.Row) bool { return row.Rule.Short() != m.Rule.Short() }) {
		parts = append(parts, md.Text(row.Metric)+" follows "+row.Rule.Short())
	}
	parts = words.Distinct(parts)
	return words.If(len(parts) > 0, "For "+md.Text(m.Name)+", "+words.Some(parts, 6, "; ")+".")
}
