package results

import (
	"cmp"
	"fmt"
	"slices"
)

// dropShortfalls drops the runs that completed fewer requests than an earlier run of their series, where the file does
// not say how many were asked for. A smaller number that several runs in a row all have was chosen, and counts.
func dropShortfalls(all []*Result, maxFailedPct float64) {
	const chosenAfter = 5 // runs
	bySeries := map[[3]string][]int{}
	for i, result := range all {
		if subject := result.Subject; result.traits.unchecked > 0 {
			series := [...]string{subject.Model, subject.Key(), subject.Hardware}
			bySeries[series] = append(bySeries[series], i)
		}
	}
	for _, places := range bySeries {
		slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(all[a].At, all[b].At) })
		asked := 0.0
		for start, end := 0, 0; start < len(places); start = end {
			completed := all[places[start]].traits.unchecked
			for end < len(places) && all[places[end]].traits.unchecked == completed {
				end++
			}
			if completed > asked || end-start >= chosenAfter {
				asked = completed
			}
			if 100*(asked-completed)/asked <= maxFailedPct {
				continue
			}
			reason := fmt.Sprintf("only %.0f requests completed, and %.0f before", completed, asked)
			for _, i := range places[start:end] {
				all[i] = all[i].Failed(reason)
			}
		}
	}
}
