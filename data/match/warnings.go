package match

import (
	"maps"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

func sortedKeys[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }

// unusedRuns are the results that reach no row.
type unusedRuns []unusedRun

type unusedRun struct {
	*results.Result
	why string
}

func (u *unusedRuns) add(why string, found ...*results.Result) {
	for _, result := range found {
		*u = append(*u, unusedRun{result, why})
	}
}

// warnings gives one for each cause. It counts a run once, though that has several metrics or was given twice.
func (u unusedRuns) warnings() []model.Warning {
	type runKey struct {
		at                      int64
		model, config, hardware string
	}
	var warnings []model.Warning
	for _, unused := range model.GroupBy(u, func(run unusedRun) string { return run.why }) {
		runs := map[runKey]bool{}
		file, from, to := unused[0].File, unused[0].Build.Date, unused[0].Build.Date
		for _, run := range unused {
			runs[runKey{run.At, run.Subject.Model, run.Subject.Key(), run.Subject.Hardware}] = true
			file = min(file, run.File)
			from = min(from, run.Build.Date)
			to = max(to, run.Build.Date)
		}
		which := words.Count(len(runs), "run") + " of " + model.DateRange(from, to)
		warnings = append(warnings, model.UnusedRuns(file, which, unused[0].why))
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

// warnOfFiles points out what may be amiss in the baseline files, for a review of some models.
func (p *planner) warnOfFiles(reviewed []string) {
	p.archive.Warn(p.archive.SpellingWarnings(spellingsIn(p.cases))...)
	p.archive.Warn(mapped.IdlePatterns(p.documents)...)
	p.archive.Warn(baseline.LikeResults(p.documents)...)
	p.archive.Warn(baseline.LostNumbers(p.documents)...)
	for _, document := range p.documents {
		if p.fitsByChance(document, reviewed) {
			const message = "it is read as baselines only because it has numbers three levels down: " +
				"no result fits any, and none is named like a metric; " +
				"if it is something else, name the baseline files instead of their folder"
			p.archive.Warn(model.Warning{File: document.Name, Message: message})
		}
	}
}

// fitsByChance is true of a file that came with a folder, has the plain shape, and shows no other sign of baselines.
func (p *planner) fitsByChance(document *baseline.Document, reviewed []string) bool {
	readsLikeMetric := func(name string) bool { return meaning.IsMetric(name) || p.config.Direction(name) != "" }
	isItsPath := func(named string) bool { return filepath.Clean(named) == filepath.Clean(document.Path) }
	givesNoDoubt := func(c *baseline.Case) bool {
		return len(p.runs[c].byHardware) > 0 || !slices.Contains(reviewed, p.config.ModelName(c.ModelID))
	}
	return document.Extensible() && len(document.Cases) > 0 && !document.HasMetric(readsLikeMetric) &&
		!slices.ContainsFunc(p.BaselinePaths(), isItsPath) && !slices.ContainsFunc(document.Cases, givesNoDoubt)
}

// spellingsIn returns the names that the cases' numbers have.
func spellingsIn(cases []*baseline.Case) map[series.Spelling]bool {
	found := map[series.Spelling]bool{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			found[series.Spelling{Kind: series.ModelName, Text: c.Test}] = true
			found[series.Spelling{Kind: series.ConfigName, Text: c.Key}] = true
			found[series.Spelling{Kind: series.HardwareName, Text: number.Bucket}] = true
			found[series.Spelling{Kind: series.MetricName, Text: number.Metric}] = true
		}
	}
	return found
}
