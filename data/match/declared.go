package match

import (
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/model"
)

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

// leavesAliased reports whether an edit to a number would change another value too, and warns if so.
func (b *caseBuilder) leavesAliased(number *baseline.Number) bool {
	if !number.Aliased() || b.EverySeries {
		return false
	}
	message := "skipped: " + number.Location() + " " + baseline.AliasedAdvice
	b.notes = append(b.notes, model.Warning{File: b.baselineCase.Document.Name, Message: message, Skipped: true})
	return true
}

// keepWhole makes a row propose a whole number where its file has one, unless that moves the proposal by over 1%
// or decimals are configured.
func keepWhole(row *model.Row, number *baseline.Number) {
	if !number.Whole || !row.Rule.KeepDigits {
		return
	}
	row.Whole = true
	row.Rule = new(*row.Rule)
	row.Rule.Decimals = 0
}
