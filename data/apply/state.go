package apply

import (
	"fmt"

	"plumbline/data/baseline"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Files is the baseline files as they are, and what the review has written to them before.
type Files struct {
	Documents []*baseline.Document
	Journal   store.Journal
}

// state is where one row stands in the files.
type state struct {
	row            *model.Row
	document       *baseline.Document // nil if the file is gone
	number         *baseline.Number   // nil if the file lacks it
	frozen, wanted baseline.Target
	ours           bool // the file holds something that this review wrote
}

func (f Files) states(r *review.Review) []state {
	byName := map[string]*baseline.Document{}
	for _, document := range f.Documents {
		byName[document.Name] = document
	}
	var states []state
	for _, m := range r.Models {
		rows := m.WithAddable()
		for i, row := range rows {
			s := state{row: row, document: byName[row.File]}
			s.frozen = baseline.Target{Ref: &row.BaselineRef, Value: row.Baseline, Remove: row.Addable, Before: followers(row, rows[i+1:])}
			s.wanted = s.frozen
			if final := m.Final(row); final != row.Baseline || m.Removes(row) {
				s.wanted.Value, s.wanted.Remove = final, m.Removes(row)
				if row.Addable {
					s.wanted.Before = []string{m.Decision(row).Beside}
				}
			}
			if s.document != nil {
				s.number = s.document.Find(&row.BaselineRef)
				s.ours = f.Journal[store.Written{Row: row.ID, Value: s.current()}] && (s.number != nil || s.document.CaseOf(&row.BaselineRef) != nil)
			}
			states = append(states, s)
		}
	}
	return states
}

// followers lists the keys that came after a row's metric in its block.
func followers(row *model.Row, later []*model.Row) []string {
	keys := []string{row.NextMetric}
	for _, next := range later {
		if row.Addable || next.Addable || !next.SameBlock(&row.BaselineRef) {
			break
		}
		keys = append(keys, next.NextMetric)
	}
	return keys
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

func (s state) decided() bool {
	return s.wanted.Value != s.frozen.Value || s.wanted.Remove != s.frozen.Remove
}

// foreign reports whether somebody else has changed the number, or taken its case away, since it was frozen.
func (s state) foreign() bool {
	if s.decided() && (s.document == nil || s.document.CaseOf(&s.row.BaselineRef) == nil) {
		return true
	}
	return !s.holds(s.frozen) && !s.holds(s.wanted) && !s.ours
}

// reworked reports whether the case now asks for another workload than was measured.
func (s state) reworked() bool { return s.number != nil && s.number.Workload() != s.row.Workload }

// describe names the number where it is now, and says what it holds.
func (s state) describe() string {
	location, holds := s.row.Location(), "is gone from the file"
	if s.number != nil {
		location, holds = s.number.Location(), "is "+s.number.Value.Or("null")
	}
	return fmt.Sprintf("%s (%s %s, row %s) %s", location, s.row.Model, s.row.Title(), s.row.ID, holds)
}

func spell(target baseline.Target) string {
	if target.Remove {
		return "absent"
	}
	return target.Value.Or("null")
}

func (s state) staleness() string {
	return s.describe() + ", but the review froze it as " + spell(s.frozen) + words.If(s.decided(), " and decided on "+spell(s.wanted))
}
