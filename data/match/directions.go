package match

import (
	"context"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/pattern"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
)

// A metric has one direction for every command: that of a [[metric]] table, else of its [[layout]], else of its
// results, else of its name. This file brings a layout's to the commands that need no baselines, and a source's
// to those that need no results.

func statesDirection(mapping *pattern.Mapping) bool { return mapping.Better != "" }

// directions holds each metric's direction; "" if there are several.
type directions map[string]model.Direction

func (d directions) note(metric string, better model.Direction) {
	if earlier, seen := d[metric]; seen && earlier != better {
		better = ""
	}
	d[metric] = better
}

func (d directions) under(settings *config.Config) *config.Config {
	var stated []config.Metric
	for _, metric := range sortedKeys(d) {
		if d[metric] != "" {
			stated = append(stated, config.Metric{Match: config.Strings{metric}, Better: d[metric]})
		}
	}
	return withMetrics(settings, stated)
}

// withLayoutDirections returns a configuration with the direction of each metric on which the cases' layouts agree.
func withLayoutDirections(settings *config.Config, cases []*baseline.Case) *config.Config {
	stated := directions{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			stated.note(number.Metric, number.Better)
		}
	}
	return stated.under(settings)
}

// ReadSurvey reads the results alone, with the directions that any layouts give their metrics.
func ReadSurvey(ctx context.Context, request Request) (*series.Survey, error) {
	var documents []*baseline.Document
	if slices.ContainsFunc(request.Config.LayoutMappings, statesDirection) {
		documents, _ = request.Load(nil) // results need no baselines, so it is no fault if those cannot be read
	}
	p := newPlacer(documents, request)
	directed := withLayoutDirections(request.Config, p.cases)
	return series.ReadSurvey(ctx, request.query(), func(g *series.Group) series.Hints {
		if own := p.matchName(g.Results[0].Subject).Case; own != nil {
			return series.Hints{Config: withLayoutDirections(directed, []*baseline.Case{own})}
		}
		return series.Hints{Config: directed}
	})
}

// withSourceDirections returns the configuration with the direction that a [[source]] gives each of the documents'
// metrics. Where no source's file is here to say which those are, a source that is the only results gives all.
func (r Request) withSourceDirections(documents []*baseline.Document) *config.Config {
	sources := r.Config.SourceMappings
	if !slices.ContainsFunc(sources, statesDirection) {
		return r.Config
	}
	read := r.readSourceDirections()
	stated := directions{}
	for _, c := range baseline.CasesOf(documents) {
		for _, number := range c.Numbers {
			better, wasRead := read[number.Metric]
			switch {
			case number.Better != "":
				stated.note(number.Metric, number.Better)
			case wasRead || len(read) > 0:
				stated.note(number.Metric, better)
			default:
				for _, source := range sources {
					only := source.Set[pattern.Metric]
					if only == number.Metric || only == "" && len(r.Config.Results) == 0 {
						stated.note(number.Metric, source.Better)
					}
				}
			}
		}
	}
	return stated.under(r.Config)
}

// readSourceDirections reads the files of the sources alone. One that cannot be read says nothing.
func (r Request) readSourceDirections() directions {
	settings := *r.Config
	settings.Results = nil
	r.Config = &settings
	ctx := context.Background()
	scanner, err := r.NewScanner(ctx, settings.ResultPaths())
	if err != nil || scanner.ReadSince(ctx, 0, &results.Progress{}) != nil {
		return nil
	}
	found, _ := scanner.Results()
	read := directions{}
	for _, result := range found {
		for _, run := range results.Runs([]*results.Result{result}) {
			for _, metric := range run.Metrics {
				read.note(settings.Aliases.Metric.Of(metric), run.Better())
			}
		}
	}
	return read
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
