package review

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"plumbline/model"
)

// The functions here make the patch for a decision. The screen and the commands both call them.

// ErrNeedsReason marks a decision that may not be made without a reason.
var ErrNeedsReason = errors.New("needs a reason")

func (n Note) check(required bool, what string) error {
	if required && strings.TrimSpace(n.Reason) == "" {
		return fmt.Errorf("%s %w", what, ErrNeedsReason)
	}
	return model.CheckLink(n.Link)
}

// set adds to a patch the change that gives a row its decision.
func (r *Review) set(patch *Patch, row *model.Row, decision Decision) {
	if decision.Made() {
		decision.Basis = BasisOf(row)
	}
	old := r.Model(row.Model).Answers.Decisions[row.ID]
	if old != decision {
		change := DecisionChange{Model: row.Model, Row: row.ID, Seen: BasisOf(row), Old: old, New: decision}
		patch.Decisions = append(patch.Decisions, change)
	}
}

// Decide accepts or rejects rows, replacing any decision that they have.
func (r *Review) Decide(verb Verb, rows []*model.Row, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(false, ""); err != nil {
		return patch, err
	}
	for _, row := range rows {
		if !row.Status.Awaits() && row.Trend != model.Same {
			const refusal = "nothing to %s: %s is %s; it can only be overridden or removed"
			return Patch{}, fmt.Errorf(refusal, verb, row.Title(), row.Status)
		}
		decision := Decision{Verb: verb, Value: row.Proposed, Note: note}
		if verb == Reject {
			decision.Value = row.Baseline
		}
		if regression := r.KnownRegression(row); regression != nil {
			decision.Reason = cmp.Or(note.Reason, regression.Reason)
			decision.Link = cmp.Or(note.Link, regression.Link)
		}
		if row.Addable {
			decision = r.confirmAddition(row, decision)
		}
		r.set(&patch, row, decision)
	}
	return patch, nil
}

// checkWhole refuses to write 300.5 over 300 in a file whose own reader may take only integers.
// A small value such as 7.5 passes, since rounding would move it by over 1%.
func checkWhole(row *model.Row, value model.Number) error {
	rounded := row.Rule.Round(value.Value)
	if !row.Whole || rounded == value.Value || rounded != math.Trunc(rounded) {
		return nil
	}
	const fraction = "%s has a whole number for %s, and %s is none; " +
		"give a whole number, or set decimals under [rule] and run `plumbline start --refresh`"
	return fmt.Errorf(fraction, row.File, row.Title(), value)
}

// Bulk picks the undecided rows. With plainOnly it leaves, and counts, regressions, flagged
// rows, and reopened ones that their owner had not simply accepted.
func (r *Review) Bulk(rows []*model.Row, plainOnly bool) (taken []*model.Row, left int) {
	var m *ModelReview
	for _, row := range rows {
		if m == nil || m.Name != row.Model {
			m = r.Model(row.Model)
		}
		switch {
		case !m.Undecided(row):
		case plainOnly && (!m.Plain(row) || m.wasNotAccepted(row)):
			left++
		default:
			taken = append(taken, row)
		}
	}
	return taken, left
}

// DecidedOtherwise picks the rows in the files that could be decided with a verb, and were with another.
func (r *Review) DecidedOtherwise(rows []*model.Row, verb Verb) []*model.Row {
	return model.Where(rows, func(row *model.Row) bool {
		decision := r.Model(row.Model).Decision(row)
		return decision.Made() && decision.Verb != verb && row.Status.Awaits() && !row.Addable
	})
}

// wasNotAccepted reports whether a row that reopened had been overridden, rejected or removed.
func (m *ModelReview) wasNotAccepted(row *model.Row) bool {
	earlier := m.Reopened(row)
	return earlier.Made() && earlier.Verb != Accept
}

// Reset makes rows undecided again.
func (r *Review) Reset(rows []*model.Row) Patch {
	var patch Patch
	for _, row := range rows {
		r.set(&patch, row, Decision{})
	}
	return patch
}

// Override gives each row the value that text resolves to. Loosening needs a reason.
// A typed number can be shared only by rows of one metric.
func (r *Review) Override(rows []*model.Row, text string, note Note) (Patch, error) {
	var patch Patch
	for _, row := range rows {
		if row.Metric != rows[0].Metric && !model.NamesAValue(text) {
			return Patch{}, fmt.Errorf("%s and %s cannot share the value %q; give guard, candidate or mean",
				rows[0].Metric, row.Metric, text)
		}
		value, err := row.Resolve(text)
		if err == nil && !model.NamesAValue(text) {
			err = checkWhole(row, value)
		}
		if err != nil {
			return Patch{}, err
		}
		decision := Decision{Verb: Override, Value: value, Note: note}
		what := fmt.Sprintf("%s %s, so it", value, row.Effect(value))
		if row.Addable {
			decision.Verb = Add
			decision.Beside = r.Model(row.Model).Answers.Decisions[row.ID].Beside
			what = "adding a metric"
		}
		if err := note.check(row.Addable || row.Loosens(value), what); err != nil {
			return Patch{}, err
		}
		r.set(&patch, row, decision)
	}
	return patch, nil
}

// Remove takes a row's number out of its file.
func (r *Review) Remove(row *model.Row, note Note) (Patch, error) {
	if row.Addable {
		return r.Reset([]*model.Row{row}), nil
	}
	var patch Patch
	if row.Fixed {
		const byHand = "%s cannot be removed from %s, where only its value can change; " +
			"remove it by hand, and run `plumbline start --refresh`"
		return patch, fmt.Errorf(byHand, row.Title(), row.File)
	}
	if err := note.check(true, "removing a metric"); err != nil {
		return patch, err
	}
	r.set(&patch, row, Decision{Verb: Remove, Note: note})
	return patch, nil
}

// Annotate replaces the reason and link of a row's decision.
func (r *Review) Annotate(row *model.Row, note Note) (Patch, error) {
	var patch Patch
	decision := r.Model(row.Model).Decision(row)
	if !decision.Made() {
		return patch, errors.New("the row has no decision to give a reason for")
	}
	loosens := decision.Verb == Override && row.Loosens(decision.Value)
	required := loosens || decision.Verb == Add || decision.Verb == Remove
	if err := note.check(required, "this decision"); err != nil {
		return patch, err
	}
	decision.Note = note
	r.set(&patch, row, decision)
	return patch, nil
}

// KeepBaselines keeps the baselines of the undecided rows, and so rejects any proposal.
func (r *Review) KeepBaselines(rows []*model.Row, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(note.Link == "", "keeping an incident's baselines without a link"); err != nil {
		return patch, err
	}
	undecided, _ := r.Bulk(rows, false)
	for _, row := range undecided {
		decision := Decision{Verb: Reject, Value: row.Baseline, Note: note}
		if row.Status == model.Regression {
			decision.Verb = Accept
		}
		r.set(&patch, row, decision)
	}
	return patch, nil
}

// RelaxBaselines overrides those of the rows without a decision that the named value would loosen.
func (r *Review) RelaxBaselines(rows []*model.Row, text string, note Note) (Patch, error) {
	if !model.NamesAValue(text) {
		return Patch{}, fmt.Errorf("an incident's rows cannot share the value %q; give guard, candidate or mean", text)
	}
	loosened := model.Where(rows, func(row *model.Row) bool {
		value, err := row.Resolve(text)
		return err == nil && row.Loosens(value) && !r.Model(row.Model).Decision(row).Made()
	})
	return r.Override(loosened, text, note)
}
