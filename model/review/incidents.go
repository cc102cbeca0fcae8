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
func (r *Review) Series() []*model.Row {
	rows := r.Rows()
	for _, m := range r.Models {
		for _, row := range m.others.rows {
			if !m.hides(row) && !m.HasAnswer(row) { // one that somebody added is among the rows
				rows = append(rows, row)
			}
		}
	}
	return rows
}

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

// TakeOlderSteps completes a fresh plan from one with the whole history, where a step before its own explains a row.
func (r *Review) TakeOlderSteps(whole *Review) {
	r.complete(whole, func(own, long *model.Row) bool {
		return incident.Diagnose(own).MayHaveOlderStep() && incident.Diagnose(long).HasStepAcross(r.UnreadBefore)
	})
}

// TakeEverySeries completes a fresh plan from what a morning reads: the longer histories, and the other series.
func (r *Review) TakeEverySeries(every *Review) {
	r.complete(every, func(own, long *model.Row) bool {
		return len(own.Series().Values) > 0 && long.Series().IndexOf(own.Series().Builds[0].Day()) > 0
	})
}

// complete gives rows the series of their twins in another plan, where those are wanted.
// The rows that only the other has become Others, if they have moved.
func (r *Review) complete(other *Review, isWanted func(own, twin *model.Row) bool) {
	for n, m := range r.Models {
		twins := other.Model(m.Name)
		if twins == nil {
			continue
		}
		evidence := *m.Evidence
		evidence.Frozen = slices.Clone(m.Frozen)
		for at, row := range m.Frozen {
			if twin := twins.inFiles.byID[row.ID]; twin != nil && isWanted(row, twin) {
				evidence.Frozen[at] = withSeriesOf(row, twin)
			}
		}
		evidence.Others = model.Without(twins.Frozen, func(row *model.Row) bool {
			return m.inFiles.byID[row.ID] != nil || row.Baseline.Known || len(incident.Diagnose(row).Moves) == 0
		})
		r.Models[n] = NewModelReview(&evidence, m.Answers)
	}
}

func withSeriesOf(row, twin *model.Row) *model.Row {
	next := *row
	next.AllSeries = slices.Clone(twin.AllSeries)
	for i := range next.AllSeries {
		next.AllSeries[i].Reference = row.AllSeries[i].Reference
	}
	next.Judge()
	return &next
}

// accepts returns up to where the review accepts a row's steps, or nil. It does so by setting the baseline from the
// level that they led to, with a reason.
func (m *ModelReview) accepts(row *model.Row) *model.Position {
	decision, final := m.Decision(row), m.Final(row)
	if !decision.HasWords() || !final.Known || final == row.Baseline {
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
		if row := r.Model(member.Row.Model).ListedRow(member.Row.ID); row != nil {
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

// ExplainedBy returns the rows whose windows show an incident's move, but for those that never met their baselines.
func (r *Review) ExplainedBy(i *incident.Incident) (rows []*model.Row) {
	for _, member := range i.Members {
		row, day := r.Model(member.Row.Model).ListedRow(member.Row.ID), member.Move.Build.Day()
		isInWindow := row != nil && day <= row.Window.To && (!member.Move.Over || day >= row.Window.From)
		if isInWindow && member.Cause != incident.NeverMet && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// AcceptsHere reports whether it is this review that accepts an incident, and no earlier one.
func (r *Review) AcceptsHere(i *incident.Incident) bool {
	return i.State == incident.Accepted && slices.ContainsFunc(r.Paired(r.RowsOf(i)), func(row ModelRow) bool {
		return row.In.Edits(row.Row) && row.Note().HasWords()
	})
}
