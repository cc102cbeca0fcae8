package review

import (
	"fmt"
	"maps"
	"slices"

	"plumbline/model"
)

// Refreshed is what new evidence did to a review's decisions.
type Refreshed struct {
	Kept      int
	Reopened  []string // each with its old and new numbers
	Orphaned  []string // decided rows that are no longer in the files
	NewRows   int
	GoneRows  int
	NowStale  []string // models
	Unchanged bool
}

// CompareRefresh says what changed from one state of a review to the next.
func CompareRefresh(before, after *Review) Refreshed {
	result := Refreshed{Unchanged: len(before.Models) == len(after.Models)}
	modelBefore, modelAfter := before.ModelsByRow(), after.ModelsByRow()
	for _, was := range before.Models {
		same := after.Model(was.Name)
		result.Unchanged = result.Unchanged && same != nil && same.Digest() == was.Digest()
		if was.SignoffState() == Signed && same != nil && same.SignoffState() == Stale {
			result.NowStale = append(result.NowStale, was.Name)
		}
		for _, old := range was.Rows {
			now := modelAfter[old.ID]
			decision := was.Decision(old)
			switch {
			case now == nil:
				result.GoneRows++
				if decision.Made() {
					result.Orphaned = append(result.Orphaned, was.Name+" "+old.Title())
				}
			case !decision.Made():
			case now.Decision(now.Row(old.ID)).Made():
				result.Kept++
			default:
				changes := decision.Basis.Changes(BasisOf(now.Row(old.ID)))
				result.Reopened = append(result.Reopened, fmt.Sprintf("%s %s: %s", was.Name, old.Title(), changes))
			}
		}
	}
	for _, row := range after.Rows() {
		if modelBefore[row.ID] == nil {
			result.NewRows++
		}
	}
	return result
}

// ModelsByRow says which model each row is in.
func (r *Review) ModelsByRow() map[model.RowID]*ModelReview {
	modelOf := map[model.RowID]*ModelReview{}
	for _, m := range r.Models {
		for _, row := range m.WithAddable() {
			modelOf[row.ID] = m
		}
	}
	return modelOf
}

// Inherit gives a fresh plan the answers of the review that it refreshes. Decisions follow
// their rows into other models, and a renamed model keeps its exclusions and its sign-off.
func (r *Review) Inherit(before *Review) {
	modelOf := before.ModelsByRow()
	for i, m := range r.Models {
		predecessor := before.Model(m.Name)
		formerly := modelOf[m.WithAddable()[0].ID]
		renamed := predecessor == nil && formerly != nil && r.Model(formerly.Name) == nil
		if renamed {
			predecessor = formerly
		}
		answers := Answers{Decisions: map[model.RowID]Decision{}}
		if predecessor != nil {
			answers.Exclusions = r.withLateBuilds(m, predecessor.Answers.Exclusions)
			answers.Signoff = predecessor.Answers.Signoff
			maps.Copy(answers.Decisions, predecessor.Answers.Decisions)
		}
		for _, row := range m.WithAddable() {
			if earlier := modelOf[row.ID]; earlier != nil && earlier.HasAnswer(row) {
				answers.Decisions[row.ID] = earlier.Answers.Decisions[row.ID]
			}
		}
		r.Models[i] = m.With(answers)
	}
}

// CheckRegrouped refuses a plan, after Inherit, in which a row has changed its model and so would gain or lose a skip,
// or lose builds that were left out.
func (r *Review) CheckRegrouped(before *Review) error {
	const message = "nothing was changed: %s would move from %s to %s, %s; take that back, refresh, and do it again"
	modelOf := before.ModelsByRow()
	for _, m := range r.Models {
		for _, row := range m.Rows {
			was := modelOf[row.ID]
			switch {
			case was == nil || was.Name == m.Name:
			case was.Answers.Signoff.Skip != m.Answers.Signoff.Skip:
				return fmt.Errorf(message, row.Title(), was.Name, m.Name, "and only one of them is skipped")
			case len(judgedWithout(row, was.Answers.Exclusions).LeftOut) > len(row.LeftOut):
				return fmt.Errorf(message, row.Title(), was.Name, m.Name, "which leaves out other builds")
			}
		}
	}
	return nil
}

// WithRunsOf returns the model with today's baselines, judged by the runs, rule and window of its earlier state.
// A refresh needs it for a model whose results are on another machine.
func (m *ModelReview) WithRunsOf(earlier *ModelReview) *ModelReview {
	had := newRowSet(slices.Concat(earlier.Frozen, earlier.AddableRows()), nil).byID
	var rows []*model.Row
	for _, fresh := range m.Frozen {
		row := *fresh
		if old := had[row.ID]; old != nil {
			row.Rule = old.Rule
			row.Window = old.Window
			row.AllSeries = slices.Clone(old.AllSeries)
			for i := range row.AllSeries {
				row.AllSeries[i].Reference = nil // the baseline may have changed since
			}
		} else if earlier.OwnResults {
			row.AllSeries = make([]model.Series, len(fresh.AllSeries)) // the common runs must not stand in
			for i, series := range fresh.AllSeries {
				row.AllSeries[i].Load = series.Load
			}
		}
		row.Judge()
		rows = append(rows, &row)
	}
	for _, addable := range earlier.AddableRows() {
		if m.inFiles.byID[addable.ID] == nil {
			rows = append(rows, addable)
		}
	}
	if len(rows) == 0 {
		return m
	}
	evidence := *m.Evidence
	evidence.Window = earlier.Window
	evidence.Rule = earlier.Rule
	evidence.OwnResults = earlier.OwnResults
	evidence.Command = earlier.Command
	evidence.SetRows(rows)
	return NewModelReview(&evidence, m.Answers)
}
