package model

import (
	"slices"
	"strings"
	"sync"
)

// Evidence is one model's frozen rows.
type Evidence struct {
	Model  string
	Owners []string
	Window Window
	Rule   Rule // before any metric's own settings
	Frozen []*Row
	// Spares returns the rows that could be added, and may be nil. They far outnumber
	// the others and are seldom wanted, so a store reads them on the first call.
	Spares func() ([]*Row, error)
	// OwnResults means that an owner refreshed the model from results that the review does not remember.
	OwnResults bool
}

// SpareRows is Spares for those who can do without them if they cannot be read.
func (e *Evidence) SpareRows() []*Row {
	if e.Spares == nil {
		return nil
	}
	rows, _ := e.Spares()
	return rows
}

// SetRows sorts rows into Frozen and Spares.
func (e *Evidence) SetRows(rows []*Row) {
	spares := slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return !row.Spare })
	e.Frozen = slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.Spare })
	e.Spares = func() ([]*Row, error) { return spares, nil }
}

// Ledger is what people have said about one model.
type Ledger struct {
	Decisions  map[RowID]Decision
	Exclusions []Exclusion
	Signoff    Signoff
}

// Sheet is one model in a review. It is never changed; Review.Apply makes new ones.
type Sheet struct {
	*Evidence
	Ledger Ledger
	// Rows are the rows to show: those in the files, and the spare ones that somebody added.
	Rows  []*Row
	Tally Tally

	filed    rowSet
	spares   func() rowSet
	listed   []*Row // Rows, on every hardware
	hardware string
	standing Standing
}

// rowSet is frozen rows, judged again where nights are left out.
type rowSet struct {
	rows []*Row
	byID map[RowID]*Row
}

func newRowSet(frozen []*Row, exclusions []Exclusion) rowSet {
	set := rowSet{make([]*Row, len(frozen)), make(map[RowID]*Row, len(frozen))}
	for i, row := range frozen {
		set.rows[i] = row.without(exclusions)
		set.byID[row.ID] = set.rows[i]
	}
	return set
}

// NewSheet joins evidence and ledger.
func NewSheet(evidence *Evidence, ledger Ledger) *Sheet {
	sheet := &Sheet{Evidence: evidence, Ledger: ledger, filed: newRowSet(evidence.Frozen, ledger.Exclusions)}
	sheet.spares = sync.OnceValue(func() rowSet { return newRowSet(evidence.SpareRows(), ledger.Exclusions) })
	return sheet.settled()
}

// With returns the sheet with another ledger.
func (s *Sheet) With(ledger Ledger) *Sheet {
	if !sameExclusions(ledger.Exclusions, s.Ledger.Exclusions) {
		return NewSheet(s.Evidence, ledger)
	}
	next := *s
	next.Ledger = ledger
	return next.settled()
}

// withDecided is With for a ledger that differs only in the decisions on some rows.
// It counts only those again, which keeps a key press quick in a model of any size.
func (s *Sheet) withDecided(ledger Ledger, rows []*Row) *Sheet {
	if s.hardware != "" || slices.ContainsFunc(rows, func(row *Row) bool { return row.Spare }) {
		return s.With(ledger)
	}
	next := *s
	next.Ledger = ledger
	next.Tally = s.Tally.plus(next.count(rows), 1).plus(s.count(rows), -1)
	next.standing = next.findStanding()
	return &next
}

// DecidesBeyondFiles reports whether the ledger has a decision on a row that is spare, or gone.
func (s *Sheet) DecidesBeyondFiles() bool {
	for id := range s.Ledger.Decisions {
		if s.filed.byID[id] == nil {
			return true
		}
	}
	return false
}

// settled works out everything that follows from the rows and the ledger.
func (s *Sheet) settled() *Sheet {
	s.listed = slices.Clip(s.filed.rows)
	if s.DecidesBeyondFiles() {
		for _, row := range s.spares().rows {
			if s.Ledger.Decisions[row.ID].Made() {
				s.listed = append(s.listed, row)
			}
		}
	}
	s.Rows, s.Tally = s.listed, s.count(s.listed)
	s.standing = s.findStanding()
	if s.hardware != "" {
		s.Rows = slices.DeleteFunc(slices.Clone(s.listed), s.hides)
		s.Tally = s.count(s.Rows)
	}
	return s
}

func (s *Sheet) hides(row *Row) bool {
	return s.hardware != "" && !strings.EqualFold(row.Hardware, s.hardware)
}

// Row returns the row with that id, spare or not, or nil.
func (s *Sheet) Row(id RowID) *Row {
	if row := s.filed.byID[id]; row != nil {
		return row
	}
	return s.spares().byID[id]
}

// WithSpares returns the rows in the files, and then every spare one.
func (s *Sheet) WithSpares() []*Row {
	return slices.DeleteFunc(slices.Concat(s.filed.rows, s.spares().rows), s.hides)
}

// Decision returns the decision that holds for a row, or none.
func (s *Sheet) Decision(row *Row) Decision {
	if decision, made := s.Ledger.Decisions[row.ID]; made && decision.Basis == row.Basis() {
		return decision
	}
	return Decision{}
}

// Reopened returns the decision that was made on the row before its basis changed, or none.
func (s *Sheet) Reopened(row *Row) Decision {
	if decision, made := s.Ledger.Decisions[row.ID]; made && decision.Basis != row.Basis() {
		return decision
	}
	return Decision{}
}

// Undecided reports whether the row awaits a decision and has none.
func (s *Sheet) Undecided(row *Row) bool { return row.Status.Awaits() && !s.Decision(row).Made() }

// HasWork reports whether some row is undecided in a model that is not skipped.
func (s *Sheet) HasWork() bool { return s.Tally.Undecided() > 0 && s.Standing() != Skipped }

// Final is the number that the file should hold in the end.
func (s *Sheet) Final(row *Row) Number {
	if decision := s.Decision(row); decision.Made() && !s.Ledger.Signoff.Skip {
		return decision.Value
	}
	return row.Baseline
}

// Removes reports whether the row is to be taken out of its file.
func (s *Sheet) Removes(row *Row) bool {
	return s.Decision(row).Verb == Remove && !s.Ledger.Signoff.Skip
}

// Loosens reports whether the row ends up weaker, or gone.
func (s *Sheet) Loosens(row *Row) bool { return s.Removes(row) || row.Loosens(s.Final(row)) }

// KeepsRegression reports whether the row is a regression whose baseline stays.
func (s *Sheet) KeepsRegression(row *Row) bool {
	return row.Status == Regression && s.Final(row) == row.Baseline
}

// Where returns the rows that pass a test.
func (s *Sheet) Where(test func(*Row) bool) []*Row {
	var rows []*Row
	for _, row := range s.Rows {
		if test(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// OwnedBy reports whether name is a listed owner.
func (s *Sheet) OwnedBy(name string) bool {
	return slices.ContainsFunc(s.Owners, func(owner string) bool { return SamePerson(owner, name) })
}

// SamePerson compares two handles; case and a leading @ do not matter.
func SamePerson(a, b string) bool {
	return strings.EqualFold(strings.TrimPrefix(a, "@"), strings.TrimPrefix(b, "@"))
}
