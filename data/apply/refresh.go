package apply

import (
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/review"
)

// Unapplied returns the documents with the review's own edits taken back, in memory.
// A refresh must read these, or it would mistake the review's edits for new baselines.
func (f Files) Unapplied(r *review.Review) ([]*baseline.Document, error) {
	targets := map[*baseline.Document][]baseline.Target{}
	for _, s := range f.states(r) {
		if s.holdsEdit() {
			targets[s.document] = append(targets[s.document], s.frozen)
		}
	}
	documents := make([]*baseline.Document, len(f.Documents))
	for i, document := range f.Documents {
		restored, err := document.Edited(targets[document])
		if err != nil {
			return nil, err
		}
		documents[i] = restored
	}
	return documents, nil
}

// HoldsEdits reports whether the files hold any number that the review has written.
func (f Files) HoldsEdits(r *review.Review) bool {
	return slices.ContainsFunc(f.states(r), state.holdsEdit)
}

// Successor says what a refresh makes of a row, and in which model; nil if the row would be gone.
type Successor func(*model.Row) (*review.ModelReview, *model.Row)

// CheckRefresh refuses new evidence that would disturb an edit which is merged, or lose track of one that is written.
func (f Files) CheckRefresh(r *review.Review, successor Successor) error {
	for _, s := range f.states(r) {
		m, row := successor(s.row)
		var harm string
		switch isMerged := f.isMerged(s); {
		case !isMerged && row == nil:
			if err := f.checkReported(s); err != nil {
				return err
			}
		case !isMerged:
		case row == nil:
			harm = "lose its row"
		case m.Window.From != s.model.Window.From || m.Window.To != s.model.Window.To:
			harm = "move its window to " + m.Window.Dates()
		case s.holds(s.wanted) && (m.Final(row) != s.wanted.Value || m.Removes(row) != s.model.Removes(s.row)):
			harm = "reopen its row"
		}
		if harm != "" {
			const refusal = "nothing was changed: %s, which this review wrote and is merged, and a refresh would %s; %s"
			return fmt.Errorf(refusal, s.describe(), harm, NextReview)
		}
	}
	return nil
}

// isSuperseded is true of an adopted number that is written, and whose case has since turned out to be another's.
func (f Files) isSuperseded(s state) bool {
	return s.row.Ungated && s.holdsEdit() && slices.ContainsFunc(f.Renames.Others(s.row.Name()), f.have)
}

// Withdrawal takes those numbers out again, unless a plan still has their rows. They would keep the runs from the
// baselines of the other name.
func (f Files) Withdrawal(r *review.Review, successor Successor) (*Plan, error) {
	var states []state
	for _, s := range f.states(r) {
		if _, carried := successor(s.row); carried == nil && f.isSuperseded(s) {
			s.wanted = s.frozen
			states = append(states, s)
		}
	}
	edits, err := f.edits(states)
	return &Plan{Edits: edits}, err
}

// checkReported refuses to lose the row of a loosening, a removal or an addition that the review has written:
// it would stay in the files, and vanish from the PR body.
func (f Files) checkReported(s state) error {
	mustBeReported := s.decided() && (s.row.Addable || s.wanted.Remove || s.row.Loosens(s.wanted.Value))
	if !mustBeReported || !f.Journal[s.journalEntry()] || f.isSuperseded(s) {
		return nil
	}
	if at := slices.IndexFunc(f.Documents, s.stillIn); at >= 0 {
		const unreported = "this review made %s %s in %s, and the new evidence has no such row, " +
			"so that edit would go unreported; make it %s again by hand, run `plumbline decide reset %s`, and refresh"
		return fmt.Errorf(unreported, s.row.Title(), spell(s.wanted), f.Documents[at].Path, spell(s.frozen), s.row.ID)
	}
	return nil
}

// stillIn reports whether a file may still hold the row's edit under another identity, as when the case's workload was
// changed after apply. If the case has left its own file, any file may.
func (s state) stillIn(document *baseline.Document) bool {
	if document != s.document && s.document != nil && s.document.HasCase(s.row.Test, s.row.Case) {
		return false
	}
	isDecidedValue := func(n *baseline.Number) bool { return n.Metric == s.row.Metric && n.Value == s.wanted.Value }
	return slices.ContainsFunc(document.Cases, func(c *baseline.Case) bool {
		return c.Test == s.row.Test && (s.wanted.Remove || slices.ContainsFunc(c.Numbers, isDecidedValue))
	})
}
