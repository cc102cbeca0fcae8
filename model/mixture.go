package model

import (
	"slices"

	"plumbline/model/private"
)

// Mixture is a reason to doubt that a series' runs in the window are of one thing.
type Mixture struct {
	Kind   MixtureKind `json:"kind"`
	Name   string      `json:"name,omitempty"`
	Values []string    `json:"values,omitempty"`
	// Apart means that the runs are at separate levels, so that nothing is proposed from their mean.
	Apart bool `json:"apart,omitzero"`
}

// MixedBy is the mixture of runs that differ in a column or a setting. It hides the values that may be private.
func MixedBy(name string, values []string) Mixture {
	mixture := Mixture{Kind: MixedColumn, Name: name}
	for _, value := range values {
		mixture.Values = append(mixture.Values, private.Value(name, value))
	}
	return mixture
}

// MixtureKind says what a Mixture's Name and Values are.
type MixtureKind string

// The kinds.
const (
	MixedColumn    MixtureKind = "column"    // its name, and its values
	MixedFiles     MixtureKind = "files"     // a result file of each group
	MixedRuns      MixtureKind = "runs"      // nothing tells them apart
	MixedBaselines MixtureKind = "baselines" // the numbers that claim the same runs
	MixedCommits   MixtureKind = "commit"    // the old commit that the runs went back to
)

func (r *Row) isMixed() bool {
	return slices.ContainsFunc(r.AllSeries, func(s Series) bool { return len(s.Mixtures) > 0 })
}

// SeparateLevels returns the mixture that keeps the series from having one level; nil if there is none.
func (s *Series) SeparateLevels() *Mixture {
	if at := slices.IndexFunc(s.Mixtures, func(m Mixture) bool { return m.Apart }); at >= 0 {
		return &s.Mixtures[at]
	}
	return nil
}
