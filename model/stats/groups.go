package stats

import (
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// SameLevelChance is how likely groups of one level are to have means this far apart, by a one-way
// analysis of variance. It is 1 where fewer than two values are left to show the spread within a group.
func SameLevelChance(groups [][]float64) float64 {
	all := slices.Concat(groups...)
	betweenDegrees, withinDegrees := float64(len(groups)-1), float64(len(all)-len(groups))
	if betweenDegrees < 1 || withinDegrees < 2 {
		return 1
	}
	grand := Mean(all)
	var between, within float64
	for _, group := range groups {
		mean := Mean(group)
		between += float64(len(group)) * (mean - grand) * (mean - grand)
		for _, value := range group {
			within += (value - mean) * (value - mean)
		}
	}
	if between == 0 {
		return 1
	}
	// This is the tail of the F distribution, in a form that holds where the groups have no spread.
	return distuv.Beta{Alpha: withinDegrees / 2, Beta: betweenDegrees / 2}.CDF(within / (within + between))
}
