package review

import (
	"slices"

	"plumbline/model"
	"plumbline/model/incident"
)

// evidence gives the judge all that the review knows. A part of a review is judged beside the rest.
func (r *Review) evidence() incident.Evidence {
	evidence := incident.Evidence{Known: r.Known, Owners: map[string][]string{}, Header: r.Header}
	whole := r
	if r.whole != nil {
		whole = r.whole
		shown := map[model.RowID]bool{}
		for _, row := range r.Series() {
			shown[row.ID] = true
		}
		evidence.Shows = func(row *model.Row) bool { return shown[row.ID] }
	}
	evidence.Rows = whole.Series()
	models := map[string]*ModelReview{}
	for _, m := range whole.Models {
		models[m.Name] = m
		evidence.Owners[m.Name] = m.Owners
	}
	evidence.Accepts = func(row *model.Row) *model.Position {
		m := models[row.Model]
		if own := m.Row(row.ID); own != nil {
			return m.accepts(own)
		}
		return nil
	}
	return evidence
}

// Series returns a row for everything that is judged for incidents, with a baseline or without.
func (r *Review) Series() []*model.Row { return r.Rows() }

// Judge says what has moved, and where that stands with the review's decisions. It is slow on many rows.
func (r *Review) Judge() incident.Judgement { return incident.Judge(r.evidence()) }

// JudgeLastBuild is Judge, where only what the last build to run has confirmed or ended is news.
func (r *Review) JudgeLastBuild() incident.Judgement {
	evidence := r.evidence()
	evidence.OneBuild = true
	return incident.Judge(evidence)
}

// NeedsOlderResults reports whether results before the history exist, and may show a step that still matters.
func (r *Review) NeedsOlderResults() bool {
	return r.UnreadBefore != 0 && slices.ContainsFunc(r.Series(), func(row *model.Row) bool {
		return incident.Diagnose(row).MayHaveOlderStep()
	})
}

// TakeOlderSteps completes a fresh plan. A row that such a step explains is replaced by its twin with the whole history.
func (r *Review) TakeOlderSteps(whole *Review) {
	for n, m := range r.Models {
		evidence := *m.Evidence
		evidence.Frozen = slices.Clone(m.Frozen)
		for at, row := range m.Frozen {
			if long := whole.Model(m.Name).Row(row.ID); long != nil && incident.Diagnose(row).MayHaveOlderStep() {
				if incident.Diagnose(long).HasStepAcross(r.UnreadBefore) {
					evidence.Frozen[at] = long
				}
			}
		}
		r.Models[n] = NewModelReview(&evidence, m.Answers)
	}
}

// accepts returns up to where the review accepts a row's steps, or nil. It does so by setting the baseline from the
// level that they led to, with a reason.
func (m *ModelReview) accepts(row *model.Row) *model.Position {
	decision, final := m.Decision(row), m.Final(row)
	if decision.Reason+decision.Link == "" || !final.Known || final == row.Baseline {
		return nil
	}
	if level := row.LevelIn(row.Window); row.Rule.Better.Better(final.Value, row.Rule.StrictestGoal(level.Mean)) {
		return nil
	}
	return row.LevelStart()
}

// RowsOf returns the rows that the review has for an incident's series.
func (r *Review) RowsOf(i *incident.Incident) []*model.Row {
	var rows []*model.Row
	for _, member := range i.Members {
		if row := r.Model(member.Row.Model).Row(member.Row.ID); row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// WorsenedBy is RowsOf for a regression, and otherwise nil.
func (r *Review) WorsenedBy(i *incident.Incident) []*model.Row {
	if !i.State.IsRegression() {
		return nil
	}
	return r.RowsOf(i)
}

// OwnersOf lists the owners of some models, each once.
func (r *Review) OwnersOf(models []string) []string {
	var owners []string
	for _, m := range r.Models {
		for _, owner := range m.Owners {
			if slices.Contains(models, m.Name) && !slices.Contains(owners, owner) {
				owners = append(owners, owner)
			}
		}
	}
	return owners
}
