// Package apply brings baseline files into the state that a review decided, and checks that they are in it.
package apply

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"plumbline/data/baseline"
	"plumbline/data/store"
	"plumbline/data/textfile"
	"plumbline/model"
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

func (f Files) states(review *model.Review) []state {
	byName := map[string]*baseline.Document{}
	for _, document := range f.Documents {
		byName[document.Name] = document
	}
	var states []state
	for _, sheet := range review.Sheets {
		for _, row := range sheet.WithSpares() {
			s := state{row: row, document: byName[row.File]}
			s.frozen = baseline.Target{Slot: &row.Slot, Value: row.Baseline, Remove: row.Spare, Before: row.NextMetric}
			s.wanted = s.frozen
			if final := sheet.Final(row); final != row.Baseline || sheet.Removes(row) {
				s.wanted.Value, s.wanted.Remove = final, sheet.Removes(row)
				if row.Spare {
					s.wanted.Before = sheet.Decision(row).Beside
				}
			}
			if s.document != nil {
				s.number = s.document.Find(&row.Slot)
				s.ours = f.Journal[store.Written{Row: row.ID, Value: s.current()}] && (s.number != nil || s.document.CaseOf(&row.Slot) != nil)
			}
			states = append(states, s)
		}
	}
	return states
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

// foreign reports whether somebody else has changed the number since it was frozen.
func (s state) foreign() bool {
	caseGone := s.row.Spare && !s.wanted.Remove && (s.document == nil || s.document.CaseOf(&s.row.Slot) == nil)
	return caseGone || !s.holds(s.frozen) && !s.holds(s.wanted) && !s.ours
}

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
	return s.describe() + ", but the review froze it as " + spell(s.frozen)
}

// Edit is one file, before and after.
type Edit struct{ Before, After *baseline.Document }

// Plan is what applying a review would do.
type Plan struct {
	Edits   []Edit
	Numbers int
	// Moved describes numbers that somebody else changed and the review does not touch.
	Moved   []string
	entries []store.Written
}

// StaleError names the numbers to be written that somebody else has changed.
type StaleError struct{ Numbers []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("nothing was written: %s changed since the review started (stale):\n  %s\n"+
		"Run `plumbline start --refresh` to decide again on today's files, or undo the edit.",
		words.Count(len(e.Numbers), "number"), strings.Join(e.Numbers, "\n  "))
}

// Prepare works out every edit, and writes nothing.
func (f Files) Prepare(review *model.Review) (*Plan, error) {
	plan := &Plan{}
	stale := &StaleError{}
	targets := map[*baseline.Document][]baseline.Target{}
	for _, s := range f.states(review) {
		decided := s.wanted != s.frozen
		switch {
		case s.foreign() && decided:
			stale.Numbers = append(stale.Numbers, s.staleness())
		case s.foreign():
			plan.Moved = append(plan.Moved, s.staleness())
		case decided || !s.holds(s.wanted):
			targets[s.document] = append(targets[s.document], s.wanted)
			if entry := (store.Written{Row: s.row.ID, Value: s.wanted.Value}); decided && !f.Journal[entry] {
				plan.entries = append(plan.entries, entry)
			}
			if !s.holds(s.wanted) {
				plan.Numbers++
			}
		}
	}
	if len(stale.Numbers) > 0 {
		return nil, stale
	}
	for _, document := range f.Documents {
		edited, err := document.Edited(targets[document])
		if err != nil {
			return nil, err
		}
		if edited != document {
			plan.Edits = append(plan.Edits, Edit{document, edited})
		}
	}
	return plan, nil
}

// Unapplied returns the documents with the review's own edits taken back, in memory.
// A refresh must read these, or it would mistake the review's edits for new baselines.
func (f Files) Unapplied(review *model.Review) ([]*baseline.Document, error) {
	targets := map[*baseline.Document][]baseline.Target{}
	for _, s := range f.states(review) {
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

// Diff returns the edits as a unified diff.
func (p *Plan) Diff() string {
	text := func(document *baseline.Document) string {
		if utf8.Valid(document.Raw) {
			return string(document.Raw)
		}
		decoded, _ := textfile.Decode(document.Raw)
		return string(decoded)
	}
	var diff strings.Builder
	for _, edit := range p.Edits {
		name := words.Clean(store.Portable(edit.Before.Path))
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, text(edit.Before), text(edit.After)))
	}
	return diff.String()
}
