package match

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/words"
)

// mismatch is a name in the baselines that no result has, beside those in the results that no baseline has.
type mismatch struct {
	kind    series.Kind
	wanted  string
	nearest string // "" if none is near
	spare   []string
}

func (s *spareNames) mismatch(kind series.Kind, wanted string) mismatch {
	return mismatch{kind: kind, wanted: wanted, nearest: s.nearest(wanted), spare: s.names}
}

// advice ends with a line for the configuration. It is "" if there is nothing to choose from.
func (m mismatch) advice(c *config.Config) string {
	const mostListed = 5
	switch {
	case m.nearest != "":
		const nearest = "no result has the %s %q; the nearest is %q; if they are the same%s, %s"
		setting := m.kind.AliasSetting(m.nearest, m.wanted, c)
		return fmt.Sprintf(nearest, m.kind, m.wanted, m.nearest, m.unitProviso(c), setting)
	case m.lacksDefault():
		const unnamed = "no result has the hardware %q, and some name none; if they ran on it, " +
			"add under [hardware] in plumbline.toml: default = %s"
		return fmt.Sprintf(unnamed, m.wanted, jsontree.Quote(m.wanted))
	case len(m.spare) == 0 || m.kind == series.HardwareName:
		return ""
	}
	listed := fmt.Sprintf("%q", m.spare[0])
	for _, name := range m.spare[1:min(len(m.spare), mostListed)] {
		listed += fmt.Sprintf(", %q", name)
	}
	if more := len(m.spare) - mostListed; more > 0 {
		listed += fmt.Sprintf(" and %d more", more)
	}
	const others = "no run has the %s %s; without a baseline are %s; " +
		`if one is the same, join it under [aliases] in plumbline.toml, as %[1]s."ITS NAME" = %[2]s`
	return fmt.Sprintf(others, m.kind, jsontree.Quote(m.wanted), listed)
}

func (m mismatch) lacksDefault() bool {
	return m.kind == series.HardwareName && slices.Contains(m.spare, "")
}

// unitProviso is for metrics of which only one has a unit, so that nothing can be converted.
func (m mismatch) unitProviso(c *config.Config) string {
	wanted, wantedKnown := c.Unit(m.wanted)
	found, foundKnown := c.Unit(m.nearest)
	if m.kind != series.MetricName || wantedKnown == foundKnown {
		return ""
	}
	return " and both in " + cmp.Or(wanted.Name, found.Name)
}

// findStrayCases compares the cases that no run has reached with the runs that have reached no number.
func (p *planner) findStrayCases() map[*baseline.Case][]mismatch {
	var lacking []*baseline.Case
	inFiles, hasRuns := map[string]bool{}, map[string]bool{} // by model
	for _, c := range p.cases {
		if _, hasMatcher := c.Document.Layout.(baseline.MatchingLayout); hasMatcher || len(c.Numbers) == 0 {
			continue
		}
		inFiles[c.Test] = true
		if len(p.runs[c].byHardware) == 0 {
			lacking = append(lacking, c)
		} else {
			hasRuns[c.Test] = true
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	configsOf := p.spareConfigs()
	models := newSpareNames(slices.DeleteFunc(sortedKeys(configsOf), func(name string) bool { return inFiles[name] }))
	strays := map[*baseline.Case][]mismatch{}
	for _, c := range lacking {
		configs := configsOf[c.Test]
		if configs == nil && !hasRuns[c.Test] {
			ofModel := models.mismatch(series.ModelName, c.Test)
			strays[c] = append(strays[c], ofModel)
			configs = configsOf[ofModel.nearest]
		}
		if configs != nil && !configs.has(c.Key) {
			strays[c] = append(strays[c], configs.mismatch(series.ConfigName, c.Key))
		}
	}
	return strays
}

// spareConfigs returns, by model, the configs of the runs that reach no number.
func (p *planner) spareConfigs() map[string]*spareNames {
	keys := map[string][]string{}
	for subject, placed := range p.placed {
		if modelID := p.Config.Aliases.Model.Of(subject.Model); placed.Case == nil || len(placed.Case.Numbers) == 0 {
			keys[modelID] = append(keys[modelID], subject.Key())
		}
	}
	spare := map[string]*spareNames{}
	for modelID, own := range keys {
		spare[modelID] = newSpareNames(own)
	}
	return spare
}

// nameNearest tells each row without any run of the nearest name that has some. The used hardware feeds a bucket.
func (b *caseBuilder) nameNearest(runs hardwareRuns, used map[string]bool) {
	metricsOn := map[string]*spareNames{} // by hardware
	for _, row := range b.rows {
		if row.Addable || slices.ContainsFunc(row.AllSeries, hasValues) {
			continue
		}
		found := b.strayCases[b.baselineCase]
		switch label := b.hardwareFor(row.Bucket, runs); {
		case len(runs) == 0:
		case runs[label] == nil && label != "":
			others := slices.DeleteFunc(runs.labels(), func(label string) bool { return used[label] })
			found = []mismatch{newSpareNames(others).mismatch(series.HardwareName, label)}
		case !hasMetric(runs[label], row.Metric):
			if metricsOn[label] == nil {
				metricsOn[label] = b.spareMetrics(runs[label])
			}
			own := metricsOn[label].mismatch(series.MetricName, row.Metric)
			if _, err := b.Config.Rescale(1, own.nearest, own.wanted); err != nil {
				own.nearest = ""
			}
			found = []mismatch{own}
		}
		for _, own := range found {
			advice := own.advice(b.Config)
			row.Nearest = words.Join("; and ", row.Nearest, advice)
			if own.nearest != "" || own.lacksDefault() {
				b.notes = append(b.notes, model.Warning{File: row.File, Message: advice})
			}
		}
	}
}

func hasValues(own model.Series) bool { return len(own.Values) > 0 }

func hasMetric(loads [][]*results.Result, metric string) bool {
	has := func(result *results.Result) bool { return slices.Contains(result.Metrics, metric) }
	return slices.ContainsFunc(loads, func(found []*results.Result) bool { return slices.ContainsFunc(found, has) })
}

// spareMetrics returns the metrics of some runs that the case has no baseline for.
// It offers none from a harness whose own gate needs the exact name, which an alias would hide.
func (b *caseBuilder) spareMetrics(loads [][]*results.Result) *spareNames {
	measured := map[string]bool{}
	for _, result := range slices.Concat(loads...) {
		for _, metric := range result.Metrics {
			if !result.Subject.ExactMetrics {
				measured[metric] = true
			}
		}
	}
	for _, metric := range b.baselineCase.Metrics() {
		delete(measured, metric)
	}
	return newSpareNames(sortedKeys(measured))
}
