// Package change tells steps, lone outliers and slow drift from the noise of benchmark series.
// docs/steps.md describes the method and its limits.
package change

import (
	"cmp"
	"slices"
)

// Direction says which way a series is better.
type Direction int

// The directions. A change times its direction is positive if it is for the worse.
const (
	HigherIsBetter Direction = -1
	Unknown        Direction = 0
	LowerIsBetter  Direction = 1
)

// Series is one measurement over builds. A suite is the series that each build measures on the same machine.
type Series struct {
	Builds  []int     // each value's build, as its place in the history; strictly ascending from 0
	Values  []float64 // finite and non-negative
	Better  Direction
	MinStep float64 // the least step that counts, as a fraction
}

// Step is a change of level. Its indexes are into the series' values.
type Step struct {
	Index  int     `json:"index"`  // the first value at the new level
	Before float64 `json:"before"` // the level just before, without outliers
	After  float64 `json:"after"`
	// Confirmed is the value with which the evidence first sufficed. It is 0 if no one value did,
	// and in reviews of formats 1 and 2.
	Confirmed int `json:"confirmed,omitzero"`
	// Undone is the value that showed the series to be back at its old level, or 0.
	Undone int `json:"undone,omitzero"`
}

// Analysis is what a series holds besides noise.
type Analysis struct {
	// Steps ascend by Index. The return from a step is a step too.
	Steps []Step `json:"steps,omitempty"`
	// Bursts were confirmed as steps for the worse, and then undone too soon to count as lasting.
	Bursts []Step `json:"bursts,omitempty"`
	// Outliers are the ascending indexes of lone values far from their level, on either side, the newest included.
	// So are the values of a one-off burst, but not those of a series that flaps between two levels.
	Outliers []int `json:"outliers,omitempty"`
	// Trend is the slow drift that steps do not explain, first value to last, as
	// a signed fraction of the level. It is 0 unless significant and material.
	Trend float64 `json:"trend,omitzero"`
}

// Analyze analyses each series of a suite, in whatever order they come. It does not modify them.
//
// Two searches make one list of steps. The replay takes the builds in order, each with only those before it, so it
// confirms a clear step on its second build and never moves it. The segmentation looks at the whole history, and adds
// the steps that only many builds show.
func Analyze(suite []Series) []Analysis {
	var members []*member
	for place, s := range suite {
		if len(s.Values) >= minValues {
			members = append(members, &member{Series: s, place: place})
		}
	}
	// A sum depends on the order of its terms, in the last digit.
	slices.SortFunc(members, func(a, b *member) int {
		return cmp.Or(slices.Compare(a.Values, b.Values), slices.Compare(a.Builds, b.Builds), int(a.Better-b.Better))
	})
	segment(members)
	confirmed := replay(members)
	analyses := make([]Analysis, len(suite))
	for _, m := range members {
		analyses[m.place] = m.describe(confirmed)
	}
	return analyses
}
