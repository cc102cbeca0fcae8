package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Summary says in a line what a review covers, and how many rows have each status.
func Summary(current *review.Review) string {
	counts := map[model.Status]int{}
	rows := current.Rows()
	for _, row := range rows {
		counts[row.Status]++
	}
	byStatus := words.Join(": ", words.Count(len(rows), "row"), words.Join(", ",
		words.Nonzero(counts[model.Tighten], "to tighten"),
		words.Nonzero(counts[model.Relax], "to relax"),
		words.Nonzero(counts[model.New], "to set"),
		words.Nonzero(counts[model.Regression], "regressed"),
		words.Nonzero(counts[model.Keep]+counts[model.Unmet], "to keep"),
		words.Nonzero(counts[model.Insufficient], "with too few runs"),
		words.Nonzero(counts[model.NoData], "with no data"),
		words.Nonzero(counts[model.NoDirection], "with no direction")))
	skipped := words.If(current.SkippedFiles() > 0, words.Count(current.SkippedFiles(), "file")+" skipped")
	return words.Join(" · ", current.Window.Dates(), current.Window.Builds(), current.Rule.Short(), byStatus, skipped)
}

// Decisions says what a patch of decisions did, given the review that it led to.
func Decisions(current *review.Review, patch review.Patch) string {
	if len(patch.Decisions) == 0 {
		return "Nothing changed."
	}
	text := countDecisions(current, patch.Decisions)
	if first := patch.Decisions[0]; len(patch.Decisions) == 1 {
		m := current.Model(first.Model)
		text = oneDecision(m, m.Row(first.Row), first.New)
	}
	modelsIn := func(state review.SignoffState) string {
		names := words.Each(patch.Decisions, func(change review.DecisionChange) string {
			return words.If(current.Model(change.Model).SignoffState() == state, change.Model)
		})
		return strings.Join(words.Distinct(names), ", ")
	}
	return words.Join(". ", strings.ToUpper(text[:1])+text[1:],
		words.After("Skipped, so not written: ", modelsIn(review.Skipped)),
		words.After("To be signed again: ", modelsIn(review.Stale))) + "."
}

func oneDecision(m *review.ModelReview, row *model.Row, decision review.Decision) string {
	if !decision.Keeps() {
		return pastVerb(decision) + " " + outcome(m, row)
	}
	text := fmt.Sprintf("kept the baseline %s of %s", row.Spell(row.Baseline), row.Title())
	return text + words.If(row.Status == model.Regression, ", which "+shortfall(row))
}

// shortfall names a regression's gap to its baseline, as "the mean misses by 12.0%".
func shortfall(row *model.Row) string {
	if gap := row.JudgedGap(); gap != row.Gap() {
		return "the current level misses by " + gap.Size()
	}
	return "the mean misses by " + row.Gap().Size()
}

func pastVerb(decision review.Decision) string {
	if !decision.Made() {
		return "reset"
	}
	if decision.Keeps() {
		return "kept the baseline of"
	}
	return decision.Verb.Past()
}

// countDecisions sums up several decisions, as "accepted 3 rows, rejected 1 row; 2 loosened".
func countDecisions(current *review.Review, changes []review.DecisionChange) string {
	var verbs []string
	var loosened, replaced, known int
	for _, change := range changes {
		verbs = append(verbs, pastVerb(change.New))
		m := current.Model(change.Model)
		row := m.Row(change.Row)
		if m.Loosens(row) {
			loosened++
		}
		if change.New.Keeps() && current.KnownRegression(row) != nil {
			known++
		}
		if change.Old.Made() && change.Old.Verb != review.Accept && change.New.Verb == review.Accept {
			replaced++
		}
	}
	byVerb := model.GroupBy(verbs, func(verb string) string { return verb })
	counts := words.Each(byVerb, func(same []string) string { return same[0] + " " + words.Count(len(same), "row") })
	return words.Join("; ", strings.Join(counts, ", "),
		words.If(known > 0, words.Count(known, "known regression")),
		words.Nonzero(loosened, "loosened"),
		words.Nonzero(replaced, "had been overridden or rejected"))
}

// Rejudging says what leaving builds out, or taking them back, did.
func Rejudging(before, after *review.Review) string {
	var judged, reopened, tooFewRuns int
	for _, was := range before.Models {
		now := after.Model(was.Name)
		for _, old := range was.Rows {
			row := now.Row(old.ID)
			if len(row.LeftOut) != len(old.LeftOut) || row.Window != old.Window {
				judged++
			}
			if old.Candidate.Known && !row.Candidate.Known {
				tooFewRuns++
			}
			if was.Decision(old).Made() && !now.Decision(row).Made() {
				reopened++
			}
		}
	}
	return words.Join(", ", words.Count(judged, "row")+" judged again",
		words.If(reopened > 0, words.Count(reopened, "decision")+" reopened"),
		words.Nonzero(tooFewRuns, "left with too few runs")) + "."
}

// Consequences lists what a signature vouches for: the builds left out, what is loosened, and the regressions kept.
func Consequences(m *review.ModelReview) []string {
	var lines []string
	list := func(heading string, rows []*model.Row) {
		if len(rows) > 0 {
			lines = append(lines, fmt.Sprintf("%s (%d):", heading, len(rows)))
		}
		for _, row := range rows {
			lines = append(lines, "  "+outcome(m, row))
		}
	}
	for _, exclusion := range m.Answers.Exclusions {
		if !exclusion.Acknowledged {
			lines = append(lines, "Leaves out "+LeftOut(m, exclusion)+".")
		}
	}
	list("Loosens or removes", m.Where(m.Loosens))
	list("Keeps the baseline of regressions", m.Where(m.KeepsRegression))
	return lines
}

// outcome says in a line what happens to a row, as "c=64 rtf: 1.1 → 1.1662, loosens by 6.0%".
func outcome(m *review.ModelReview, row *model.Row) string {
	switch final := m.Final(row); {
	case m.Removes(row):
		return fmt.Sprintf("%s: %s goes", row.Title(), row.Baseline.Or("null"))
	case final != row.Baseline:
		return fmt.Sprintf("%s: %s → %s, %s", row.Title(), row.Baseline.Or("none"), final, row.Effect(final))
	case row.Status == model.Regression:
		return fmt.Sprintf("%s: keeps %s, which %s", row.Title(), row.Spell(row.Baseline), shortfall(row))
	}
	return fmt.Sprintf("%s: keeps %s", row.Title(), row.Baseline.Or("no baseline"))
}

// Remark is the one note that goes beside a row: its reason, why it reopened,
// what is known of it, or the previous review's decision.
func Remark(current *review.Review, row *model.Row) string {
	m := current.Model(row.Model)
	if decision := m.Decision(row); decision.Made() {
		return cmp.Or(decision.Words(), KnownRemark(current.Known, row))
	}
	if earlier := m.Reopened(row); earlier.Made() {
		return fmt.Sprintf("reopened, was %s: %s", earlier.Summary(), earlier.Basis.Changes(review.BasisOf(row)))
	}
	if remark := KnownRemark(current.Known, row); remark != "" {
		return remark
	}
	if row.Previous != nil && row.Trend != model.Same {
		return "last review: " + Previous(row.Previous)
	}
	return ""
}

// SignoffStory says where the sign-off stands, with who and why.
func SignoffStory(m *review.ModelReview) string {
	switch m.SignoffState() {
	case review.Signed, review.Skipped:
		reason := m.Answers.Signoff.Reason
		return fmt.Sprintf("%s by %s", m.SignoffState(), m.Signer()) + words.If(reason != "", " ("+reason+")")
	case review.Stale:
		return "stale: changed since " + m.Answers.Signoff.By + " signed"
	}
	return string(m.SignoffState())
}

// WithoutRuns names the models that have no valid run in the window; "" if there is none.
func WithoutRuns(current *review.Review) string {
	name := func(m *review.ModelReview) string { return words.If(m.HasNoRuns(), m.Name) }
	names := words.Join(", ", words.Each(current.Models, name)...)
	return words.If(names != "", "Not reviewed, with no valid run in the window: "+names+".")
}

// ExcludedRows names the rows that an exclusion applies to.
func ExcludedRows(m *review.ModelReview, exclusion review.Exclusion) string {
	if exclusion.Row == "" {
		return words.Join(" on ", "every row", exclusion.Hardware)
	}
	if row := m.Row(exclusion.Row); row != nil {
		return row.Title()
	}
	return "a row that is gone"
}

// LeftOut names an exclusion's builds, and how far back it has made rows reach.
func LeftOut(m *review.ModelReview, exclusion review.Exclusion) string {
	return words.Join("; ", exclusion.What(), reach(m, exclusion))
}

func reach(m *review.ModelReview, exclusion review.Exclusion) string {
	rows, since := m.ReachedBack(exclusion)
	return words.If(len(rows) > 0, "reaching back to "+since.Short()+" for "+words.Count(len(rows), "row"))
}

// Reaches says, for each model, how far back its rows reach.
func Reaches(r *review.Review) []string {
	var lines []string
	for _, m := range r.Models {
		for _, exclusion := range m.Answers.Exclusions {
			if text := reach(m, exclusion); text != "" {
				lines = append(lines, m.Name+": "+text+".")
			}
		}
	}
	return slices.Compact(lines)
}

// Adopted says what an adoption has added.
func Adopted(adoption review.Adoption) string {
	return "Adopted " + adoption.Name + ": " + adoption.Size() + "."
}

// Previous spells the previous review's decision for a row's details.
func Previous(decision *model.PreviousDecision) string {
	verb := review.Verb(decision.Verb).Past()
	if review.Verb(decision.Verb) == review.Accept {
		verb = "settled" // it may have kept a regression, which the record does not tell
	}
	value, by := words.After("at ", decision.Value.String()), words.After("by ", decision.By)
	text := words.Join(" ", decision.Review, verb, value, by)
	return words.Join(": ", text, decision.Reason)
}

// Acknowledged says what acknowledging some builds did.
func Acknowledged(before, after *review.Review) string {
	freed := 0
	for _, m := range after.Models {
		was := before.Model(m.Name)
		freed += len(m.Where(func(row *model.Row) bool { return m.Undecided(row) && m.Plain(row) && !was.Plain(row) }))
	}
	return "Acknowledged; that makes " + words.Count(freed, "more row") + " plain."
}

// DroppedBuild says what a model lost in a build, as "Jun 3 (build 10958): 25 rows lost a run: it crashed".
func DroppedBuild(lost review.DroppedBuild) string {
	return fmt.Sprintf("%s: %s lost a run: %s", &lost.Build, words.Count(lost.Rows, "row"), lost.Reason)
}
