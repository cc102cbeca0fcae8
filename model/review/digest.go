package review

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"strings"

	"plumbline/model"
)

// Digest covers the window's evidence, the decisions and the exclusions, but not where a number sits
// in its file, nor who decided. Saved sign-offs depend on it, so it must never change.
func (m *ModelReview) Digest() string {
	var d digester
	for _, exclusion := range m.Answers.Exclusions {
		d.text(string(exclusion.Row), exclusion.Hardware, exclusion.Reason, exclusion.Link)
		d.text(strings.Join(exclusion.Builds, " "))
		if exclusion.Acknowledged {
			d.text("acknowledged")
		}
		if exclusion.ReachBack {
			d.text("reach back")
		}
		d.endRecord()
	}
	for _, row := range m.listed {
		decision := m.Decision(row)
		d.text(string(row.ID), string(row.Status), BasisOf(row).LeftOut)
		d.text(string(decision.Verb), decision.Reason, decision.Link)
		d.flag("asserted", row.Asserted())
		d.number(row.Baseline, row.Mean, row.CVPct, model.Some(float64(row.N)))
		d.number(row.Candidate, row.Proposed, decision.Value)
		d.endRecord()
	}
	return hex.EncodeToString(d.sum[:16])
}

// digester hashes each record alone and combines the hashes by XOR, so that their order does not count.
type digester struct {
	record []byte
	sum    [sha256.Size]byte
}

func (d *digester) text(texts ...string) {
	for _, text := range texts {
		d.record = binary.AppendUvarint(d.record, uint64(len(text)))
		d.record = append(d.record, text...)
	}
}

func (d *digester) flag(name string, set bool) {
	if set {
		d.text(name)
	} else {
		d.text("")
	}
}

func (d *digester) number(numbers ...model.Number) {
	for _, number := range numbers {
		d.flag("n", number.Known)
		d.record = binary.BigEndian.AppendUint64(d.record, math.Float64bits(number.Value))
	}
}

func (d *digester) endRecord() {
	for i, b := range sha256.Sum256(d.record) {
		d.sum[i] ^= b
	}
	d.record = d.record[:0]
}
