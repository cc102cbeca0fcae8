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

// figure shows v with the decimals that give scale four significant digits.
func figure(v, scale float64) string {
	decimals := 0
	if scale > 0 {
		decimals = min(15, max(0, 3-int(math.Floor(math.Log10(scale)))))
	}
	return model.Some(v).Fixed(decimals)
}

// figures spells values of a series, with ± between them, in the unit and with the decimals that suit its mean.
func figures(s *spread.Series, values ...float64) string {
	unit, size := model.LargerUnit(metricWithUnit(*s), s.Mean)
	var spelled []string
	for _, value := range values {
		spelled = append(spelled, figure(value/size, s.Mean/size))
	}
	return words.Join(" ", words.Join(" ± ", spelled...), unit)
}

// interval spells "168.9 ± 127.6" or "1.056 ± 0.029 s", or why there is no mean.
func interval(s *spread.Series) string {
	if s.N == 0 {
		return s.Failure()
	}
	return figures(s, s.Mean, s.CI95())
}

type varianceJSON struct {
	Model      string       `json:"model"`
	Config     string       `json:"config"`
	Variant    string       `json:"variant"`
	Metric     string       `json:"metric"`
	N          int          `json:"n"`
	Mean       model.Number `json:"mean"`
	Std        model.Number `json:"std"`
	CI95       model.Number `json:"ci95"`
	CVPct      model.Number `json:"cv_pct"`
	Noisy      bool         `json:"noisy"`
	RunsNeeded model.Number `json:"runs_needed"`
	Dropped    int          `json:"dropped"`
	Better     *string      `json:"better"`
	Unit       *string      `json:"unit"`
	Partial    int          `json:"partial"`
}

func newVarianceJSON(s spread.Series) varianceJSON {
	return varianceJSON{
		Model:      s.Model,
		Config:     s.Config,
		Variant:    s.Variant(),
		Metric:     s.Metric,
		N:          s.N,
		Mean:       model.Some(s.Mean),
		Std:        model.Some(s.StdDev),
		CI95:       model.Some(s.CI95()),
		CVPct:      model.Some(s.CVPct()),
		Noisy:      s.Noisy(),
		RunsNeeded: s.RunsNeeded(),
		Dropped:    len(s.Failures),
		Better:     optional(string(s.Rule.Better)),
		Unit:       optional(s.Unit),
		Partial:    s.Partial,
	}
}

func figuresOf(series []spread.Series) (figures []varianceJSON) {
	for _, s := range series {
		figures = append(figures, newVarianceJSON(s))
	}
	return figures
}

var varianceCSVColumns = table.Columns[varianceJSON]{
	table.Text("model", func(v varianceJSON) string { return v.Model }),
	table.Text("config", func(v varianceJSON) string { return v.Config }),
	table.Text("variant", func(v varianceJSON) string { return v.Variant }),
	table.Text("metric", func(v varianceJSON) string { return v.Metric }),
	table.Number("n", func(v varianceJSON) string { return strconv.Itoa(v.N) }),
	table.Number("mean", func(v varianceJSON) string { return v.Mean.String() }),
	table.Number("std", func(v varianceJSON) string { return v.Std.String() }),
	table.Number("ci95", func(v varianceJSON) string { return v.CI95.String() }),
	table.Number("cv_pct", func(v varianceJSON) string { return v.CVPct.String() }),
	table.Text("noisy", func(v varianceJSON) string { return strconv.FormatBool(v.Noisy) }),
	table.Number("runs_needed", func(v varianceJSON) string { return v.RunsNeeded.String() }),
	table.Number("dropped", func(v varianceJSON) string { return strconv.Itoa(v.Dropped) }),
	table.Text("better", func(v varianceJSON) string { return orEmpty(v.Better) }),
	table.Text("unit", func(v varianceJSON) string { return orEmpty(v.Unit) }),
	table.Number("partial", func(v varianceJSON) string { return strconv.Itoa(v.Partial) }),
}

var runsNeededColumn = table.Number(
	fmt.Sprintf("Runs for ±%d%%", spread.TargetPct),
	func(s spread.Series) string { return s.RunsNeeded().String() },
)

var varianceColumns = table.Columns[spread.Series]{
	table.Group("Variant", spread.Series.Variant),
	table.Text("Metric", metricWithUnit),
	table.Number("n", func(s spread.Series) string { return strconv.Itoa(s.N) }),
	table.Decimal("Mean ± 95%", func(s spread.Series) string { return interval(&s) }),
	table.Number("CV%", cvPercent),
	runsNeededColumn,
	table.Number("Dropped", func(s spread.Series) string {
		if len(s.Failures) == 0 {
			return ""
		}
		return strconv.Itoa(len(s.Failures))
	}),
}

var highVarianceColumns = table.Columns[spread.Series]{
	table.Group("Model", func(s spread.Series) string { return s.Model }),
	table.Group("Config", func(s spread.Series) string { return s.Config }),
	table.Group("Variant", spread.Series.Variant),
	table.Text("Metric", metricWithUnit),
	table.Number("CV%", cvPercent),
	table.Decimal("Mean", func(s spread.Series) string { return figures(&s, s.Mean) }),
	table.Decimal("Std dev", func(s spread.Series) string { return figures(&s, s.StdDev) }),
	table.Number("n", func(s spread.Series) string { return strconv.Itoa(s.N) }),
	runsNeededColumn,
}

// Variance prints a table for each config, and then the figures that vary too much.
func Variance(header model.Header, series []spread.Series, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(struct {
			Series []varianceJSON `json:"series"`
			headerJSON
		}{figuresOf(series), newHeaderJSON(header)})
	case CSV:
		return tabulate("", varianceCSVColumns, figuresOf(series)).csv()
	}
	var noisy []spread.Series
	for _, s := range series {
		if s.Noisy() {
			noisy = append(noisy, s)
		}
	}
	slices.SortStableFunc(noisy, func(a, b spread.Series) int { return cmp.Compare(b.CVPct(), a.CVPct()) })
	summary := fmt.Sprintf("%d series, %d with high variance", len(series), len(noisy))
	if header.Window.To != 0 {
		summary = header.Window.Dates() + " · " + summary
	}
	high := tabulate("High variance", highVarianceColumns, noisy)
	return render(format, append(configTables(series), high, note(summary))...)
}

// configTables gives each config of each model a table.
func configTables(series []spread.Series) []section {
	title := func(s spread.Series) string { return s.Model + " · " + s.Config }
	var sections []section
	for _, same := range model.GroupBy(series, title) {
		sections = append(sections, tabulate(title(same[0]), varianceColumns, same))
	}
	return sections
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
	if !pct.Known {
		return ""
	}
	return cv(pct, s.Noisy()) + "%"
}
