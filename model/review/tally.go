package review

import "plumbline/model"

// Tally counts rows.
type Tally struct {
	Rows        int
	Total       int // rows that await a decision or have one
	Decided     int
	Regressions int
	Changed     int // rows whose number will change, loosened ones included
	Loosened    int // loosened or removed
	Kept        int // regressions that somebody decided to keep the baseline of
}

// Undecided counts the rows that still await a decision.
func (t Tally) Undecided() int { return t.Total - t.Decided }

func (t Tally) plus(other Tally) Tally {
	t.Rows += other.Rows
	t.Total += other.Total
	t.Decided += other.Decided
	t.Regressions += other.Regressions
	t.Changed += other.Changed
	t.Loosened += other.Loosened
	t.Kept += other.Kept
	return t
}

func (m *ModelReview) count(rows []*model.Row) Tally {
	tally := Tally{Rows: len(rows)}
	add := func(counter *int, applies bool) {
		if applies {
			*counter++
		}
	}
	for _, row := range rows {
		decision := m.Decision(row)
		add(&tally.Total, decision.Made() || row.Status.Awaits())
		add(&tally.Decided, decision.Made())
		add(&tally.Regressions, row.Status == model.Regression)
		if decision.Made() && !m.Answers.Signoff.Skip {
			add(&tally.Changed, decision.Verb == Remove || decision.Value != row.Baseline)
			add(&tally.Loosened, decision.Verb == Remove || row.Loosens(decision.Value))
			add(&tally.Kept, row.Status == model.Regression && decision.Value == row.Baseline)
		}
	}
	return tally
}

// Backtest tries every number that changes on its own runs of the window.
func (m *ModelReview) Backtest() model.Backtest {
	var sum model.Backtest
	for _, row := range m.Rows {
		if final := m.Final(row); final != row.Baseline {
			one := row.Backtest(final)
			sum.Runs += one.Runs
			sum.Met += one.Met
		}
	}
	return sum
}
