package match

import (
	"maps"
	"slices"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

func sortedKeys[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }

// unusedRuns groups the results that reach no row, by why.
type unusedRuns map[string][]*results.Result

// runKey counts a run once, though it has several metrics or was given twice.
type runKey struct {
	at                      int64
	model, config, hardware string
}

func (u unusedRuns) add(result *results.Result, why string) { u[why] = append(u[why], result) }

func (u unusedRuns) warnings() []model.Warning {
	var warnings []model.Warning
	for why, unused := range u {
		runs := map[runKey]bool{}
		file, from, to := unused[0].File, unused[0].Build.Date, unused[0].Build.Date
		for _, result := range unused {
			subject := result.Subject
			runs[runKey{result.At, subject.Model, subject.Key(), subject.Hardware}] = true
			file = min(file, result.File)
			from = min(from, result.Build.Date)
			to = max(to, result.Build.Date)
		}
		which := words.Count(len(runs), "run") + " of " + model.DateRange(from, to)
		warnings = append(warnings, model.UnusedRuns(file, which, why))
	}
	return warnings
}

// modelWarnings points out metrics without a direction, and what has results but no baseline.
func modelWarnings(evidence *review.Evidence) []model.Warning {
	var warnings []model.Warning
	for _, row := range evidence.Frozen {
		if row.Status == model.NoDirection {
			warnings = append(warnings, model.Warning{File: row.File, Message: row.Metric + ": " + explain.Why(row)})
		}
	}
	for _, unadopted := range evidence.Unadopted {
		warnings = append(warnings, unadopted.Warning(evidence.Name))
	}
	return warnings
}
