package model

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
)

// InOrder sorts one case's runs by time and removes those that were given twice.
// The result does not depend on the order of files or of lines.
func InOrder(runs []*Run) []*Run {
	// Runs in a build go first, so that of two copies the one that knows its build stays.
	slices.SortFunc(runs, func(a, b *Run) int {
		if a.At != b.At {
			return cmp.Compare(a.At, b.At)
		}
		return cmp.Or(strings.Compare(b.Build.ID, a.Build.ID), strings.Compare(a.File, b.File))
	})
	kept := runs[:0]
	for start, end := 0, 0; start < len(runs); start = end {
		for end < len(runs) && runs[end].At == runs[start].At {
			end++
		}
		kept = append(kept, withoutCopies(runs[start:end])...)
	}
	slices.SortStableFunc(kept, func(a, b *Run) int {
		if a.Build == b.Build {
			return 0
		}
		return cmp.Or(cmp.Compare(a.Build.Date, b.Build.Date), cmp.Compare(a.Build.Start, b.Build.Start), CompareBuilds(a.Build.ID, b.Build.ID))
	})
	return kept
}

// fingerprints holds, for each metric, a sum that is equal for the same values in any order.
type fingerprints map[string]uint64

// add takes in a run's readings, and returns a fingerprint of the run alone.
func (f fingerprints) add(run *Run) (own uint64) {
	for i, metric := range run.Metrics {
		hash := fnv.New64a()
		_, _ = hash.Write(strconv.AppendUint([]byte(metric+"\x00"+run.Failure), math.Float64bits(run.Values[i]), 16))
		mixed := hash.Sum64() * (hash.Sum64()>>32 | 1)
		f[metric], own = f[metric]+mixed, own+mixed
	}
	return own
}

// repeats reports whether every metric that two files share has the same values in both.
func (f fingerprints) repeats(other fingerprints) bool {
	for metric, sum := range f {
		if theirs, shared := other[metric]; shared && theirs != sum {
			return false
		}
	}
	return true
}

// areOneLine is true of the usual simultaneous runs: different metrics from one file, whose order does not matter.
func areOneLine(runs []*Run) bool {
	const mostMetrics = 32
	for i, run := range runs {
		if i > mostMetrics || !run.Sparse || run.File != runs[0].File || slices.ContainsFunc(runs[:i], func(other *Run) bool { return other.Metrics[0] == run.Metrics[0] }) {
			return false
		}
	}
	return true
}

// withoutCopies takes simultaneous runs, sorted by build and file. What one file repeats of
// another is a copy, unless they name different builds; equal lines within one file are separate
// runs. The rest are ordered by fingerprint, since ordering by value would fake a trend.
func withoutCopies(runs []*Run) []*Run {
	if len(runs) == 1 || areOneLine(runs) {
		return runs
	}
	type origin struct {
		file, build string
		prints      fingerprints
	}
	var earlier []origin
	var kept []*Run
	own := make(map[*Run]uint64, len(runs))
	for start, end := 0, 0; start < len(runs); start = end {
		this := origin{runs[start].File, runs[start].Build.ID, fingerprints{}}
		for ; end < len(runs) && runs[end].File == this.file && runs[end].Build.ID == this.build; end++ {
			own[runs[end]] = this.prints.add(runs[end])
		}
		copied := map[string]bool{}
		for _, other := range earlier {
			if other.file != this.file && (this.build == "" || this.build == other.build) && this.prints.repeats(other.prints) {
				for metric := range other.prints {
					copied[metric] = true
				}
			}
		}
		for _, run := range runs[start:end] {
			if len(run.Metrics) == 0 || slices.ContainsFunc(run.Metrics, func(metric string) bool { return !copied[metric] }) {
				kept = append(kept, run)
			}
		}
		earlier = append(earlier, this)
	}
	slices.SortStableFunc(kept, func(a, b *Run) int {
		return cmp.Or(cmp.Compare(own[a], own[b]), strings.Compare(a.Build.Commit, b.Build.Commit))
	})
	return kept
}
