package results

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"plumbline/data/paths"
	"plumbline/model"
)

// Result is one record, as it is kept until its case is looked at. Runs gives its values.
type Result struct {
	*Cohort
	Subject *Subject
	start   int // of its values among the cohort's
}

// resultsOf lists the readers' results that have a build, each reader's in the order in which it read them.
func resultsOf(readers ...*reader) []*Result {
	var all []*Result
	for _, r := range readers {
		all = append(all, r.results...)
	}
	return slices.DeleteFunc(all, func(result *Result) bool { return result.Build == nil })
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

// Whole returns the result as one run with all of its values, even where Runs would part them.
func (r *Result) Whole() model.Run {
	run := r.Run
	run.Values = slices.Clip(r.values[r.start : r.start+len(r.Metrics)])
	run.Branch = r.origin.branch
	return run
}

// Run is a run with what its file says about it. It is its holder's to change, but for the slices that it shares.
type Run struct {
	model.Run
	From   *Result
	stated *Reading // nil unless it is Sparse, with one value
}

// Unit is the unit that the file states, or "".
func (r *Run) Unit() string { return cmp.Or(r.stated, &unstated).Unit }

// Better is the direction that the file states, or "".
func (r *Run) Better() model.Direction { return cmp.Or(r.stated, &unstated).Better }

var unstated Reading

// Runs makes the runs of some results. They take several times the results' memory, so callers take a case at a time.
// Each value of a Sparse result becomes a run of its own, so that one in a wrong unit does not cost the others.
func Runs(results []*Result) []*Run { return new(RunBuffer).Runs(results) }

// RunBuffer is memory for the runs of one case after another. The zero RunBuffer is ready to use.
type RunBuffer struct{ stored []Run }

// Runs makes the runs of some results, and makes those of the previous call invalid.
func (b *RunBuffer) Runs(results []*Result) []*Run {
	b.stored = slices.Grow(b.stored[:0], len(results))
	for _, result := range results {
		whole := result.Whole()
		if !whole.Sparse {
			b.stored = append(b.stored, Run{Run: whole, From: result})
			continue
		}
		for i := range whole.Metrics {
			run := Run{Run: whole, From: result, stated: &result.shape.readings[i]}
			run.Metrics, run.Values = whole.Metrics[i:i+1:i+1], whole.Values[i:i+1:i+1]
			b.stored = append(b.stored, run)
		}
	}
	runs := make([]*Run, len(b.stored))
	for i := range runs {
		runs[i] = &b.stored[i]
	}
	return runs
}

// Without returns the results that are in none of the files of some others.
func Without(all, others []*Result) []*Result {
	names, files := map[string]bool{}, map[string]bool{}
	for _, same := range model.GroupBy(others, func(result *Result) *Cohort { return result.Cohort }) {
		names[path.Base(same[0].File)], files[same[0].realPath()] = true, true
	}
	var last *Cohort // a file's results come together
	var isInOthers bool
	return slices.DeleteFunc(all, func(result *Result) bool {
		if result.Cohort != last {
			last = result.Cohort
			isInOthers = names[path.Base(last.File)] && files[last.realPath()]
		}
		return isInOthers
	})
}

func (c *Cohort) realPath() string {
	location := filepath.Join(c.folder.path, path.Base(c.File))
	if real, err := paths.Real(location); err == nil {
		return real
	}
	return location
}
