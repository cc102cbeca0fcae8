package match

import (
	"fmt"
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
	at      int64
	subject string
}

func (u unusedRuns) add(result *results.Result, why string) { u[why] = append(u[why], result) }

func (u unusedRuns) warnings() []model.Warning {
	var warnings []model.Warning
	for why, unused := range u {
		runs := map[runKey]bool{}
		file, from, to := unused[0].File, unused[0].Build.Date, unused[0].Build.Date
		for _, result := range unused {
			runs[runKey{result.At, result.Subject.Config}] = true
			file = min(file, result.File)
			from = min(from, result.Build.Date)
			to = max(to, result.Build.Date)
		}
		message := fmt.Sprintf("%s of %s not used: %s", words.Count(len(runs), "run"), model.DateRange(from, to), why)
		warnings = append(warnings, model.Warning{File: file, Message: message, Topic: why})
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
