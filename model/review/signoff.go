package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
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
)

// Awaited reports whether somebody still has to sign.
func (s SignoffState) Awaited() bool { return s == Pending || s == Stale }

// SignoffState returns where the model's sign-off stands.
func (m *ModelReview) SignoffState() SignoffState { return m.signoffState }

// findSignoffState never makes a skip stale: it writes nothing, whatever the evidence becomes.
func (m *ModelReview) findSignoffState() SignoffState {
	signoff := m.Answers.Signoff
	switch {
	case signoff.Skip:
		return Skipped
	case signoff.Digest != "" && m.Tally.Undecided() == 0 && signoff.Digest == m.Digest():
		return Signed
	case m.Tally.Total == 0 && len(m.Answers.Exclusions) == 0:
		return NotNeeded
	case signoff.Digest != "":
		return Stale
	}
	return Pending
}

// OnBehalf reports whether whoever signed or skipped is not a listed owner.
func (m *ModelReview) OnBehalf() bool {
	return m.Answers.Signoff.Digest != "" && len(m.Owners) > 0 && !m.OwnedBy(m.Answers.Signoff.By)
}

// Signer names who signed or skipped, and for whom.
func (m *ModelReview) Signer() string {
	return m.Answers.Signoff.By + words.If(m.OnBehalf(), " on behalf of "+strings.Join(m.Owners, ", "))
}

// Digest covers the window's evidence, the decisions and the exclusions, but not where a number sits
// in its file, nor who decided. Saved sign-offs depend on it, so it must never change.
func (m *ModelReview) Digest() string {
	var record []byte
	text := func(texts ...string) {
		for _, t := range texts {
			record = append(binary.AppendUvarint(record, uint64(len(t))), t...)
		}
	}
	number := func(numbers ...model.Number) {
		for _, n := range numbers {
			text(words.If(n.Known, "n"))
			record = binary.BigEndian.AppendUint64(record, math.Float64bits(n.Value))
		}
	}
	// Each row is hashed alone and the hashes are combined by XOR, so their order does not count.
	var digest [sha256.Size]byte
	fold := func() {
		for i, b := range sha256.Sum256(record) {
			digest[i] ^= b
		}
		record = record[:0]
	}
	for _, exclusion := range m.Answers.Exclusions {
		text(string(exclusion.Row), exclusion.Hardware, exclusion.Reason, exclusion.Link, strings.Join(exclusion.Builds, " "))
		fold()
	}
	for _, row := range m.listed {
		decision := m.Decision(row)
		text(string(row.ID), string(row.Status), BasisOf(row).LeftOut, string(decision.Verb), decision.Reason, decision.Link, words.If(row.Asserted(), "asserted"))
		number(row.Baseline, row.Mean, row.CVPct, model.Some(float64(row.N)), row.Candidate, row.Proposed, decision.Value)
		fold()
	}
	return hex.EncodeToString(digest[:16])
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

// Signatures counts the models that are signed or skipped, and those that need to be.
func (r *Review) Signatures() (done, needed int) {
	for _, m := range r.Models {
		if m.SignoffState() != NotNeeded {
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
	var owners []string
	models := map[string][]string{}
	for _, m := range r.Models {
		if !m.SignoffState().Awaited() {
			continue
		}
		who := strings.Join(m.Owners, " or ")
		if who == "" {
			who = "anyone"
		}
		if models[who] == nil {
			owners = append(owners, who)
		}
		models[who] = append(models[who], m.Name)
	}
	for i, who := range owners {
		owners[i] = fmt.Sprintf("%s (%s)", who, strings.Join(models[who], ", "))
	}
	return owners
}
