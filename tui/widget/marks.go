package widget

import (
	"fmt"
	"strconv"

	"plumbline/model"
	"plumbline/model/review"
)

// DecisionMark is the one cell that says what was decided about a row.
func DecisionMark(m *review.ModelReview, row *model.Row) Line {
	switch m.Decision(row).Verb {
	case review.Accept:
		return Good.Of("✓")
	case review.Reject:
		return Bad.Of("✗")
	case review.Override:
		return Accent.Of("✎")
	case review.Add:
		return Good.Of("+")
	case review.Remove:
		return Bad.Of("−")
	}
	switch {
	case m.Reopened(row).Made():
		return Caution.Of("↻")
	case row.Status.Awaits():
		return NewsMark(row.News())
	}
	return Spaces(1)
}

// TargetValue is the value that a row will get: the decided one, or else the proposal.
func TargetValue(m *review.ModelReview, row *model.Row) model.Number {
	if decision := m.Decision(row); decision.Made() {
		return decision.Value
	}
	return row.Proposed
}

// Progress says how much of a model is decided.
func Progress(m *review.ModelReview) Line {
	text := fmt.Sprintf("%d of %d", m.Tally.Decided, m.Tally.Total)
	switch {
	case m.SignoffState() == review.Skipped:
		return Faint.Of("skipped")
	case m.Tally.Total == 0:
		return Faint.Of("–")
	case m.Tally.Undecided() == 0:
		return Good.Of(text)
	}
	return Plain.Of(text)
}

// Count shows a number in a style, or faintly if it is zero.
func Count(n int, look Style) Line {
	if n == 0 {
		look = Faint
	}
	return look.Of(strconv.Itoa(n))
}
