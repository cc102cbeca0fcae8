package review

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"plumbline/model"
)

// Evidence is one model's frozen rows. Its JSON heads the file that they are saved in.
type Evidence struct {
	Name   string       `json:"model"`
	Order  int          `json:"order"` // its place in a saved review
	Owners []string     `json:"owners"`
	Window model.Window `json:"window"`
	Rule   model.Rule   `json:"rule"` // before any metric's own settings
	Frozen []*model.Row `json:"-"`
	// Others are the series without a baseline that have moved. They count in incidents, and nobody decides them.
	Others []*model.Row `json:"-"`
	// LoadAddable returns the rows that could be added, and may be nil. They far outnumber
	// the others and are seldom wanted, so a store reads them on the first call.
	LoadAddable func() ([]*model.Row, error) `json:"-"`
	// Unadopted sums up the addable rows whose case has no baseline, so that listing them reads none.
	Unadopted []Unadopted `json:"unadopted,omitempty"`
	// OwnResults means that an owner refreshed the model from results that the review does not remember.
	OwnResults bool `json:"own_results,omitzero"`
	// Command gives its rows again, if it was refreshed alone and the review's own command does not.
	Command string `json:"command,omitempty"`
}

// AddableRows is LoadAddable without its error, for callers that can do without the rows.
func (e *Evidence) AddableRows() []*model.Row {
	if e.LoadAddable == nil {
		return nil
	}
	rows, _ := e.LoadAddable()
	return rows
}

// SetRows sorts rows into Frozen and LoadAddable.
func (e *Evidence) SetRows(rows []*model.Row) {
	addable := model.Where(rows, func(row *model.Row) bool { return row.Addable })
	e.Frozen = model.Without(rows, func(row *model.Row) bool { return row.Addable })
	e.LoadAddable = func() ([]*model.Row, error) { return addable, nil }
	e.Unadopted = e.findUnadopted(addable)
}

// Answers are what people have said about one model.
type Answers struct {
	Decisions  map[model.RowID]Decision
	Exclusions []Exclusion
	Signoff    Signoff
}

// Equal reports whether both hold the same decisions, exclusions and sign-off.
func (a Answers) Equal(b Answers) bool {
	return a.Signoff == b.Signoff && sameExclusions(a.Exclusions, b.Exclusions) && maps.Equal(a.Decisions, b.Decisions)
}

// ModelReview is one model in a review. It is never changed; Review.Apply makes new ones.
type ModelReview struct {
	*Evidence
	Answers Answers
	// Rows are the rows to show: those in the files, and the addable ones that somebody added.
	Rows  []*model.Row
	Tally Tally

	inFiles      rowSet
	others       rowSet
	addable      func() rowSet
	listed       []*model.Row // Rows, on every hardware
	hardware     string
	signoffState SignoffState
}

// rowSet is frozen rows, judged again where builds are left out.
type rowSet struct {
	rows []*model.Row
	byID map[model.RowID]*model.Row
}

func newRowSet(frozen []*model.Row, exclusions []Exclusion) rowSet {
	set := rowSet{rows: make([]*model.Row, len(frozen)), byID: make(map[model.RowID]*model.Row, len(frozen))}
	for i, row := range frozen {
		set.rows[i] = judgedWithout(row, exclusions)
		set.byID[row.ID] = set.rows[i]
	}
	return set
}

// NewModelReview joins evidence and answers.
func NewModelReview(evidence *Evidence, answers Answers) *ModelReview {
	m := &ModelReview{Evidence: evidence, Answers: answers, inFiles: newRowSet(evidence.Frozen, answers.Exclusions)}
	m.others = newRowSet(evidence.Others, answers.Exclusions)
	m.addable = sync.OnceValue(func() rowSet { return newRowSet(evidence.AddableRows(), answers.Exclusions) })
	return m.recomputed()
}

// With returns the model with other answers.
func (m *ModelReview) With(answers Answers) *ModelReview {
	if !sameExclusions(answers.Exclusions, m.Answers.Exclusions) {
		return NewModelReview(m.Evidence, answers)
	}
	next := *m
	next.Answers = answers
	return next.recomputed()
}

// DecidesBeyondFiles reports whether the answers have a decision on a row that is addable, or gone.
func (m *ModelReview) DecidesBeyondFiles() bool {
	for id := range m.Answers.Decisions {
		if m.inFiles.byID[id] == nil {
			return true
		}
	}
	return false
}

// recomputed works out everything that follows from the rows and the answers.
func (m *ModelReview) recomputed() *ModelReview {
	m.listed = slices.Clip(m.inFiles.rows)
	if m.DecidesBeyondFiles() {
		for _, row := range m.addable().rows {
			if m.HasAnswer(row) {
				m.listed = append(m.listed, row)
			}
		}
	}
	m.Rows = m.listed
	m.Tally = m.count(m.listed)
	m.signoffState = m.findSignoffState()
	if m.hardware != "" {
		m.Rows = model.Without(m.listed, m.hides)
		m.Tally = m.count(m.Rows)
	}
	return m
}

func (m *ModelReview) hides(row *model.Row) bool {
	return m.hardware != "" && !strings.EqualFold(row.Hardware, m.hardware)
}

// Row returns the row with that id, addable or not, or nil.
func (m *ModelReview) Row(id model.RowID) *model.Row {
	if row := m.inFiles.byID[id]; row != nil {
		return row
	}
	return m.addable().byID[id]
}

// ListedRow is Row, but nil for an addable one that nobody has added.
func (m *ModelReview) ListedRow(id model.RowID) *model.Row {
	if m.Answers.Decisions[id].Made() {
		return m.Row(id)
	}
	return m.inFiles.byID[id]
}

// WithAddable returns the rows in the files, and then every addable one.
func (m *ModelReview) WithAddable() []*model.Row {
	return slices.DeleteFunc(slices.Concat(m.inFiles.rows, m.addable().rows), m.hides)
}

// Decision returns the decision that holds for a row, or none.
func (m *ModelReview) Decision(row *model.Row) Decision {
	if decision, made := m.Answers.Decisions[row.ID]; made && decision.Basis == BasisOf(row) {
		return decision
	}
	return Decision{}
}

// Reopened returns the decision that was made on the row before its basis changed, or none.
func (m *ModelReview) Reopened(row *model.Row) Decision {
	if decision, made := m.Answers.Decisions[row.ID]; made && decision.Basis != BasisOf(row) {
		return decision
	}
	return Decision{}
}

// HasAnswer reports whether the row is decided, or was until it reopened.
func (m *ModelReview) HasAnswer(row *model.Row) bool { return m.Answers.Decisions[row.ID].Made() }

// Undecided reports whether the row awaits a decision and has none.
func (m *ModelReview) Undecided(row *model.Row) bool {
	return row.Status.Awaits() && !m.Decision(row).Made()
}

// HasWork reports whether some row is undecided in a model that is not skipped.
func (m *ModelReview) HasWork() bool { return m.Tally.Undecided() > 0 && m.SignoffState() != Skipped }

// Target is the value that a row is headed for: the decided one, or else the proposal.
func (m *ModelReview) Target(row *model.Row) model.Number {
	if decision := m.Decision(row); decision.Made() {
		return decision.Value
	}
	return row.Proposed
}

// Final is the number that the file should hold in the end.
func (m *ModelReview) Final(row *model.Row) model.Number {
	if decision := m.Decision(row); decision.Made() && !m.Answers.Signoff.Skip {
		return decision.Value
	}
	return row.Baseline
}

// Removes reports whether the row is to be taken out of its file.
func (m *ModelReview) Removes(row *model.Row) bool {
	return m.Decision(row).Verb == Remove && !m.Answers.Signoff.Skip
}

// Edits reports whether the row ends up with another number, or gone.
func (m *ModelReview) Edits(row *model.Row) bool {
	return m.Final(row) != row.Baseline || m.Removes(row)
}

// Loosens reports whether the row ends up weaker, or gone.
func (m *ModelReview) Loosens(row *model.Row) bool {
	return m.Removes(row) || row.Loosens(m.Final(row))
}

// KeepsRegression reports whether the row is a regression whose baseline is kept.
func (m *ModelReview) KeepsRegression(row *model.Row) bool {
	return row.Status == model.Regression && m.Final(row) == row.Baseline
}

// Where returns the rows that pass a test.
func (m *ModelReview) Where(test func(*model.Row) bool) []*model.Row {
	return model.Where(m.Rows, test)
}

// OwnedBy reports whether name is a listed owner.
func (m *ModelReview) OwnedBy(name string) bool {
	return slices.ContainsFunc(m.Owners, func(owner string) bool { return SamePerson(owner, name) })
}

// SamePerson compares two handles; case and a leading @ do not matter.
func SamePerson(a, b string) bool { return strings.EqualFold(loginOf(a), loginOf(b)) }

func loginOf(handle string) string { return strings.TrimPrefix(handle, "@") }
