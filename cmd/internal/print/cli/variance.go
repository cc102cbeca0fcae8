package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/spread"
	"plumbline/model/words"
)

// Variance prints a table for each config, and then the figures that vary too much.
func (p Printer) Variance(header model.Header, series []spread.Series) string {
	switch p.Format {
	case JSON:
		return object{{"series", objects(series, varianceJSON)}}.with(headerJSON(header)).json()
	case CSV:
		return asCSV(objects(series, varianceJSON),
			"model config variant metric n mean std ci95 cv_pct noisy runs_needed dropped better unit partial")
	}
	var tables []table.Table
	title := func(s spread.Series) string { return s.Model + " · " + s.Config }
	for _, same := range model.GroupBy(series, title) {
		tables = append(tables, table.Of(title(same[0]), same, varianceRow))
	}
	noisy := model.Where(series, func(s spread.Series) bool { return s.Noisy() })
	slices.SortStableFunc(noisy, func(a, b spread.Series) int { return cmp.Compare(b.CVPct(), a.CVPct()) })
	summary := words.If(header.Window.To != 0, header.Window.Dates()+" · ") +
		fmt.Sprintf("%d series, %d with high variance", len(series), len(noisy))
	return p.tables(append(tables, table.Of("High variance", noisy, noisyRow), table.Notes(summary))...)
}

func varianceJSON(s spread.Series) object {
	return object{
		{"model", s.Model},
		{"config", s.Config},
		{"variant", s.Variant()},
		{"metric", s.Metric},
		{"n", s.N},
		{"mean", model.Some(s.Mean)},
		{"std", model.Some(s.StdDev)},
		{"ci95", model.Some(s.CI95())},
		{"cv_pct", model.Some(s.CVPct())},
		{"noisy", s.Noisy()},
		{"runs_needed", s.RunsNeeded()},
		{"dropped", len(s.Failures)},
		{"better", orNull(s.Rule.Better)},
		{"unit", orNull(s.Unit)},
		{"partial", s.Partial},
	}
}

var runsNeeded = fmt.Sprintf("Runs for ±%d%%", spread.TargetPct)

func varianceRow(s spread.Series) table.Row {
	return table.Row{
		table.Group("Variant", s.Variant()),
		table.Text("Metric", metricWithUnit(s)),
		table.Count("n", s.N),
		table.Decimal("Mean ± 95%", interval(s)),
		table.Number("CV%", cvPercent(s)),
		table.Number(runsNeeded, s.RunsNeeded().String()),
		table.Number("Dropped", words.If(len(s.Failures) > 0, strconv.Itoa(len(s.Failures)))),
	}
}

func noisyRow(s spread.Series) table.Row {
	return table.Row{
		table.Group("Model", s.Model),
		table.Group("Config", s.Config),
		table.Group("Variant", s.Variant()),
		table.Text("Metric", metricWithUnit(s)),
		table.Number("CV%", cvPercent(s)),
		table.Decimal("Mean", figures(s, s.Mean)),
		table.Decimal("Std dev", figures(s, s.StdDev)),
		table.Count("n", s.N),
		table.Number(runsNeeded, s.RunsNeeded().String()),
	}
}

// metricWithUnit adds the unit that the results state, where the name does not.
func metricWithUnit(s spread.Series) string {
	if _, inName := quantity.UnitOf(s.Metric); inName || s.Unit == "" || s.Unit == s.Metric {
		return s.Metric
	}
	return s.Metric + " (" + s.Unit + ")"
}

func cvPercent(s spread.Series) string {
	pct := model.Some(s.CVPct())
	return words.If(pct.Known, cv(pct, s.Noisy())+"%")
}

// figure shows v with the decimals that give scale four significant digits.
func figure(v, scale float64) string {
	decimals := 0
	if scale > 0 {
		decimals = min(15, max(0, 3-int(math.Floor(math.Log10(scale)))))
	}
	return model.Some(v).Fixed(decimals)
}

// figures spells values of a series, with ± between them, in the unit and with the decimals that suit its mean.
func figures(s spread.Series, values ...float64) string {
	unit, size := model.LargerUnit(metricWithUnit(s), s.Mean)
	spelled := words.Each(values, func(value float64) string { return figure(value/size, s.Mean/size) })
	return words.Join(" ", words.Join(" ± ", spelled...), unit)
}

// interval spells "168.9 ± 127.6" or "1.056 ± 0.029 s", or why there is no mean.
func interval(s spread.Series) string {
	if s.N == 0 {
		return s.Failure()
	}
	return figures(s, s.Mean, s.CI95())
}
