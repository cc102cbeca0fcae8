package results

import (
	"slices"

	"plumbline/model"
)

// Result is one record, as it is kept until its case is looked at. Runs gives its values.
type Result struct {
	*Cohort
	Subject *Subject
	start   int // of its values among the cohort's
}

// Failed returns the result as one that is no sample, unless it has failed already or the reason is "".
func (r *Result) Failed(reason string) *Result {
	if reason == "" || r.Failure != "" {
		return r
	}
	own := *r.Cohort
	own.Failure = reason
	return &Result{Cohort: &own, Subject: r.Subject, start: r.start}
}

// Run is a run with what its file says about it. It is its holder's to change, but for the slices that it shares.
type Run struct {
	model.Run
	Subject *Subject
	meaning *meaning // nil if the file states none
}

// meaning is what a file states about one value.
type meaning struct {
	unit   string
	better model.Direction
}

// Unit is the unit that the file states, or "". A run that has one is Sparse, with one value.
func (r *Run) Unit() string {
	if r.meaning == nil {
		return ""
	}
	return r.meaning.unit
}

// Better is the direction that the file states, or "". A run that has one is Sparse, with one value.
func (r *Run) Better() model.Direction {
	if r.meaning == nil {
		return ""
	}
	return r.meaning.better
}

// isSparse means that each value becomes a run of its own, so that one in a wrong unit does not cost the others.
func (c *Cohort) isSparse() bool { return c.traits.sparse || c.meanings != nil }

// Runs makes the runs of some results. They take several times the results' memory, so callers take a case at a time.
func Runs(results []*Result) []*Run { return new(RunBuffer).Runs(results) }

// RunBuffer is memory for the runs of one case after another. The zero RunBuffer is ready to use.
type RunBuffer struct{ stored []Run }

// Runs makes the runs of some results, and makes those of the previous call invalid.
func (b *RunBuffer) Runs(results []*Result) []*Run {
	count := 0
	for _, result := range results {
		if result.isSparse() {
			count += len(result.Metrics)
		} else {
			count++
		}
	}
	stored := slices.Grow(b.stored[:0], count)
	for _, result := range results {
		stored = result.appendRuns(stored)
	}
	b.stored = stored
	runs := make([]*Run, len(stored))
	for i := range stored {
		runs[i] = &stored[i]
	}
	return runs
}

// Whole returns the result as one run with all of its values, even where Runs would part them.
func (r *Result) Whole() model.Run {
	end := r.start + len(r.Metrics)
	return model.Run{
		Build:     r.Build,
		At:        r.At,
		File:      r.File,
		Failure:   r.Failure,
		FailedPct: r.traits.failedPct,
		Metrics:   r.Metrics,
		Values:    r.values[r.start:end:end],
		Sparse:    r.isSparse(),
		Repeated:  r.traits.repeated,
		Settings:  r.traits.settings,
		Labels:    r.traits.labels,
		Branch:    r.origin.branch,
	}
}

func (r *Result) appendRuns(runs []Run) []Run {
	run := Run{Subject: r.Subject, Run: r.Whole()}
	metrics, values := run.Metrics, run.Values
	if !run.Sparse {
		return append(runs, run)
	}
	for i := range metrics {
		run.Metrics = metrics[i : i+1 : i+1]
		run.Values = values[i : i+1 : i+1]
		if r.meanings != nil {
			run.meaning = &r.meanings[i]
		}
		runs = append(runs, run)
	}
	return runs
}
