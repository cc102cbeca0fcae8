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
	Load     string `json:"step,omitempty"` // comma-separated if the number gates several
	Hardware string `json:"hardware,omitempty"`
	Metric   string `json:"metric"`
}

// InAnyFile is the address without its file, by which a number is recognised after that is renamed.
func (a Address) InAnyFile() Address {
	a.File = ""
	return a
}

// ID digests the address. Saved reviews depend on it, so it must never change.
func (a Address) ID() RowID {
	parts := []string{a.File, a.Test, a.Case, a.Load, a.Hardware, a.Metric}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return RowID(hex.EncodeToString(sum[:6]))
}

// BaselineRef is one number in a baseline file, or a place where one could be added.
type BaselineRef struct {
	Address
	Config   string `json:"config"` // the case and load, as people read them
	Pointer  string `json:"pointer"`
	Element  string `json:"element,omitempty"` // its index or key, if the metric holds a list or an object
	Baseline Number `json:"baseline"`
	AsWritten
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
	// Addable is a metric that the runs have and the file lacks.
	Addable bool `json:"spare,omitzero"`
	// Ungated means that an addable metric's case has no baseline at all.
	Ungated bool `json:"ungated,omitzero"`
	// NewLevels is how many objects and lists must be made for an addable metric in a file that a [[layout]] reads.
	NewLevels int `json:"new_levels,omitzero"`
	// FlatHardware, on a metric that would open a bucket beside numbers in none, is the hardware of those.
	FlatHardware string `json:"flat_hardware,omitempty"`
	// Declared means that a [[layout]] read it, and Fixed that it cannot be removed from its file.
	Declared bool `json:"declared,omitzero"`
	Fixed    bool `json:"fixed,omitzero"`
	// Whole means that its file has a whole number there, and keeps one where that is within 1%.
	Whole bool `json:"whole,omitzero"`
}

// AsWritten is how the file spelled a number. Only the editor reads it, to take an edit back byte for byte.
type AsWritten struct {
	// Spelling is the number's text, unless that is the shortest one.
	Spelling string `json:"spelling,omitempty"`
	// Blank is the metric's list or object, with null for every number.
	Blank string `json:"blank,omitempty"`
	// NextMetric is the key that follows the metric's.
	NextMetric string `json:"next_metric,omitempty"`
	// Block is all of the case's baselines, with null for every number. Only the first of each hardware has it.
	Block string `json:"block,omitempty"`
}

// Enforcement says whether anything fails on a project's baselines.
type Enforcement int

// Only under Enforced may a text claim that a gate asserts a value.
const (
	EnforcementUnknown Enforcement = iota
	Enforced
	NotEnforced
)

// Asserted reports whether the number's file leaves it switched on. Whether any gate reads it is an Enforcement.
func (ref *BaselineRef) Asserted() bool { return !ref.Unasserted && !ref.Disabled }

// Location is the FILE#POINTER that names the baseline on the command line.
func (ref *BaselineRef) Location() string { return ref.File + "#" + ref.Pointer }

// IndexedMetric spells the metric with its place in a list, as "mean_ttft_ms[2]".
func (ref *BaselineRef) IndexedMetric() string {
	if ref.Element == "" {
		return ref.Metric
	}
	return ref.Metric + "[" + ref.Element + "]"
}

// Label is Config, with the hardware where that tells rows apart.
func (ref *BaselineRef) Label() string {
	if ref.NameHardware && ref.Hardware != "" {
		return ref.Config + " · " + ref.Hardware
	}
	return ref.Config
}

// Title names the baseline within its model.
func (ref *BaselineRef) Title() string { return ref.Label() + " " + ref.Metric }

// SameBlock reports whether both baselines are in one baseline block: one case, on one hardware.
func (ref *BaselineRef) SameBlock(other *BaselineRef) bool {
	// A number that may not be removed can stand apart from those that may be added, as SGLang's totals do.
	sameCase := ref.Test == other.Test && ref.Case == other.Case && ref.Bucket == other.Bucket
	return ref.File == other.File && (ref.block() == other.block() || sameCase && (ref.Fixed || other.Fixed))
}

func (ref *BaselineRef) block() string {
	parent := func(pointer string) string { return pointer[:max(0, strings.LastIndexByte(pointer, '/'))] }
	if ref.Element != "" {
		return parent(parent(ref.Pointer))
	}
	return parent(ref.Pointer)
}
