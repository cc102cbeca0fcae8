package model

import (
	"fmt"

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
	for _, was := range before.Sheets {
		now := after.Sheet(was.Model)
		if now == nil {
			now = NewSheet(&Evidence{Model: was.Model}, Ledger{})
		}
		result.Unchanged = result.Unchanged && now.Digest() == was.Digest()
		if was.Standing() == Signed && now.Standing() == Stale {
			result.NowStale = append(result.NowStale, was.Model)
		}
		for _, old := range was.Rows {
			row, decision := now.Row(old.ID), was.Decision(old)
			switch {
			case row == nil:
				if result.GoneRows++; decision.Made() {
					result.Orphaned = append(result.Orphaned, was.Model+" "+old.Title())
				}
			case !decision.Made():
			case now.Decision(row).Made():
				result.Kept++
			default:
				result.Reopened = append(result.Reopened, fmt.Sprintf("%s %s: %s", was.Model, row.Title(), decision.Basis.Changes(row.Basis())))
			}
		}
	}
	for _, row := range after.Rows() {
		if was := before.Sheet(row.Model); was == nil || was.Row(row.ID) == nil {
			result.NewRows++
		}
	}
	return result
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
		for _, row := range sheet.Frozen {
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
