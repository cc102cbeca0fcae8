package model

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// RowID is a short digest of a row's identity.
type RowID string

// Address is the identity of a number in the baseline files. It survives
// reordering and reformatting, unlike a pointer.
type Address struct {
	File     string `json:"file"`
	Test     string `json:"test"`
	Case     string `json:"case"`
	Step     string `json:"step,omitempty"` // comma-separated if the number gates several
	Hardware string `json:"hardware,omitempty"`
	Metric   string `json:"metric"`
}

// ID digests the address. Saved reviews depend on it, so it must never change.
func (a Address) ID() RowID {
	sum := sha256.Sum256([]byte(strings.Join([]string{a.File, a.Test, a.Case, a.Step, a.Hardware, a.Metric}, "\x00")))
	return RowID(hex.EncodeToString(sum[:6]))
}

// Slot is one number in a baseline file, or a place where one could be added.
type Slot struct {
	Address
	Config   string `json:"config"` // the case and step, as people read them
	Pointer  string `json:"pointer"`
	Element  string `json:"element,omitempty"` // its index or key, if the metric holds a list or an object
	Baseline Number `json:"baseline"`
	// Spelling and NextMetric let an edit be taken back byte for byte.
	Spelling   string `json:"spelling,omitempty"`
	NextMetric string `json:"next_metric,omitempty"`
	// Bucket is the file's own label for the hardware; "" where it has no such level.
	Bucket string `json:"bucket,omitempty"`
	// OnDefault means that Hardware is the model's default, so the number may move in or out of a bucket.
	OnDefault  bool `json:"on_default,omitzero"`
	Unasserted bool `json:"unasserted,omitzero"`
	Disabled   bool `json:"disabled,omitzero"`
	// Spare is a metric that the runs have and the file lacks. Ungated means that its case has no baseline at all.
	Spare   bool `json:"spare,omitzero"`
	Ungated bool `json:"ungated,omitzero"`
}

// Asserted reports whether a gate checks the number.
func (s *Slot) Asserted() bool { return !s.Unasserted && !s.Disabled }

// Location is the FILE#POINTER that names the slot on the command line.
func (s *Slot) Location() string { return s.File + "#" + s.Pointer }

// IndexedMetric spells the metric with its place in a list, as "mean_ttft_ms[2]".
func (s *Slot) IndexedMetric() string {
	if s.Element == "" {
		return s.Metric
	}
	return s.Metric + "[" + s.Element + "]"
}

// Title names the slot within its model.
func (s *Slot) Title() string { return s.Config + " " + s.Metric }

// SameCase reports whether both slots belong to one case on one hardware.
func (s *Slot) SameCase(other *Slot) bool {
	return s.File == other.File && s.Test == other.Test && s.Case == other.Case && s.Hardware == other.Hardware
}
