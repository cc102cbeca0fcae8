package match

import (
	"context"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/pattern"
	"plumbline/data/series"
	"plumbline/model"
)

// A metric has one direction for every command: that of a [[metric]] table, else of its [[layout]], else of its
// results, else of its name. This file brings a layout's to the results, and audit.go the results' to an audit.

// withLayoutDirections returns a configuration with the direction of each metric on which the cases' layouts agree.
func withLayoutDirections(settings *config.Config, cases []*baseline.Case) *config.Config {
	agreed := map[string]model.Direction{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			noteDirection(agreed, number.Metric, number.Better)
		}
	}
	var stated []config.Metric
	for _, metric := range sortedKeys(agreed) {
		if agreed[metric] != "" {
			stated = append(stated, config.Metric{Match: config.Strings{metric}, Better: agreed[metric]})
		}
	}
	return withMetrics(settings, stated)
}

// noteDirection keeps a key's direction while all agree on it, and else none.
func noteDirection[K comparable](agreed map[K]model.Direction, key K, better model.Direction) {
	if earlier, seen := agreed[key]; seen && earlier != better {
		better = ""
	}
	agreed[key] = better
}

// ReadSurvey reads the results alone, with the directions that any layouts give their metrics.
func ReadSurvey(ctx context.Context, request Request) (*series.Survey, error) {
	var documents []*baseline.Document
	statesDirection := func(mapping *pattern.Mapping) bool { return mapping.Better != "" }
	if slices.ContainsFunc(request.Config.LayoutMappings, statesDirection) {
		documents, _ = request.Load(nil) // results need no baselines, so it is no fault if those cannot be read
	}
	p := newPlacer(documents, request)
	directed := withLayoutDirections(request.Config, p.cases)
	return series.ReadSurvey(ctx, request.Query, func(g *series.Group) series.Hints {
		if own := p.matchName(g.Results[0].Subject).Case; own != nil {
			return series.Hints{Config: withLayoutDirections(directed, []*baseline.Case{own})}
		}
		return series.Hints{Config: directed}
	})
}

// withLayout returns a configuration with what a layout says of some numbers. A [[metric]] table wins over that.
// With spread, what it says of them all holds for any metric that could be added beside them too.
func withLayout(settings *config.Config, numbers []*baseline.Number, spread bool) *config.Config {
	var stated []config.Metric
	for _, number := range numbers {
		if number.Better != "" || number.Unit != "" {
			match := config.Strings{number.Metric}
			stated = append(stated, config.Metric{Match: match, Better: number.Better, Unit: number.Unit})
		}
	}
	differs := func(number *baseline.Number) bool { return number.Stated != numbers[0].Stated }
	if len(stated) > 0 && spread && !slices.ContainsFunc(numbers, differs) {
		stated = stated[:1]
		stated[0].Match = config.Strings{"*"}
	}
	return withMetrics(settings, stated)
}

// withMetrics returns a configuration with more [[metric]] tables, over which its own win.
func withMetrics(settings *config.Config, stated []config.Metric) *config.Config {
	if len(stated) == 0 {
		return settings
	}
	layered := *settings
	layered.Metrics = slices.Concat(stated, settings.Metrics)
	return &layered
}
