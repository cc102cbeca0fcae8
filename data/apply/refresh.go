package apply

import (
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// Unapplied returns the documents with the review's own edits taken back, in memory.
// A refresh must read these, or it would mistake the review's edits for new baselines.
func (f Files) Unapplied(r *review.Review) ([]*baseline.Document, error) {
	targets := map[*baseline.Document][]baseline.Target{}
	for _, s := range f.states(r) {
		if s.ours && !s.holds(s.frozen) {
			targets[s.document] = append(targets[s.document], s.frozen)
		}
	}
	documents := make([]*baseline.Document, len(f.Documents))
	for i, document := range f.Documents {
		var err error
		if documents[i], err = document.Edited(targets[document]); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// CheckCarried refuses new evidence in which a loosening, a removal or an addition that this review
// has written would have no row: it would stay in the files, and vanish from the PR body.
func (f Files) CheckCarried(r *review.Review, carried func(*model.Row) bool) error {
	for _, s := range f.states(r) {
		row := s.row
		weighty := s.decided() && (row.Addable || s.wanted.Remove || row.Loosens(s.wanted.Value))
		if !weighty || !f.Journal[store.Written{Row: row.ID, Value: s.wanted.Value}] || carried(row) || s.document == nil {
			continue
		}
		if slices.ContainsFunc(s.document.Cases, func(c *baseline.Case) bool {
			return c.Test == row.Test && (s.wanted.Remove || slices.ContainsFunc(c.Numbers, func(n *baseline.Number) bool { return n.Metric == row.Metric && n.Value == s.wanted.Value }))
		}) {
			return fmt.Errorf("this review made %s %s in %s, and the new evidence has no such row, so that edit would go unreported; "+
				"make it %s again by hand, run `plumbline decide reset %s`, and refresh", row.Title(), spell(s.wanted), s.document.Path, spell(s.frozen), row.ID)
		}
	}
	return nil
}
