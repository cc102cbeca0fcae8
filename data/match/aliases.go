package match

import (
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
)

// aliasedName is the name that the configuration gives a subject's case. An alias is for a whole key, or its config.
func aliasedName(subject *results.Subject, aliases config.Aliases) caseName {
	key, isRenamed := aliases.Config[subject.Key()]
	if !isRenamed {
		key = subject.KeyFor(aliases.Config.Of(subject.Config))
	}
	return caseName{model: aliases.Model.Of(subject.Model), config: key}
}

// aliasedConfig is the config in a subject's aliasedName, unless that has another engine, profile or start.
func aliasedConfig(subject *results.Subject, aliases config.Aliases) string {
	setup := strings.TrimPrefix(subject.Key(), subject.Config)
	if name, sameSetup := strings.CutSuffix(aliasedName(subject, aliases).config, setup); sameSetup {
		return name
	}
	return aliases.Config.Of(subject.Config)
}

// namesFor lists the names under which a subject's case may be, in groups of which the first with a case counts.
// Its own come last, so that an alias takes no runs from a model whose baselines do not use it.
func namesFor(subject *results.Subject, aliases config.Aliases) [][]caseName {
	aliased := aliasedName(subject, aliases)
	var groups [][]caseName
	for _, modelID := range slices.Compact([]string{aliased.model, subject.Model}) {
		if aliased.config != subject.Key() {
			groups = append(groups, []caseName{newCaseName(modelID, aliased.config)})
		}
		var own []caseName
		for _, spelling := range append([]string{subject.Config}, subject.Aliases...) {
			own = append(own, newCaseName(modelID, subject.KeyFor(spelling)))
		}
		groups = append(groups, own)
	}
	return groups
}

// renameMetrics gives a run's metrics their aliases, and their values the alias's unit.
// A metric keeps its name where the run has the alias too, or where only its own name has a baseline.
func renameMetrics(run *results.Run, withBaseline []string, c *config.Config) {
	for i, metric := range run.Metrics {
		alias, isRenamed := c.Aliases.Metric[metric]
		if !isRenamed || slices.Contains(run.Metrics, alias) {
			continue
		}
		if slices.Contains(withBaseline, metric) && !slices.Contains(withBaseline, alias) {
			continue
		}
		run.Metrics = slices.Clone(run.Metrics) // runs share these lists
		run.Metrics[i] = alias
		if run.Unit() == "" { // or else convertUnits sees to it
			run.Values = slices.Clone(run.Values)
			run.Values[i], _ = c.Rescale(run.Values[i], metric, alias) // the configuration was checked
		}
	}
}
