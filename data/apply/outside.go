package apply

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/review"
)

// Outside takes an audit of the base branch against the applied files, and returns the loosenings that the review did
// not decide.
func (f Files) Outside(r *review.Review, found audit.Result) []review.Outside {
	index := indexByLoad(f.states(r))
	var outside []review.Outside
	for _, change := range slices.Concat(found.Changes, found.Reworked) {
		entry := review.Outside{
			BaselineRef: change.BaselineRef,
			Model:       change.Model,
			Old:         change.Old,
			New:         change.New,
		}
		weakens := change.Kind.Weakens()
		if s, known := index.find(&change.BaselineRef); known {
			entry.Row = s.row
			asDecided := change.Old == s.frozen.Value && change.New == s.wanted.Value
			if asDecided && s.model.Loosens(s.row) {
				weakens = false // the review says all there is to say
			} else if change.Kind == audit.Changed && change.Better == "" && s.row.Rule.Better != "" {
				// The results state a direction that the metric's name does not.
				weakens = !s.row.Rule.Better.Better(change.New.Value, change.Old.Value)
			}
		}
		if !weakens {
			entry.Old = entry.New
		}
		if weakens || change.Disarmed {
			outside = append(outside, entry)
		}
	}
	return outside
}

// loadIndex finds a row by one of its loads, whatever its file and hardware.
type loadIndex map[model.Address][]state

func atLoad(address model.Address, load string) model.Address {
	return model.Address{Test: address.Test, Case: address.Case, Load: load, Metric: address.Metric}
}

func indexByLoad(states []state) loadIndex {
	index := loadIndex{}
	for _, s := range states {
		for load := range strings.SplitSeq(s.row.Load, ",") {
			key := atLoad(s.row.Address, load)
			index[key] = append(index[key], s)
		}
	}
	return index
}

// find returns the row of a gate: the one that is in the gate's file now, or else the only one that was in it or is
// removed.
func (index loadIndex) find(gate *model.BaselineRef) (state, bool) {
	var elsewhere []state
	for _, s := range index[atLoad(gate.Address, gate.Load)] {
		switch {
		case s.row.Hardware != gate.Hardware && s.row.Bucket != gate.Bucket:
		case s.document != nil && s.document.Name == gate.File:
			return s, true
		case s.row.File == gate.File || s.wanted.Remove:
			elsewhere = append(elsewhere, s)
		}
	}
	if len(elsewhere) != 1 {
		return state{}, false
	}
	return elsewhere[0], true
}

// CheckOutside reports each of those loosenings, unless an owner has since overridden the row with a reason.
// It passes over those that Check reports as a hand edit.
func CheckOutside(r *review.Review, outside []review.Outside) []Finding {
	var findings []Finding
	for _, o := range outside {
		what := fmt.Sprintf("was %s and will be %s", o.Old, o.New.Or("gone"))
		remedy := "undo that, or give it a pull request of its own"
		if !o.Weakened() {
			what = "has been switched off"
		}
		if o.Row != nil {
			m := r.Model(o.Row.Model)
			decision := m.Decision(o.Row)
			isOwnValue := slices.Contains([]review.Verb{review.Override, review.Add, review.Remove}, decision.Verb)
			hasReason := isOwnValue && decision.Reason != ""
			if o.Weakened() && (m.Final(o.Row) != o.New || hasReason && m.SignoffState() != review.Skipped) {
				continue
			}
			if !o.Weakened() && o.Row.Asserted() {
				continue
			}
			if o.Weakened() && o.New.Known {
				const override = "undo that, or say why with `plumbline decide override %s %s --reason TEXT`"
				remedy = fmt.Sprintf(override, o.Row.ID, o.New)
			}
		}
		const undecided = "%s (%s %s) %s, compared with the base branch, and no decision of this review says so; %s"
		message := fmt.Sprintf(undecided, o.Location(), o.Model, o.Title(), what, remedy)
		findings = append(findings, Finding{Kind: undecidedLoosening, Model: o.Model, Message: message})
	}
	return findings
}
