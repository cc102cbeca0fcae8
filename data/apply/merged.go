package apply

import (
	"fmt"
	"slices"

	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// NextReview is the remedy for all that a merged review may not do.
const NextReview = "`plumbline start` begins the next review"

// merged reports whether the file holds an edit of the review's that has reached the base branch.
// That number is now the project's baseline, so a change to it is the next review's to report.
func (f Files) merged(s state) bool {
	return s.writtenByReview && !s.holds(s.frozen) && f.Merged[store.Written{Row: s.row.ID, Value: s.current()}]
}

func rewritesMerged(s state) error {
	const refusal = "nothing was written: %s, which this review wrote and is merged, so it cannot become %s here; %s"
	return fmt.Errorf(refusal, s.describe(), spell(s.wanted), NextReview)
}

// CheckMerged refuses new evidence that would reopen or lose a row whose edit is merged.
// successor returns a row as it would be, with its model; nil if it would be gone.
func (f Files) CheckMerged(r *review.Review, successor Successor) error {
	for _, s := range f.states(r) {
		if !f.merged(s) {
			continue
		}
		m, row := successor(s.row)
		var harm string
		switch {
		case row == nil:
			harm = "lose its row"
		case m.Window.From != s.model.Window.From || m.Window.To != s.model.Window.To:
			harm = "move its window to " + m.Window.Dates()
		case s.holds(s.wanted) && (m.Final(row) != s.wanted.Value || m.Removes(row) != s.model.Removes(s.row)):
			harm = "reopen its row"
		default:
			continue
		}
		const refusal = "nothing was changed: %s, which this review wrote and is merged, and a refresh would %s; %s"
		return fmt.Errorf(refusal, s.describe(), harm, NextReview)
	}
	return nil
}

// Successor says what a refresh makes of a row.
type Successor func(*model.Row) (*review.ModelReview, *model.Row)

// HoldsEdits reports whether the files hold any number that the review has written.
func (f Files) HoldsEdits(r *review.Review) bool {
	return slices.ContainsFunc(f.states(r), func(s state) bool { return s.writtenByReview && !s.holds(s.frozen) })
}
