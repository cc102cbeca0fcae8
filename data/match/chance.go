package match

import (
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/meaning"
	"plumbline/model"
)

// mayFitByChance is true of a plain file with numbers, none of whose names reads like a metric's.
func (p *placer) mayFitByChance(document *baseline.Document) bool {
	readsLikeMetric := func(name string) bool { return meaning.IsMetric(name) || p.config.Direction(name) != "" }
	return document.Extensible() && len(document.Cases) > 0 && !document.HasMetric(readsLikeMetric)
}

// chanceWarnings names the files that came with a folder, fit the plain shape, and show no other sign of baselines.
func (p *planner) chanceWarnings(reviewed []string) []model.Warning {
	const message = "it is read as baselines only because it has numbers three levels down: no result fits any, " +
		"and none is named like a metric; if it is something else, name the baseline files instead of their folder"
	givesNoDoubt := func(c *baseline.Case) bool {
		return len(p.runs[c].byHardware) > 0 || !slices.Contains(reviewed, p.config.ModelName(c.ModelID))
	}
	var warnings []model.Warning
	for _, document := range p.documents {
		isItsPath := func(named string) bool { return filepath.Clean(named) == filepath.Clean(document.Path) }
		isNamed := slices.ContainsFunc(p.BaselinePaths(), isItsPath)
		if !isNamed && p.mayFitByChance(document) && !slices.ContainsFunc(document.Cases, givesNoDoubt) {
			warnings = append(warnings, model.Warning{File: document.Name, Message: message})
		}
	}
	return warnings
}
