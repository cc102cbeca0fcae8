package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plumbline/model"
)

// compareRuns settles what a run's own file cannot, by the runs beside it. A result that it drops is replaced in the
// list, since a later scan may judge it otherwise.
func compareRuns(all []*Result, options Options) []model.Warning {
	markBlankHardware(all)
	dropShortfalls(all, options.MaxFailedPct)
	return dropThousands(all)
}

// markBlankHardware makes a blank hardware unknown where other runs of the model fill theirs in.
func markBlankHardware(all []*Result) {
	isBlank := func(result *Result) bool { return result.Subject.HasHardwareField && result.Subject.Hardware == "" }
	if !slices.ContainsFunc(all, isBlank) {
		return
	}
	named := map[string]bool{}
	for _, result := range all {
		named[result.Subject.Model] = named[result.Subject.Model] || result.Subject.Hardware != ""
	}
	moved := movedSubjects{}
	for _, result := range all {
		if isBlank(result) && named[result.Subject.Model] {
			result.Subject = moved.with(subjectChange{from: result.Subject, hardware: UnknownHardware})
		}
	}
}

// Unchecked is what a run did, where its file does not say what was asked of it. It is compared with earlier runs.
// Each is 0 if it has been checked, or is not known.
type Unchecked struct {
	Completed   float64 // requests
	ReplyLength float64 // in tokens, on average
}

// ShortestReply is the share of the expected length below which replies are no answers. A model may end one early.
const ShortestReply = 0.1

// dropShortfalls drops the runs that did less than the earlier runs of their series.
func dropShortfalls(all []*Result, maxFailedPct float64) {
	var unchecked []*Result
	for i, result := range all {
		if result.unchecked != (Unchecked{}) && result.Failure == "" {
			all[i] = new(*result)
			unchecked = append(unchecked, all[i])
		}
	}
	slices.SortStableFunc(unchecked, func(a, b *Result) int { return cmp.Compare(a.At, b.At) })
	for _, runs := range model.GroupBy(unchecked, func(r *Result) caseKey { return r.Subject.caseKey() }) {
		dropFewerRequests(runs, maxFailedPct)
		dropShortReplies(runs)
	}
}

// dropFewerRequests drops the runs that completed fewer requests than an earlier one. A smaller number that several
// runs in a row all have was chosen, and counts.
func dropFewerRequests(runs []*Result, maxFailedPct float64) {
	const chosenAfter = 5 // runs
	asked := 0.0
	for i, run := range runs {
		completed := run.unchecked.Completed
		if completed == 0 {
			continue
		}
		differs := func(other *Result) bool { return other.unchecked.Completed != completed }
		if completed > asked || i+chosenAfter <= len(runs) && !slices.ContainsFunc(runs[i:i+chosenAfter], differs) {
			asked = completed
		}
		if 100*(asked-completed)/asked > maxFailedPct {
			*run = *run.Failed(fmt.Sprintf("only %.0f requests completed, and %.0f before", completed, asked))
		}
	}
}

// dropShortReplies drops a day's runs if all their replies are far shorter than any of an earlier day. Short ones
// beside long ones are a sweep over lengths.
func dropShortReplies(runs []*Result) {
	const reason = "its replies fell from %.0f tokens to %.0f; if that is meant, state the output length"
	shortest := math.NaN()
	for _, day := range model.GroupBy(runs, func(r *Result) model.Date { return r.Build.Date }) {
		var lengths []float64
		for _, run := range day {
			lengths = append(lengths, run.unchecked.ReplyLength)
		}
		if longest := slices.Max(lengths); longest > 0 && longest < ShortestReply*shortest {
			for _, run := range day {
				*run = *run.Failed(fmt.Sprintf(reason, shortest, longest))
			}
		} else if least := slices.Min(lengths); !(shortest < least) {
			shortest = least
		}
	}
}
