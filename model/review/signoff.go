package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Signoff is a person's word on a whole model. The zero Signoff is none.
type Signoff struct {
	Skip bool `json:"skip,omitzero"`
	Note
	Digest string `json:"digest"`
}

// SignoffState is where a model's sign-off stands.
type SignoffState string

// The states of a sign-off.
const (
	Pending   SignoffState = "pending"
	Signed    SignoffState = "signed"
	Stale     SignoffState = "stale"
	Skipped   SignoffState = "skipped"
	NotNeeded SignoffState = "not-needed"
	NoRuns    SignoffState = "no-runs" // there is nothing to sign, because nothing was measured
	// NoBaselines is the state of a model that is measured, until somebody adopts it.
	NoBaselines SignoffState = "no-baselines"
)

// Awaited reports whether somebody still has to sign.
func (s SignoffState) Awaited() bool { return s == Pending || s == Stale }

// SignoffState returns where the model's sign-off stands.
func (m *ModelReview) SignoffState() SignoffState { return m.signoffState }

// findSignoffState never calls a skip stale, since a skipped model writes nothing whatever its evidence becomes.
func (m *ModelReview) findSignoffState() SignoffState {
	signoff := m.Answers.Signoff
	switch {
	case signoff.Skip:
		return Skipped
	case signoff.Digest != "" && m.Tally.Undecided() == 0 && signoff.Digest == m.Digest():
		return Signed
	case len(m.listed) == 0:
		return NoBaselines
	case m.Tally.Total == 0 && len(m.Answers.Exclusions) == 0 && m.HasNoRuns():
		return NoRuns
	case m.Tally.Total == 0 && len(m.Answers.Exclusions) == 0:
		return NotNeeded
	case signoff.Digest != "":
		return Stale
	}
	return Pending
}

// HasNoRuns reports whether none of the model's baselines has a valid run in the window.
func (m *ModelReview) HasNoRuns() bool {
	hasRuns := func(row *model.Row) bool { return row.Status != model.NoData }
	return len(m.listed) > 0 && !slices.ContainsFunc(m.listed, hasRuns)
}

// OnBehalf reports whether whoever signed or skipped is not a listed owner.
func (m *ModelReview) OnBehalf() bool {
	return m.Answers.Signoff.Digest != "" && len(m.Owners) > 0 && !m.OwnedBy(m.Answers.Signoff.By)
}

// Signer names who signed or skipped, and for whom.
func (m *ModelReview) Signer() string {
	if m.OnBehalf() {
		return m.Answers.Signoff.By + " on behalf of " + strings.Join(m.Owners, ", ")
	}
	return m.Answers.Signoff.By
}

func (m *ModelReview) signoffPatch(signoff Signoff) Patch {
	return Patch{Signoffs: []SignoffChange{{Model: m.Name, Seen: m.Digest(), Old: m.Answers.Signoff, New: signoff}}}
}

// checkWhole refuses to vouch for rows that a scope hides.
func (m *ModelReview) checkWhole() error {
	if slices.ContainsFunc(m.listed, m.hides) {
		return fmt.Errorf("a sign-off covers all of %s, on every hardware; leave --hardware out", m.Name)
	}
	return nil
}

// Sign signs the model; every row that awaits a decision must have one.
func (m *ModelReview) Sign(note Note) (Patch, error) {
	if err := m.checkWhole(); err != nil {
		return Patch{}, err
	}
	if err := note.check(false, ""); err != nil {
		return Patch{}, err
	}
	undecided := m.Where(m.Undecided)
	if len(undecided) > 0 {
		return Patch{}, fmt.Errorf("%s has %s still undecided, first %s; decide every row, or skip the model",
			m.Name, words.Count(len(undecided), "row"), undecided[0].Title())
	}
	return m.signoffPatch(Signoff{Note: note, Digest: m.Digest()}), nil
}

// Skip takes the model out of this update: none of its rows is written.
func (m *ModelReview) Skip(note Note) (Patch, error) {
	if err := cmp.Or(m.checkWhole(), note.check(true, "skipping a model")); err != nil {
		return Patch{}, err
	}
	return m.signoffPatch(Signoff{Skip: true, Note: note, Digest: m.Digest()}), nil
}

// Unsign withdraws a sign-off or a skip.
func (m *ModelReview) Unsign() Patch { return m.signoffPatch(Signoff{}) }

// Unskipped returns the model as signing would leave it, for showing what that means.
func (m *ModelReview) Unskipped() *ModelReview {
	answers := m.Answers
	answers.Signoff = Signoff{}
	return m.With(answers)
}

// Finished reports whether no sign-off is pending. A stale one counts as given.
func (r *Review) Finished() bool {
	return !slices.ContainsFunc(r.Models, func(m *ModelReview) bool { return m.SignoffState() == Pending })
}

// Signatures counts the models that are signed or skipped, and those that need to be.
func (r *Review) Signatures() (done, needed int) {
	for _, m := range r.Models {
		if !slices.Contains([]SignoffState{NotNeeded, NoRuns, NoBaselines}, m.SignoffState()) {
			needed++
			if !m.SignoffState().Awaited() {
				done++
			}
		}
	}
	return done, needed
}

// Awaited lists who still has to sign, each with their models.
func (r *Review) Awaited() []string {
	isAwaited := func(m *ModelReview) bool { return m.SignoffState().Awaited() }
	who := func(m *ModelReview) string { return cmp.Or(strings.Join(m.Owners, " or "), "anyone") }
	var owners []string
	for _, theirs := range model.GroupBy(model.Where(r.Models, isAwaited), who) {
		owners = append(owners, fmt.Sprintf("%s (%s)", who(theirs[0]), strings.Join(namesOf(theirs), ", ")))
	}
	return owners
}
