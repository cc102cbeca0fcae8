package apply

import (
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// Files is the baseline files as they are, and what the review has written to them before.
type Files struct {
	Documents []*baseline.Document
	Journal   store.Journal
	// Merged is the part of Journal that has reached the base branch.
	Merged store.Journal
	// Renames lead to a case whose key has changed since the review started.
	Renames model.Renames
}

// state is where one row stands in the files.
type state struct {
	row             *model.Row
	model           *review.ModelReview
	document        *baseline.Document // nil if the file is gone
	number          *baseline.Number   // nil if the file lacks it
	frozen, wanted  baseline.Target    // as the review found the number, and as it has decided it
	writtenByReview bool               // what the file holds now
}

func (f Files) states(r *review.Review) []state {
	rowsOf := f.rowsAsNamedNow(r)
	homes := f.homes(slices.Concat(rowsOf...), r.OneHardware)
	var states []state
	for at, m := range r.Models {
		rows := rowsOf[at]
		following := followers(rows)
		for i, row := range rows {
			ref := &row.BaselineRef
			frozen := baseline.Target{Ref: ref, Value: row.Baseline, Remove: row.Addable, Before: following[i]}
			s := state{row: row, model: m, document: homes[caseOf(row)], frozen: frozen, wanted: frozen}
			if m.Edits(row) {
				s.wanted.Value, s.wanted.Remove = m.Final(row), m.Removes(row)
				if row.Addable {
					s.wanted.Before = []string{m.Decision(row).Beside}
				}
			}
			if s.document != nil && row.Declared && !s.document.Declared() {
				s.document = nil // without its layout, the file's paths mean something else
			}
			if s.document != nil {
				s.number = s.document.Find(ref)
				inJournal := f.Journal[store.Written{Row: row.ID, Value: s.current()}]
				s.writtenByReview = inJournal && (s.number != nil || s.hasCase())
			}
			states = append(states, s)
		}
	}
	return states
}

// followers lists, for each row, the keys that came after its metric in its object, so that a metric that was removed
// can be put back in its place.
func followers(rows []*model.Row) [][]string {
	keys := make([]string, len(rows))
	following := make([][]string, len(rows))
	end := len(rows)
	for i, row := range slices.Backward(rows) {
		if i+1 < len(rows) && (row.Addable || rows[i+1].Addable || !rows[i+1].SameBlock(&row.BaselineRef)) {
			end = i + 1
		}
		keys[i] = row.NextMetric
		following[i] = keys[i:end]
	}
	return following
}

func (s state) current() model.Number {
	if s.number == nil {
		return model.Number{}
	}
	return s.number.Value
}

func (s state) holds(target baseline.Target) bool {
	if s.document == nil {
		return target.Remove
	}
	return s.document.Holds(target)
}

// holdsEdit reports whether the file has a number that the review wrote, in place of the one that it found.
func (s state) holdsEdit() bool { return s.writtenByReview && !s.holds(s.frozen) }

// isMerged reports whether that edit has reached the base branch. It is then the project's baseline, and a change to
// it is the next review's to report.
func (f Files) isMerged(s state) bool {
	return s.holdsEdit() && f.Merged[store.Written{Row: s.row.ID, Value: s.current()}]
}

func (s state) decided() bool {
	return s.wanted.Value != s.frozen.Value || s.wanted.Remove != s.frozen.Remove
}

func (s state) hasCase() bool {
	return s.document != nil && s.document.CaseOf(&s.row.BaselineRef) != nil
}

// journalEntry is what the journal holds once the decision has been written.
func (s state) journalEntry() store.Written {
	return store.Written{Row: s.row.ID, Value: s.wanted.Value}
}

// changedByOthers reports whether somebody else has changed the number, or taken its case away, since it was frozen.
func (s state) changedByOthers() bool {
	if s.decided() && !s.hasCase() {
		return true
	}
	return !s.holds(s.frozen) && !s.holds(s.wanted) && !s.writtenByReview
}

// workloadChanged reports whether the case now asks for another workload than was measured.
func (s state) workloadChanged() bool {
	return s.number != nil && s.number.Workload() != s.row.Workload
}

// describe names the number where it is now, and says what it holds.
func (s state) describe() string {
	row := fmt.Sprintf("(%s %s, row %s)", s.row.Model, s.row.Title(), s.row.ID)
	if s.number == nil {
		return fmt.Sprintf("%s %s is gone from the file", s.row.Location(), row)
	}
	return fmt.Sprintf("%s %s is %s", s.number.Location(), row, s.number.Value.Or("null"))
}

func (s state) describeNewWorkload() string {
	return s.describe() + ", and its workload changed since it was measured"
}

func spell(target baseline.Target) string {
	if target.Remove {
		return "absent"
	}
	return target.Value.Or("null")
}

func (s state) staleness() string {
	text := s.describe() + ", but the review froze it as " + spell(s.frozen)
	if s.decided() {
		text += " and decided on " + spell(s.wanted)
	}
	return text
}
