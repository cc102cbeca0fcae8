package model

import (
	"cmp"
	"hash/fnv"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// InOrder sorts one case's runs by their builds' order, then by time, and removes those that were given twice.
func InOrder(runs []*Run) []*Run {
	// Runs in a build go first, so that of two copies the one that knows its build stays.
	slices.SortFunc(runs, func(a, b *Run) int {
		if a.At != b.At {
			return cmp.Compare(a.At, b.At)
		}
		return cmp.Or(strings.Compare(b.Build.ID, a.Build.ID), strings.Compare(a.File, b.File))
	})
	kept := runs[:0]
	for simultaneous := range stretches(runs, func(a, b *Run) bool { return a.At == b.At }) {
		kept = append(kept, withoutCopies(simultaneous)...)
	}
	slices.SortStableFunc(kept, func(a, b *Run) int { return InTime(a.Build, b.Build) })
	return kept
}

// stretches yields each longest stretch of neighbouring runs that are alike.
func stretches(runs []*Run, alike func(a, b *Run) bool) iter.Seq[[]*Run] {
	return func(yield func([]*Run) bool) {
		for len(runs) > 0 {
			end := 1
			for end < len(runs) && alike(runs[0], runs[end]) {
				end++
			}
			if !yield(runs[:end]) {
				return
			}
			runs = runs[end:]
		}
	}
}

// fingerprints holds, for each metric, a sum that is equal for the same values in any order.
type fingerprints map[string]uint64

// add takes in a run's readings, and returns a fingerprint of the run alone.
func (f fingerprints) add(run *Run) (own uint64) {
	for i, metric := range run.Metrics {
		hash := fnv.New64a()
		reading := strconv.AppendUint([]byte(metric+"\x00"+run.Failure), math.Float64bits(run.Values[i]), 16)
		_, _ = hash.Write(reading)
		mixed := hash.Sum64() * (hash.Sum64()>>32 | 1)
		f[metric] += mixed
		own += mixed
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
		if i > mostMetrics || !run.Sparse || run.File != runs[0].File {
			return false
		}
		if slices.ContainsFunc(runs[:i], func(other *Run) bool { return other.Metrics[0] == run.Metrics[0] }) {
			return false
		}
	}
	return true
}

// filePart is what one file says about one build at one time.
type filePart struct {
	file, build string
	prints      fingerprints
}

// copiedMetrics returns the metrics that the part only repeats from earlier files.
func (p filePart) copiedMetrics(earlier []filePart) map[string]bool {
	copied := map[string]bool{}
	for _, other := range earlier {
		sameBuild := p.build == "" || p.build == other.build
		if other.file != p.file && sameBuild && p.prints.repeats(other.prints) {
			for metric := range other.prints {
				copied[metric] = true
			}
		}
	}
	return copied
}

// withoutCopies takes simultaneous runs, sorted by build and file. What one file repeats of
// another is a copy, unless they name different builds; equal lines within one file are separate
// runs. The rest are ordered by fingerprint, since ordering by value would fake a trend.
func withoutCopies(runs []*Run) []*Run {
	if len(runs) == 1 || areOneLine(runs) {
		return runs
	}
	var earlier []filePart
	var kept []*Run
	own := make(map[*Run]uint64, len(runs))
	samePart := func(a, b *Run) bool { return a.File == b.File && a.Build.ID == b.Build.ID }
	for together := range stretches(runs, samePart) {
		part := filePart{file: together[0].File, build: together[0].Build.ID, prints: fingerprints{}}
		for _, run := range together {
			own[run] = part.prints.add(run)
		}
		copied := part.copiedMetrics(earlier)
		isNew := func(metric string) bool { return !copied[metric] }
		for _, run := range together {
			if len(run.Metrics) == 0 || slices.ContainsFunc(run.Metrics, isNew) {
				kept = append(kept, run)
			}
		}
		earlier = append(earlier, part)
	}
	slices.SortStableFunc(kept, func(a, b *Run) int {
		return cmp.Or(cmp.Compare(own[a], own[b]), strings.Compare(a.Build.Commit, b.Build.Commit))
	})
	return kept
}
