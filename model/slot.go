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
	// Spelling, Blank and NextMetric let an edit be taken back byte for byte.
	// Blank is the metric's list or object as written, with null for every number.
	Spelling   string `json:"spelling,omitempty"`
	Blank      string `json:"blank,omitempty"`
	NextMetric string `json:"next_metric,omitempty"`
	// Workload digests what the case asks of a run, such as its prompts and warm-up.
	Workload string `json:"workload,omitempty"`
	// Bucket is the file's own label for the hardware; "" where it has no such level.
	Bucket string `json:"bucket,omitempty"`
	// OnDefault means that Hardware is the model's default, so the number may move in or out of a bucket.
	OnDefault bool `json:"on_default,omitzero"`
	// NameHardware is set where the model has rows for more than one hardware.
	NameHardware bool `json:"name_hardware,omitzero"`
	Unasserted   bool `json:"unasserted,omitzero"`
	Disabled     bool `json:"disabled,omitzero"`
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

// Label is Config, with the hardware where that tells rows apart.
func (s *Slot) Label() string {
	if s.NameHardware && s.Hardware != "" {
		return s.Config + " · " + s.Hardware
	}
	return s.Config
}

// Title names the slot within its model.
func (s *Slot) Title() string { return s.Label() + " " + s.Metric }

// SameBlock reports whether both slots are in one baseline block: one case, on one hardware.
func (s *Slot) SameBlock(other *Slot) bool { return s.File == other.File && s.block() == other.block() }

func (s *Slot) block() string {
	parent := func(pointer string) string { return pointer[:max(0, strings.LastIndexByte(pointer, '/'))] }
	if s.Element != "" {
		return parent(parent(s.Pointer))
	}
	return parent(s.Pointer)
}
