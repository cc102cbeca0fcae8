package model

import (
	"fmt"
	"maps"
	"slices"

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
	result := Refreshed{Unchanged: len(before.Sheets) == len(after.Sheets)}
	homesBefore, homesAfter := before.homes(), after.homes()
	for _, was := range before.Sheets {
		same := after.Sheet(was.Model)
		result.Unchanged = result.Unchanged && same != nil && same.Digest() == was.Digest()
		if was.Standing() == Signed && same != nil && same.Standing() == Stale {
			result.NowStale = append(result.NowStale, was.Model)
		}
		for _, old := range was.Rows {
			switch now, decision := homesAfter[old.ID], was.Decision(old); {
			case now == nil:
				if result.GoneRows++; decision.Made() {
					result.Orphaned = append(result.Orphaned, was.Model+" "+old.Title())
				}
			case !decision.Made():
			case now.Decision(now.Row(old.ID)).Made():
				result.Kept++
			default:
				result.Reopened = append(result.Reopened, fmt.Sprintf("%s %s: %s", was.Model, old.Title(), decision.Basis.Changes(now.Row(old.ID).Basis())))
			}
		}
	}
	for _, row := range after.Rows() {
		if homesBefore[row.ID] == nil {
			result.NewRows++
		}
	}
	return result
}

// homes says which model each row is in.
func (r *Review) homes() map[RowID]*Sheet {
	homes := map[RowID]*Sheet{}
	for _, sheet := range r.Sheets {
		for _, row := range sheet.WithSpares() {
			homes[row.ID] = sheet
		}
	}
	return homes
}

// Inherit gives a fresh plan the ledgers of the review that it refreshes. Decisions follow
// their rows into other models, and a renamed model keeps its exclusions and its sign-off.
func (r *Review) Inherit(before *Review) {
	homes := before.homes()
	for i, sheet := range r.Sheets {
		predecessor := before.Sheet(sheet.Model)
		if formerly := homes[sheet.WithSpares()[0].ID]; predecessor == nil && formerly != nil && r.Sheet(formerly.Model) == nil {
			predecessor = formerly
		}
		ledger := Ledger{Decisions: map[RowID]Decision{}}
		if predecessor != nil {
			ledger.Exclusions, ledger.Signoff = predecessor.Ledger.Exclusions, predecessor.Ledger.Signoff
			maps.Copy(ledger.Decisions, predecessor.Ledger.Decisions)
		}
		for _, row := range sheet.WithSpares() {
			if home := homes[row.ID]; home != nil && home.Ledger.Decisions[row.ID].Made() {
				ledger.Decisions[row.ID] = home.Ledger.Decisions[row.ID]
			}
		}
		r.Sheets[i] = sheet.With(ledger)
	}
}

// WithRunsOf returns the model as its baselines are now, judged by the runs, the rule and the window that it had.
func (s *Sheet) WithRunsOf(earlier *Sheet) *Sheet {
	had := newRowSet(earlier.Frozen, nil).byID
	var rows []*Row
	for _, fresh := range s.Frozen {
		row := *fresh
		if old := had[row.ID]; old != nil {
			row.Rule, row.Window, row.Tracks = old.Rule, old.Window, old.Tracks
			row.Judge()
		}
		rows = append(rows, &row)
	}
	for _, spare := range earlier.SpareRows() {
		if s.filed.byID[spare.ID] == nil {
			rows = append(rows, spare)
		}
	}
	if len(rows) == 0 {
		return s
	}
	evidence := *s.Evidence
	evidence.Window, evidence.Rule, evidence.OwnResults = earlier.Window, earlier.Rule, earlier.OwnResults
	evidence.SetRows(rows)
	return NewSheet(&evidence, s.Ledger)
}

// Recall notes beside each row what the previous review decided, and sums that review up in the header.
// It completes a fresh plan, before anybody else sees the rows.
func (r *Review) Recall(previous *Review) {
	precedents := map[RowID]*Precedent{}
	for _, sheet := range previous.Sheets {
		for _, row := range sheet.Rows {
			if d := sheet.Decision(row); d.Made() && sheet.Standing() != Skipped {
				precedents[row.ID] = &Precedent{Review: previous.Window.Dates(), Verb: d.Verb, Value: d.Value, Reason: d.Reason, By: d.By}
			}
		}
	}
	for _, sheet := range r.Sheets {
		for _, row := range slices.Concat(sheet.Frozen, sheet.SpareRows()) {
			row.Previous = precedents[row.ID]
		}
	}
	tally := previous.Tally()
	r.LastReview = fmt.Sprintf("%s (%s to %s) changed %s, loosened or removed %d, and kept %s", previous.Window.Dates(),
		previous.Window.From, previous.Window.To, words.Count(tally.Changed, "baseline"), tally.Loosened, words.Count(tally.Kept, "regression"))
}

// String spells the precedent for a row's details.
func (p *Precedent) String() string {
	return words.Join(": ", words.Join(" ", p.Review, p.Verb.Past(), words.If(p.Value.Known, "at "+p.Value.String()), words.If(p.By != "", "by "+p.By)), p.Reason)
}
