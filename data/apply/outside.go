package apply

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/review"
)

// Applied returns the edits that would give the files what the review decided. Unlike Prepare, it refuses nothing:
// what somebody else has changed stays as it is.
func (f Files) Applied(r *review.Review) ([]Edit, error) {
	targets := map[*baseline.Document][]baseline.Target{}
	for _, s := range f.states(r) {
		if !s.changedByOthers() && (s.decided() || !s.holds(s.wanted)) {
			targets[s.document] = append(targets[s.document], s.wanted)
		}
	}
	return f.edits(targets)
}

// Outside picks, from an audit of the git base against the applied files, what weakens and is no decision of a review.
func (f Files) Outside(r *review.Review, found audit.Result) []review.Outside {
	index := indexByStep(f.states(r))
	var outside []review.Outside
	for _, change := range slices.Concat(found.Changes, found.Reworked) {
		entry := review.Outside{
			BaselineRef: change.BaselineRef,
			Model:       change.Model,
			Old:         change.Old,
			New:         change.New,
			Disarmed:    change.Disarmed,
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

// stepIndex finds a row by one of its steps, whatever its file and hardware.
type stepIndex map[model.Address][]state

func stepOf(address model.Address, step string) model.Address {
	return model.Address{Test: address.Test, Case: address.Case, Step: step, Metric: address.Metric}
}

func indexByStep(states []state) stepIndex {
	index := stepIndex{}
	for _, s := range states {
		for step := range strings.SplitSeq(s.row.Step, ",") {
			key := stepOf(s.row.Address, step)
			index[key] = append(index[key], s)
		}
	}
	return index
}

// find prefers the row in the gate's file, and takes one in another only if there is no second.
func (index stepIndex) find(gate *model.BaselineRef) (state, bool) {
	var elsewhere []state
	for _, s := range index[stepOf(gate.Address, gate.Step)] {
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

// CheckOutside finds what is weakened outside the review, unless an owner has since set the number with a reason.
// A number that is not as the review wants it is left to Check.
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
