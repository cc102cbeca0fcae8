package change

import (
	"iter"
	"slices"
)

// A cut is the index of the first build of a segment. Lists of cuts ascend.

// segments yields the parts into which cuts divide [lo, hi).
func segments(cuts []int, lo, hi int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start := lo
		next, _ := slices.BinarySearch(cuts, lo+1)
		for ; next < len(cuts) && cuts[next] < hi; next++ {
			if !yield(start, cuts[next]) {
				return
			}
			start = cuts[next]
		}
		if start < hi {
			yield(start, hi)
		}
	}
}

// sides bounds the two segments that meet at cuts[k] in a series of n builds,
// taking at most limit builds of each.
func sides(cuts []int, k, n, limit int) (lo, hi int) {
	lo, hi = max(cuts[k]-limit, 0), min(cuts[k]+limit, n)
	if k > 0 {
		lo = max(lo, cuts[k-1])
	}
	if k+1 < len(cuts) {
		hi = min(hi, cuts[k+1])
	}
	return lo, hi
}

// healthy appends values[lo:hi] to dst, without the outliers.
func healthy(dst, values []float64, outliers []int, lo, hi int) []float64 {
	for i := lo; i < hi; i++ {
		if _, found := slices.BinarySearch(outliers, i); !found {
			dst = append(dst, values[i])
		}
	}
	return dst
}
