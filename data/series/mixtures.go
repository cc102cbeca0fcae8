package series

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/model"
)

// mixtures returns the reasons to doubt that the window's runs of one metric are of one thing.
func (p *Pool) mixtures(load int, metric string) []model.Mixture {
	samples := p.samples(load, metric)
	if len(samples) == 0 {
		return nil
	}
	var found []model.Mixture
	if levels, apart := p.separateLevels(p.loads[load], samples, metric); apart {
		levels.Apart = true
		found = append(found, levels)
	}
	for _, setting := range p.differingSettings(samples) {
		if len(found) == 0 || found[0].Name != setting.Name {
			found = append(found, setting)
		}
	}
	if at := slices.IndexFunc(samples, func(s sample) bool { return s.Build.WentBack }); at >= 0 {
		commit := model.ShortCommit(samples[at].Build.Commit)
		found = append(found, model.Mixture{Kind: model.MixedCommits, Name: commit})
	}
	return found
}

// samples returns the values that go into the window's mean, and any undated ones. They are valid until
// the next call.
func (p *Pool) samples(load int, metric string) []sample {
	rule, window := p.Terms(metric)
	runs := p.loads[load].runsOf(metric)
	samples := slices.Grow(p.scratch[:0], len(runs))
	for _, run := range runs {
		if run.Build.Date != 0 && (run.Build.Date < window.From || !window.Holds(run.Build)) {
			continue
		}
		value, isValid := run.Sample(metric, rule.ZeroIsValid)
		if !isValid {
			continue
		}
		if last := len(samples) - 1; last >= 0 && run.Retries(samples[last].Run) {
			samples = samples[:last]
		}
		samples = append(samples, sample{run, value})
	}
	p.scratch = samples
	return samples
}

// separateLevels reports whether the samples' mean is of runs at separate levels, and what tells those apart.
// Levels that show only now and then, or by turns, count if a column or a file explains them.
func (p *Pool) separateLevels(from load, samples []sample, metric string) (model.Mixture, bool) {
	if !mayBeApart(samples) {
		return model.Mixture{}, false
	}
	split, isRule := splitSittings(samples)
	if !isRule && len(split) < 2 {
		whole, alternate := takeTurns(samples)
		if !alternate {
			return model.Mixture{}, false
		}
		split = []parting{whole}
	}
	var low, high []sample
	for _, own := range split {
		low = append(low, own.low...)
		high = append(high, own.high...)
	}
	if isRule {
		from.restoreLines(metric, low, high)
	}
	for _, name := range p.labelNames(slices.Concat(low, high), metric, isRule) {
		if values := tellsApart(low, high, func(s sample) string { return s.Label(name) }); values != nil {
			return model.MixedBy(name, values), true
		}
	}
	if files := tellsApart(low, high, func(s sample) string { return s.File }); files != nil {
		return model.Mixture{Kind: model.MixedFiles, Values: files}, true
	}
	if newest := split[len(split)-1]; newest.low[0].File != newest.high[0].File {
		files := []string{newest.low[0].File, newest.high[0].File}
		return model.Mixture{Kind: model.MixedFiles, Values: files}, isRule
	}
	return model.Mixture{Kind: model.MixedRuns}, isRule
}

// restoreLines gives each sample the rest of its line, since a table's values are kept as runs of their own.
// One of the others may be a setting, as chunk_ms is.
func (l load) restoreLines(metric string, sides ...[]sample) {
	lines := map[*model.Run]*model.Run{}
	for _, run := range l.read {
		if slices.Contains(run.From.Metrics, metric) {
			lines[&run.Run] = new(run.From.Whole())
		}
	}
	for _, side := range sides {
		for i, s := range side {
			side[i].Run = cmp.Or(lines[s.Run], s.Run)
		}
	}
}

// labelNames lists what may tell the samples apart, the likeliest first. Their other measurements come last,
// if at all, since those may merely move with the metric.
func (p *Pool) labelNames(samples []sample, metric string, withMeasurements bool) []string {
	labels, measurements := map[string]bool{}, map[string]bool{}
	for _, s := range samples {
		for _, column := range s.Labels.All() {
			isResult := column.Measured && p.config.Direction(column.Name) != "" && !meaning.IsSetting(column.Name)
			labels[column.Name] = !isResult
		}
		if s.Settings != nil {
			for name := range s.Settings.Values {
				labels[name] = true
			}
		}
		for _, name := range s.Metrics {
			measurements[name] = true
		}
	}
	maps.DeleteFunc(labels, func(_ string, isLabel bool) bool { return !isLabel })
	names := append(sortedKeys(labels), model.BuildLabel, model.BranchLabel)
	if withMeasurements {
		names = append(names, sortedKeys(measurements)...)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return name == metric || p.config.Read.IgnoreColumns.Matches(name)
	})
}

// tellsApart returns a label's values if none is on both sides, and they come back on other days, as the name of
// a night's job does not. Where there is one day alone, they must come back in other runs.
func tellsApart(low, high []sample, label func(sample) string) []string {
	type use struct {
		value string
		day   model.Date
	}
	isLow := map[string]bool{}
	uses := map[use]bool{}
	isOneDay := true
	for i, s := range slices.Concat(low, high) {
		value := cmp.Or(label(s), "none")
		if wasLow, seen := isLow[value]; seen && wasLow != (i < len(low)) {
			return nil
		}
		isLow[value] = i < len(low)
		uses[use{value, s.Build.Date}] = true
		isOneDay = isOneDay && s.Build.Date == low[0].Build.Date
	}
	if 2*len(isLow) > len(uses) && (!isOneDay || 2*len(isLow) > len(low)+len(high)) {
		return nil
	}
	return sortedKeys(isLow)
}

// differingSettings names the columns that are plainly settings, such as dtype, and differ between the samples
// or between the requests of one.
func (p *Pool) differingSettings(samples []sample) (found []model.Mixture) {
	first := samples[0].Labels.All()
	var labels []model.Label
	for _, s := range samples {
		if !slices.Equal(s.Labels.All(), first) {
			labels = append(labels, s.Labels.All()...)
		}
	}
	if labels == nil && !slices.ContainsFunc(first, func(label model.Label) bool { return label.Varies }) {
		return nil
	}
	labels = append(labels, first...)
	slices.SortStableFunc(labels, func(a, b model.Label) int { return strings.Compare(a.Name, b.Name) })
	for _, column := range model.GroupBy(labels, func(label model.Label) string { return label.Name }) {
		values, varies := map[string]bool{}, false
		for _, label := range column {
			values[label.Value] = true
			varies = varies || label.Varies
		}
		delete(values, "")
		switch name := column[0].Name; {
		case p.config.Read.IgnoreColumns.Matches(name):
		case varies:
			found = append(found, model.Mixture{Kind: model.MixedColumn, Name: name})
		case len(values) > 1 && meaning.IsSetting(name):
			found = append(found, model.MixedBy(name, sortedKeys(values)))
		}
	}
	return found
}
