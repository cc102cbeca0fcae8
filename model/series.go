package model

import (
	"math"
	"slices"
	"sort"

	"plumbline/model/change"
	"plumbline/model/stats"
)

// Series is one metric's history on one load, in history's order: see InTime.
type Series struct {
	Load    string
	Builds  []*Build // parallel to Values
	Values  []float64
	Drops   []Drop       // the window's dropped runs
	Partial []PartialRun // the window's runs that count in spite of failed requests
	Drift   []Drift
	// Mixtures are the reasons to doubt that the window's runs are of one thing.
	Mixtures []Mixture
	// InSuite is the analysis that the series got beside the rest of its suite; nil if it is to be analysed alone.
	InSuite *change.Analysis
	// Reference is nil unless a review wrote the baseline that the series has now.
	Reference *Reference
	// RanOn is the hardware that its runs name, if they name one.
	RanOn string
	// Late has each value of the late builds, since a bisection may record one commit again and again.
	Late []LateRun
	// Trials are no part of history, and are never saved.
	Trials []Trial
}

// LateRun is one value of a late build, and the file that has it.
type LateRun struct {
	Build *Build
	File  string
	Value float64
}

// Drop is a run that is not a sample, and why.
type Drop struct {
	Build  Build  `json:"night"`
	File   string `json:"file,omitempty"`
	Reason string `json:"reason"`
}

// ValueIsZero is the Reason of a run that measured 0, where that is no valid value.
const ValueIsZero = "the value is 0"

// NewSeries reads one metric from a case's runs, which InOrder has sorted.
func NewSeries(runs []*Run, metric string, zeroIsValid bool, window Window) Series {
	series := Series{Builds: make([]*Build, 0, len(runs)), Values: make([]float64, 0, len(runs))}
	drop := func(run *Run, reason string) {
		if window.Holds(run.Build) {
			series.Drops = append(series.Drops, Drop{Build: *run.Build, File: run.File, Reason: reason})
		}
	}
	var previous *Run
	var repeats []float64
	for _, run := range runs {
		value, present := run.Value(metric)
		if !present && run.Sparse {
			continue
		}
		if reason := dropReason(run, value, present, zeroIsValid); reason != "" {
			drop(run, reason)
			continue
		}
		if run.Build.IsLate() {
			series.Late = append(series.Late, LateRun{run.Build, run.File, value})
		}
		last := len(series.Values) - 1
		switch {
		case previous == nil || !sameBuild(previous.Build, run.Build):
			series.Builds = append(series.Builds, run.Build)
			series.Values = append(series.Values, value)
			repeats = append(repeats[:0], value)
		case !run.Retries(previous):
			repeats = append(repeats, value)
			if len(repeats) <= exactRepeats {
				series.Values[last] = stats.Mean(repeats)
			} else {
				series.Values[last] += (value - series.Values[last]) / float64(len(repeats))
			}
		default:
			drop(previous, "retried later in the same build")
			series.Values[last] = value
			isRetried := func(earlier PartialRun) bool { return earlier.Build == *series.Builds[last] }
			series.Partial = slices.DeleteFunc(series.Partial, isRetried)
		}
		if run.FailedPct > 0 && window.Holds(run.Build) {
			build := series.Builds[len(series.Builds)-1]
			series.Partial = append(series.Partial, PartialRun{Build: *build, FailedPct: run.FailedPct})
		}
		previous = run
	}
	return series
}

// exactRepeats is how many repeats are averaged afresh, before a running mean takes over.
const exactRepeats = 64

// sameBuild tells builds apart by id, or else by commit and day. A run with neither counts by itself.
func sameBuild(a, b *Build) bool {
	if a.ID != b.ID || a.Date != b.Date {
		return false
	}
	return a.ID != "" || a.Date != 0 && a.Commit != "" && a.Commit == b.Commit
}

// LargestValue keeps sums and squares of measurements finite.
const LargestValue = 1e100

func dropReason(run *Run, value float64, present, zeroIsValid bool) string {
	switch {
	case run.Failure != "":
		return run.Failure
	case !present:
		return MetricIsAbsent
	case math.IsNaN(value):
		return "the value is null or not a number"
	case math.Abs(value) > LargestValue:
		return "the value is not finite"
	case value < 0:
		return "the value is negative"
	case value == 0 && !zeroIsValid:
		return ValueIsZero
	}
	return ""
}

// In returns the values that the window holds.
func (s *Series) In(window Window) []float64 {
	from, to := s.Span(window)
	values := slices.Grow([]float64(nil), to-from)
	for i := from; i < to; i++ {
		if window.Holds(s.Builds[i]) {
			values = append(values, s.Values[i])
		}
	}
	return values
}

// Span returns the window's place in Values, as a half-open range.
func (s *Series) Span(window Window) (from, to int) {
	from, to = s.IndexOf(window.From), s.IndexOf(window.To+1)
	for from < to && !window.Holds(s.Builds[from]) {
		from++
	}
	if from == to {
		return 0, 0
	}
	for !window.Holds(s.Builds[to-1]) {
		to--
	}
	return from, to
}

// IndexOf returns the place in Values of the first build that stands on or after a day; else their number.
func (s *Series) IndexOf(day Date) int {
	return sort.Search(len(s.Builds), func(i int) bool { return s.Builds[i].Day() >= day })
}

// MissingDays returns the window's days on which the project has a build, and the series has no valid run.
func (s *Series) MissingDays(window Window) []Date {
	var missing []Date
	next := window.From
	passTo := func(day Date) {
		for ; next < day; next++ {
			if window.HasBuildOn(next) {
				missing = append(missing, next)
			}
		}
		next = day + 1
	}
	for _, build := range s.Builds[s.IndexOf(window.From):] {
		if window.Holds(build) {
			passTo(build.Day())
		}
	}
	passTo(window.To + 1)
	return missing
}

// Week is one ISO week of a series.
type Week struct {
	Monday Date
	N      int
	Mean   float64
}

// Weeks returns the weeks that have a valid run, oldest first.
func (s *Series) Weeks() []Week {
	var weeks []Week
	for start, end := 0, 0; start < len(s.Values); start = end {
		monday := s.Builds[start].Day().Monday()
		for end < len(s.Values) && s.Builds[end].Day().Monday() == monday {
			end++
		}
		weeks = append(weeks, Week{Monday: monday, N: end - start, Mean: stats.Mean(s.Values[start:end])})
	}
	return weeks
}

// PartialRun is a run that counts although some of its requests failed.
type PartialRun struct {
	Build     Build   `json:"night"`
	FailedPct float64 `json:"failed_pct"`
}

// PartialRuns returns those of the window that no owner has left out.
func (r *Row) PartialRuns() []PartialRun {
	var runs []PartialRun
	for i := range r.AllSeries {
		series := &r.AllSeries[i]
		for _, run := range series.Partial {
			if slices.ContainsFunc(series.Builds, func(build *Build) bool { return *build == run.Build }) {
				runs = append(runs, run)
			}
		}
	}
	return runs
}
