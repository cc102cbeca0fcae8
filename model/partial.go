package model

import "slices"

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
