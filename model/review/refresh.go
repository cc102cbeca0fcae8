package review

import (
	"fmt"
	"maps"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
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
	modelBefore, modelAfter := before.modelsByRow(), after.modelsByRow()
	for _, was := range before.Models {
		same := after.Model(was.Name)
		result.Unchanged = result.Unchanged && same != nil && same.Digest() == was.Digest()
		if was.SignoffState() == Signed && same != nil && same.SignoffState() == Stale {
			result.NowStale = append(result.NowStale, was.Name)
		}
		for _, old := range was.Rows {
			switch now, decision := modelAfter[old.ID], was.Decision(old); {
			case now == nil:
				if result.GoneRows++; decision.Made() {
					result.Orphaned = append(result.Orphaned, was.Name+" "+old.Title())
				}
			case !decision.Made():
			case now.Decision(now.Row(old.ID)).Made():
				result.Kept++
			default:
				result.Reopened = append(result.Reopened, fmt.Sprintf("%s %s: %s", was.Name, old.Title(), decision.Basis.Changes(BasisOf(now.Row(old.ID)))))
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

// modelsByRow says which model each row is in.
func (r *Review) modelsByRow() map[model.RowID]*ModelReview {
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
	modelOf := before.modelsByRow()
	for i, m := range r.Models {
		predecessor := before.Model(m.Name)
		if formerly := modelOf[m.WithAddable()[0].ID]; predecessor == nil && formerly != nil && r.Model(formerly.Name) == nil {
			predecessor = formerly
		}
		answers := Answers{Decisions: map[model.RowID]Decision{}}
		if predecessor != nil {
			answers.Exclusions, answers.Signoff = predecessor.Answers.Exclusions, predecessor.Answers.Signoff
			maps.Copy(answers.Decisions, predecessor.Answers.Decisions)
		}
		for _, row := range m.WithAddable() {
			if earlier := modelOf[row.ID]; earlier != nil && earlier.Answers.Decisions[row.ID].Made() {
				answers.Decisions[row.ID] = earlier.Answers.Decisions[row.ID]
			}
		}
		r.Models[i] = m.With(answers)
	}
}

// WithRunsOf returns the model as its baselines are now, judged by the runs, the rule and the window that it had.
func (m *ModelReview) WithRunsOf(earlier *ModelReview) *ModelReview {
	had := newRowSet(earlier.Frozen, nil).byID
	var rows []*model.Row
	for _, fresh := range m.Frozen {
		row := *fresh
		if old := had[row.ID]; old != nil {
			row.Rule, row.Window, row.AllSeries = old.Rule, old.Window, old.AllSeries
			row.Judge()
		}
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
	evidence.Window, evidence.Rule, evidence.OwnResults = earlier.Window, earlier.Rule, earlier.OwnResults
	evidence.SetRows(rows)
	return NewModelReview(&evidence, m.Answers)
}

// AttachPrevious notes beside each row what the previous review decided, and sums that review up in the header.
// It completes a fresh plan, before anybody else sees the rows.
func (r *Review) AttachPrevious(previous *Review) {
	decisions := map[model.RowID]*model.PreviousDecision{}
	for _, m := range previous.Models {
		for _, row := range m.Rows {
			if d := m.Decision(row); d.Made() && m.SignoffState() != Skipped {
				decisions[row.ID] = &model.PreviousDecision{Review: previous.Window.Dates(), Verb: string(d.Verb), Value: d.Value, Reason: d.Reason, By: d.By}
			}
		}
	}
	for _, m := range r.Models {
		for _, row := range slices.Concat(m.Frozen, m.AddableRows()) {
			row.Previous = decisions[row.ID]
		}
	}
	tally := previous.Tally()
	r.LastReview = fmt.Sprintf("%s (%s to %s) changed %s, loosened or removed %d, and kept %s", previous.Window.Dates(),
		previous.Window.From, previous.Window.To, words.Count(tally.Changed, "baseline"), tally.Loosened, words.Count(tally.Kept, "regression"))
}
