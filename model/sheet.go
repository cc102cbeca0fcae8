package model

import (
	"slices"
	"strings"
)

// Evidence is one model's frozen rows, spare ones included.
type Evidence struct {
	Model  string
	Owners []string
	Window Window
	Rule   Rule // before any metric's own settings
	Frozen []*Row
	// OwnResults means that an owner refreshed the model from results that the review does not remember.
	OwnResults bool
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

	all      []*Row // Frozen, judged again where nights are left out
	byID     map[RowID]*Row
	hardware string
	standing Standing
}

// NewSheet joins evidence and ledger.
func NewSheet(evidence *Evidence, ledger Ledger) *Sheet {
	sheet := &Sheet{Evidence: evidence, Ledger: ledger, byID: make(map[RowID]*Row, len(evidence.Frozen))}
	sheet.all = make([]*Row, len(evidence.Frozen))
	for i, frozen := range evidence.Frozen {
		sheet.all[i] = frozen.without(ledger.Exclusions)
		sheet.byID[frozen.ID] = sheet.all[i]
	}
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

// settled works out everything that follows from the rows and the ledger.
func (s *Sheet) settled() *Sheet {
	s.Rows = make([]*Row, 0, len(s.Rows))
	for _, row := range s.all {
		if !row.Spare || s.Ledger.Decisions[row.ID].Made() {
			s.Rows = append(s.Rows, row)
		}
	}
	s.Tally = s.count()
	s.standing = s.findStanding()
	if s.hardware != "" {
		s.Rows = slices.DeleteFunc(s.Rows, s.hides)
		s.Tally = s.count()
	}
	return s
}

func (s *Sheet) hides(row *Row) bool {
	return s.hardware != "" && !strings.EqualFold(row.Hardware, s.hardware)
}

// Row returns the row with that id, spare or not, or nil.
func (s *Sheet) Row(id RowID) *Row { return s.byID[id] }

// WithSpares returns the rows in the files and every spare one.
func (s *Sheet) WithSpares() []*Row { return slices.DeleteFunc(slices.Clone(s.all), s.hides) }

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
