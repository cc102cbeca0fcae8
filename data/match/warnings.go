package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
)

func sortedKeys[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }

// tidy puts the skipped files first, and makes the order independent of the order of reading.
func tidy(warnings []model.Warning) []model.Warning {
	slices.SortFunc(warnings, func(a, b model.Warning) int {
		switch {
		case a.Skipped && !b.Skipped:
			return -1
		case b.Skipped && !a.Skipped:
			return 1
		}
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(warnings)
}

// unusedRuns groups the results that reach no row, by what they are and why.
type unusedRuns map[string]*unusedGroup

type unusedGroup struct {
	runs     map[runKey]bool
	file     string
	from, to model.Date
}

// runKey counts a run once, though it has several metrics or was given twice.
type runKey struct {
	at      int64
	subject string
}

func (u unusedRuns) add(result *results.Result, why string) {
	u.addRun(&model.Run{Build: result.Build, At: result.At, File: result.File}, result.Subject.Config, why)
}

func (u unusedRuns) addRun(run *model.Run, subject, why string) {
	group := u[why]
	if group == nil {
		group = &unusedGroup{runs: map[runKey]bool{}, file: run.File, from: run.Build.Date}
		u[why] = group
	}
	group.runs[runKey{run.At, subject}] = true
	group.file = min(group.file, run.File)
	group.from = min(group.from, run.Build.Date)
	group.to = max(group.to, run.Build.Date)
}

func (u unusedRuns) warnings() []model.Warning {
	var warnings []model.Warning
	for _, why := range sortedKeys(u) {
		group := u[why]
		runs := words.Count(len(group.runs), "run")
		message := fmt.Sprintf("%s of %s not used: %s", runs, model.DateRange(group.from, group.to), why)
		warnings = append(warnings, model.Warning{File: group.file, Message: message, Topic: why})
	}
	return warnings
}

func (c *collection) undatedWarnings() []model.Warning {
	const message = "skipped: its runs have no date; " +
		"add a date column or a date: line, or put it in a folder named for the day"
	var warnings []model.Warning
	for _, file := range c.undated {
		warnings = append(warnings, model.Warning{File: file, Message: message, Skipped: true})
	}
	return warnings
}

// rowWarnings points out metrics without a direction, and cases that have results but no baseline.
func rowWarnings(rows []*model.Row) []model.Warning {
	var warnings []model.Warning
	var last *model.Row
	for _, row := range rows {
		switch {
		case row.Status == model.NoDirection && !row.Addable:
			warnings = append(warnings, model.Warning{File: row.File, Message: row.Metric + ": " + explain.Why(row)})
		case row.Ungated && (last == nil || !last.SameBlock(&row.BaselineRef)):
			last = row
			command := fmt.Sprintf("plumbline decide add %s %s --reason TEXT", row.ID, words.ShellQuote(row.Metric))
			remedy := fmt.Sprintf("in a review, press + or run `%s`", command)
			message := fmt.Sprintf("%s %s has results but no baseline; %s", row.Model, row.Label(), remedy)
			warnings = append(warnings, model.Warning{File: row.File, Message: message})
		}
	}
	return warnings
}
