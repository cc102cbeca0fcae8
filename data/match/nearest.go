package match

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
)

// mismatch is a metric or a hardware in the baselines that no result has, beside those in the results.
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

// nameNearest tells each row without any run of the nearest name that has some. The used hardware feeds a bucket.
func (b *caseBuilder) nameNearest(runs hardwareRuns, used map[string]bool) {
	metricsOn := map[string]*spareNames{} // by hardware
	for _, row := range b.rows {
		if row.Addable || slices.ContainsFunc(row.AllSeries, hasValues) {
			continue
		}
		var found mismatch
		switch label := b.hardwareFor(row.Bucket, runs); {
		case len(runs) == 0:
		case runs[label] == nil && label != "":
			others := slices.DeleteFunc(runs.labels(), func(label string) bool { return used[label] })
			found = newSpareNames(others).mismatch(series.HardwareName, label)
		case !hasMetric(runs[label], row.Metric):
			if metricsOn[label] == nil {
				metricsOn[label] = b.spareMetrics(runs[label])
			}
			found = metricsOn[label].mismatch(series.MetricName, row.Metric)
			if _, err := b.Config.Rescale(1, found.nearest, found.wanted); err != nil {
				found.nearest = ""
			}
		}
		row.Nearest = found.advice(b.Config)
		if found.nearest != "" || found.lacksDefault() {
			b.notes = append(b.notes, model.Warning{File: row.File, Message: row.Nearest})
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
