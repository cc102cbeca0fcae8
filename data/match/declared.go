package match

import (
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/model"
)

// withLayout returns the configuration with what a layout says of some numbers. A [[metric]] table wins over that.
// If it says the same of them all, that holds for a metric that could be added beside them too.
func (b *caseBuilder) withLayout(numbers []*baseline.Number) *config.Config {
	settings := b.planner.Config
	var stated []config.Metric
	for _, number := range numbers {
		if number.Better != "" || number.Unit != "" {
			match := config.Strings{number.Metric}
			stated = append(stated, config.Metric{Match: match, Better: number.Better, Unit: number.Unit})
		}
	}
	if len(stated) == 0 {
		return settings
	}
	differs := func(number *baseline.Number) bool { return number.Stated != numbers[0].Stated }
	if !b.EverySeries && !slices.ContainsFunc(numbers, differs) {
		stated = stated[:1]
		stated[0].Match = config.Strings{"*"}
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
	if !number.Whole() || !row.Rule.KeepDigits {
		return
	}
	row.Whole = true
	row.Rule = new(*row.Rule)
	row.Rule.Decimals = 0
}
