package review

import "plumbline/model"

// ModelRow is a row with the model that holds the decision on it.
type ModelRow struct {
	*model.Row
	In *ModelReview
}

// Paired gives each of the review's own rows its model.
func (r *Review) Paired(rows []*model.Row) []ModelRow {
	paired := make([]ModelRow, len(rows))
	for i, row := range rows {
		paired[i] = ModelRow{row, r.Model(row.Model)}
	}
	return paired
}

// Decision is the one that holds for the row, or none.
func (r ModelRow) Decision() Decision { return r.In.Decision(r.Row) }

// Final is the number that the file should hold in the end.
func (r ModelRow) Final() model.Number { return r.In.Final(r.Row) }

// Note is the decision's or, if that says nothing or is not written, the one with which the row's model was skipped.
func (r ModelRow) Note() Note {
	decision := r.Decision()
	if r.In.SignoffState() == Skipped && (!decision.HasWords() || decision.Value != r.Baseline) {
		return r.In.Answers.Signoff.Note
	}
	return decision.Note
}

// Fate is what a review does to a baseline.
type Fate string

// The fates.
const (
	Tightened Fate = "tightened"
	Loosened  Fate = "loosened"
	Added     Fate = "added"
	Removed   Fate = "removed"
	Kept      Fate = "kept"
	Undecided Fate = "undecided"
)

// Fate says what becomes of the row's baseline. A skipped model keeps them all.
func (r ModelRow) Fate() Fate {
	switch final := r.Final(); {
	case r.In.Removes(r.Row):
		return Removed
	case r.In.Undecided(r.Row) && r.In.SignoffState() != Skipped:
		return Undecided
	case final == r.Baseline:
		return Kept
	case !r.Baseline.Known:
		return Added
	case r.Loosens(final):
		return Loosened
	}
	return Tightened
}
