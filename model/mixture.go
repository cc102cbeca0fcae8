package model

import "slices"

// Mixture is a reason to doubt that a series' runs in the window are of one thing.
type Mixture struct {
	Kind   MixtureKind `json:"kind"`
	Name   string      `json:"name,omitempty"`
	Values []string    `json:"values,omitempty"`
}

// MixtureKind says what a Mixture's Name and Values are.
type MixtureKind string

// The kinds.
const (
	MixedColumn    MixtureKind = "column"    // its name, and its values
	MixedFiles     MixtureKind = "files"     // a result file of each group
	MixedBaselines MixtureKind = "baselines" // the numbers that claim the same runs
	MixedCommits   MixtureKind = "commit"    // the old commit that the runs went back to
)

func (r *Row) isMixed() bool {
	return slices.ContainsFunc(r.AllSeries, func(s Series) bool { return len(s.Mixtures) > 0 })
}
