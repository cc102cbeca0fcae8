package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/model/words"
)

// Signoff is a person's word on a whole model. The zero Signoff is none.
type Signoff struct {
	Skip bool `json:"skip,omitzero"`
	Note
	Digest string `json:"digest"`
}

// Standing is where a model's sign-off stands.
type Standing string

// The standings.
const (
	Pending   Standing = "pending"
	Signed    Standing = "signed"
	Stale     Standing = "stale"
	Skipped   Standing = "skipped"
	NotNeeded Standing = "not-needed"
)

// Awaited reports whether somebody still has to sign.
func (s Standing) Awaited() bool { return s == Pending || s == Stale }

// Standing returns where the model's sign-off stands.
func (s *Sheet) Standing() Standing { return s.standing }

// findStanding never makes a skip stale: it writes nothing, whatever the evidence becomes.
func (s *Sheet) findStanding() Standing {
	signoff := s.Ledger.Signoff
	switch {
	case signoff.Skip:
		return Skipped
	case signoff.Digest != "" && s.Tally.Undecided() == 0 && signoff.Digest == s.Digest():
		return Signed
	case s.Tally.Total == 0 && len(s.Ledger.Exclusions) == 0:
		return NotNeeded
	case signoff.Digest != "":
		return Stale
	}
	return Pending
}

// OnBehalf reports whether whoever signed or skipped is not a listed owner.
func (s *Sheet) OnBehalf() bool {
	return s.Ledger.Signoff.Digest != "" && len(s.Owners) > 0 && !s.OwnedBy(s.Ledger.Signoff.By)
}

// Signer names who signed or skipped, and for whom.
func (s *Sheet) Signer() string {
	return s.Ledger.Signoff.By + words.If(s.OnBehalf(), " on behalf of "+strings.Join(s.Owners, ", "))
}

// Digest covers the window's evidence, the decisions and the exclusions, but not where a number sits
// in its file, nor who decided. Saved sign-offs depend on it, so it must never change.
func (s *Sheet) Digest() string {
	var record []byte
	text := func(texts ...string) {
		for _, t := range texts {
			record = append(binary.AppendUvarint(record, uint64(len(t))), t...)
		}
	}
	number := func(numbers ...Number) {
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
	for _, exclusion := range s.Ledger.Exclusions {
		text(string(exclusion.Row), exclusion.Hardware, exclusion.Reason, exclusion.Link, strings.Join(exclusion.Nights, " "))
		fold()
	}
	for _, row := range s.listed {
		decision := s.Decision(row)
		text(string(row.ID), string(row.Status), row.Basis().LeftOut, string(decision.Verb), decision.Reason, decision.Link, words.If(row.Asserted(), "asserted"))
		number(row.Baseline, row.Mean, row.CVPct, Some(float64(row.N)), row.Candidate, row.Proposed, decision.Value)
		fold()
	}
	return hex.EncodeToString(digest[:16])
}

func (s *Sheet) signoffPatch(signoff Signoff) Patch {
	return Patch{Signoffs: []SignoffChange{{Model: s.Model, Seen: s.Digest(), Old: s.Ledger.Signoff, New: signoff}}}
}

// checkWhole refuses to vouch for rows that a scope hides.
func (s *Sheet) checkWhole() error {
	if slices.ContainsFunc(s.listed, s.hides) {
		return fmt.Errorf("a sign-off covers all of %s, on every hardware; leave --hardware out", s.Model)
	}
	return nil
}

// Sign signs the model; every row that awaits a decision must have one.
func (s *Sheet) Sign(note Note) (Patch, error) {
	if err := s.checkWhole(); err != nil {
		return Patch{}, err
	}
	undecided := s.Where(s.Undecided)
	if len(undecided) > 0 {
		return Patch{}, fmt.Errorf("%s has %s still undecided, first %s; decide every row, or skip the model",
			s.Model, words.Count(len(undecided), "row"), undecided[0].Title())
	}
	return s.signoffPatch(Signoff{Note: note, Digest: s.Digest()}), nil
}

// Skip takes the model out of this update: none of its rows is written.
func (s *Sheet) Skip(note Note) (Patch, error) {
	if err := cmp.Or(s.checkWhole(), note.check(true, "skipping a model")); err != nil {
		return Patch{}, err
	}
	return s.signoffPatch(Signoff{Skip: true, Note: note, Digest: s.Digest()}), nil
}

// Unsign withdraws a sign-off or a skip.
func (s *Sheet) Unsign() Patch { return s.signoffPatch(Signoff{}) }

// Unskipped returns the sheet as signing would leave it, for showing what that means.
func (s *Sheet) Unskipped() *Sheet {
	ledger := s.Ledger
	ledger.Signoff = Signoff{}
	return s.With(ledger)
}

// Signatures counts the models that are signed or skipped, and those that need to be.
func (r *Review) Signatures() (done, needed int) {
	for _, sheet := range r.Sheets {
		if sheet.Standing() != NotNeeded {
			needed++
			if !sheet.Standing().Awaited() {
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
	for _, sheet := range r.Sheets {
		if !sheet.Standing().Awaited() {
			continue
		}
		who := strings.Join(sheet.Owners, " or ")
		if who == "" {
			who = "anyone"
		}
		if models[who] == nil {
			owners = append(owners, who)
		}
		models[who] = append(models[who], sheet.Model)
	}
	for i, who := range owners {
		owners[i] = fmt.Sprintf("%s (%s)", who, strings.Join(models[who], ", "))
	}
	return owners
}
