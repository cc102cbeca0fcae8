package explain

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Decisions says what a patch of decisions did, given the review that it led to.
func Decisions(r *review.Review, patch review.Patch) string {
	if len(patch.Decisions) == 0 {
		return "Nothing changed."
	}
	var done []string
	counts := map[string]int{}
	loosened, replaced := 0, 0
	var skipped, stale []string
	for _, change := range patch.Decisions {
		m, past := r.Model(change.Model), change.New.Verb.Past()
		if !change.New.Made() {
			past = "reset"
		}
		if counts[past]++; counts[past] == 1 {
			done = append(done, past)
		}
		if m.Loosens(m.Row(change.Row)) {
			loosened++
		}
		if change.Old.Made() && change.Old.Verb != review.Accept && change.New.Verb == review.Accept {
			replaced++
		}
		switch m.SignoffState() {
		case review.Skipped:
			skipped = append(skipped, m.Name)
		case review.Stale:
			stale = append(stale, m.Name)
		}
	}
	var text string
	if only := patch.Decisions[0]; len(patch.Decisions) == 1 {
		m := r.Model(only.Model)
		text = done[0] + " " + Outcome(m, m.Row(only.Row))
	} else {
		for i, past := range done {
			done[i] = past + " " + words.Count(counts[past], "row")
		}
		text = strings.Join(done, ", ") + words.If(loosened > 0, fmt.Sprintf("; %d loosened", loosened)) +
			words.If(replaced > 0, fmt.Sprintf("; %d had been overridden or rejected", replaced))
	}
	return words.Join(" ", strings.ToUpper(text[:1])+text[1:]+".",
		words.If(len(skipped) > 0, "Skipped, so not written: "+strings.Join(slices.Compact(skipped), ", ")+"."),
		words.If(len(stale) > 0, "To be signed again: "+strings.Join(slices.Compact(stale), ", ")+"."))
}

// Rejudging says what leaving nights out, or taking them back, did.
func Rejudging(before, after *review.Review) string {
	judged, reopened, starved := 0, 0, 0
	for _, was := range before.Models {
		now := after.Model(was.Name)
		for _, old := range was.Rows {
			row := now.Row(old.ID)
			if len(row.LeftOut) != len(old.LeftOut) {
				judged++
			}
			if old.Candidate.Known && !row.Candidate.Known {
				starved++
			}
			if was.Decision(old).Made() && !now.Decision(row).Made() {
				reopened++
			}
		}
	}
	return words.Join(", ", words.Count(judged, "row")+" judged again", words.If(reopened > 0, words.Count(reopened, "decision")+" reopened"),
		words.If(starved > 0, fmt.Sprintf("%d left with too few runs", starved))) + "."
}

// Consequences lists what a signature vouches for: what is loosened, and which regressions are kept.
func Consequences(m *review.ModelReview) []string {
	var lines []string
	list := func(heading string, rows []*model.Row) {
		if len(rows) > 0 {
			lines = append(lines, fmt.Sprintf("%s (%d):", heading, len(rows)))
		}
		for _, row := range rows {
			lines = append(lines, "  "+Outcome(m, row))
		}
	}
	list("Loosens or removes", m.Where(m.Loosens))
	list("Keeps the baseline of regressions", m.Where(m.KeepsRegression))
	return lines
}

// Outcome says in a line what happens to a row, as "c=64 rtf: 1.1 → 1.1662, loosens by 6.0%".
func Outcome(m *review.ModelReview, row *model.Row) string {
	switch final := m.Final(row); {
	case m.Removes(row):
		return fmt.Sprintf("%s: %s goes", row.Title(), row.Baseline.Or("null"))
	case final != row.Baseline:
		return fmt.Sprintf("%s: %s → %s, %s", row.Title(), row.Baseline.Or("none"), final, row.Effect(final))
	case row.Status == model.Regression:
		return fmt.Sprintf("%s: keeps %s, with the mean %s", row.Title(), row.Baseline, by(row.Gap(), "worse"))
	}
	return fmt.Sprintf("%s: keeps %s", row.Title(), row.Baseline.Or("no baseline"))
}

// Remark is the one note that goes beside a row: its reason, why it reopened, or the previous review's decision.
func Remark(m *review.ModelReview, row *model.Row) string {
	if decision := m.Decision(row); decision.Made() {
		return words.Join(" ", decision.Reason, decision.Link)
	}
	if earlier := m.Reopened(row); earlier.Made() {
		return fmt.Sprintf("reopened, was %s: %s", earlier.Summary(), earlier.Basis.Changes(review.BasisOf(row)))
	}
	if row.Previous != nil {
		return "last review: " + Previous(row.Previous)
	}
	return ""
}

// SignoffStory says where the sign-off stands, with who and why.
func SignoffStory(m *review.ModelReview) string {
	note := words.If(m.Answers.Signoff.Reason != "", " ("+m.Answers.Signoff.Reason+")")
	switch m.SignoffState() {
	case review.Signed, review.Skipped:
		return fmt.Sprintf("%s by %s%s", m.SignoffState(), m.Signer(), note)
	case review.Stale:
		return "stale: changed since " + m.Answers.Signoff.By + " signed"
	}
	return string(m.SignoffState())
}

// ExcludedRows names the rows that an exclusion applies to.
func ExcludedRows(m *review.ModelReview, exclusion review.Exclusion) string {
	if exclusion.Row == "" {
		return "every row" + words.If(exclusion.Hardware != "", " on "+exclusion.Hardware)
	}
	if row := m.Row(exclusion.Row); row != nil {
		return row.Title()
	}
	return "a row that is gone"
}

// Previous spells the previous review's decision for a row's details.
func Previous(p *model.PreviousDecision) string {
	return words.Join(": ", words.Join(" ", p.Review, review.Verb(p.Verb).Past(), words.If(p.Value.Known, "at "+p.Value.String()), words.If(p.By != "", "by "+p.By)), p.Reason)
}
