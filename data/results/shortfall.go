package results

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"plumbline/model"
)

// Unchecked is what a run did, where its file does not say what was asked of it. dropShortfalls compares it with
// earlier runs. Each is 0 if it has been checked, or is not known.
type Unchecked struct {
	Completed   float64 // requests
	ReplyLength float64 // in tokens, on average
}

// ShortestReply is the share of the expected length below which replies are no answers. A model may end one early.
const ShortestReply = 0.1

// dropShortfalls drops the runs that did less than the earlier runs of their series.
func dropShortfalls(all []*Result, maxFailedPct float64) {
	bySeries := map[[3]string][]*Result{}
	for i, result := range all {
		if subject := result.Subject; result.traits.unchecked != (Unchecked{}) && result.Failure == "" {
			all[i] = new(*result) // a later scan may judge it otherwise
			series := [...]string{subject.Model, subject.Key(), subject.Hardware}
			bySeries[series] = append(bySeries[series], all[i])
		}
	}
	for _, runs := range bySeries {
		slices.SortStableFunc(runs, func(a, b *Result) int { return cmp.Compare(a.At, b.At) })
		dropFewerRequests(runs, maxFailedPct)
		dropShortReplies(runs)
	}
}

// dropFewerRequests drops the runs that completed fewer requests than an earlier one. A smaller number that several
// runs in a row all have was chosen, and counts.
func dropFewerRequests(runs []*Result, maxFailedPct float64) {
	const chosenAfter = 5 // runs
	asked := 0.0
	for alike := range stretches(runs, func(r *Result) float64 { return r.traits.unchecked.Completed }) {
		completed := alike[0].traits.unchecked.Completed
		if completed > asked || completed > 0 && len(alike) >= chosenAfter {
			asked = completed
		}
		if completed > 0 && 100*(asked-completed)/asked > maxFailedPct {
			failAll(alike, fmt.Sprintf("only %.0f requests completed, and %.0f before", completed, asked))
		}
	}
}

// dropShortReplies drops a day's runs if all their replies are far shorter than any of an earlier day. Short ones
// beside long ones are a sweep over lengths.
func dropShortReplies(runs []*Result) {
	const reason = "its replies fell from %.0f tokens to %.0f; if that is meant, state the output length"
	shortest := math.NaN()
	for day := range stretches(runs, func(r *Result) model.Date { return r.Build.Date }) {
		var lengths []float64
		for _, run := range day {
			lengths = append(lengths, run.traits.unchecked.ReplyLength)
		}
		if longest := slices.Max(lengths); longest > 0 && longest < ShortestReply*shortest {
			failAll(day, fmt.Sprintf(reason, shortest, longest))
		} else if least := slices.Min(lengths); !(shortest < least) {
			shortest = least
		}
	}
}

// stretches yields the runs in groups of neighbours with one key.
func stretches[K comparable](runs []*Result, key func(*Result) K) iter.Seq[[]*Result] {
	return func(yield func([]*Result) bool) {
		for len(runs) > 0 {
			end := slices.IndexFunc(runs, func(r *Result) bool { return key(r) != key(runs[0]) })
			if end < 0 {
				end = len(runs)
			}
			if !yield(runs[:end]) {
				return
			}
			runs = runs[end:]
		}
	}
}

func failAll(runs []*Result, reason string) {
	for _, run := range runs {
		*run = *run.Failed(reason)
	}
}
