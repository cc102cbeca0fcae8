package cli

import (
	"fmt"
	"slices"
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/spread"
	"plumbline/model/words"
)

type cellJSON struct {
	Model     string       `json:"model"`
	Within    string       `json:"within"`
	Metric    string       `json:"metric"`
	Config    string       `json:"config"`
	Variant   string       `json:"variant"`
	Reference string       `json:"reference"`
	Status    string       `json:"status"`
	N         int          `json:"n"`
	Mean      model.Number `json:"mean"`
	CI95      model.Number `json:"ci95"`
	Ratio     model.Number `json:"ratio"`
	RatioLow  model.Number `json:"ratio_low"`
	RatioHigh model.Number `json:"ratio_high"`
	Best      bool         `json:"best"`
	Failures  []string     `json:"failures"`
	Verdict   *string      `json:"verdict"`
	Unit      *string      `json:"unit"`
}

func newCellJSON(comparison spread.Table, row spread.Row, variant int) cellJSON {
	cell := row.Cells[variant]
	status := "FAIL"
	if cell.Measured() {
		status = "PASS"
	}
	return cellJSON{
		Model:     comparison.Model,
		Within:    comparison.Within,
		Metric:    comparison.Metric,
		Config:    cell.Config,
		Variant:   comparison.Variants[variant],
		Reference: comparison.Variants[0],
		Status:    status,
		N:         cell.N,
		Mean:      model.Some(cell.Mean),
		CI95:      model.Some(cell.CI95()),
		Ratio:     cell.Ratio,
		RatioLow:  cell.RatioLow,
		RatioHigh: cell.RatioHigh,
		Best:      cell.Best,
		Failures:  cell.Failures,
		Verdict:   optional(string(cell.Verdict)),
		Unit:      optional(cell.Unit),
	}
}

// compareCells lists the cells of the variants that were run.
func compareCells(comparisons []spread.Table) (cells []cellJSON) {
	for _, comparison := range comparisons {
		for _, row := range comparison.Rows {
			for variant, cell := range row.Cells {
				if cell.Series != nil {
					cells = append(cells, newCellJSON(comparison, row, variant))
				}
			}
		}
	}
	return cells
}

var cellCSVColumns = table.Columns[cellJSON]{
	table.Text("model", func(c cellJSON) string { return c.Model }),
	table.Text("within", func(c cellJSON) string { return c.Within }),
	table.Text("metric", func(c cellJSON) string { return c.Metric }),
	table.Text("config", func(c cellJSON) string { return c.Config }),
	table.Text("variant", func(c cellJSON) string { return c.Variant }),
	table.Text("reference", func(c cellJSON) string { return c.Reference }),
	table.Text("status", func(c cellJSON) string { return c.Status }),
	table.Number("n", func(c cellJSON) string { return strconv.Itoa(c.N) }),
	table.Number("mean", func(c cellJSON) string { return c.Mean.String() }),
	table.Number("ci95", func(c cellJSON) string { return c.CI95.String() }),
	table.Number("ratio", func(c cellJSON) string { return c.Ratio.String() }),
	table.Number("ratio_low", func(c cellJSON) string { return c.RatioLow.String() }),
	table.Number("ratio_high", func(c cellJSON) string { return c.RatioHigh.String() }),
	table.Text("best", func(c cellJSON) string { return strconv.FormatBool(c.Best) }),
	table.Text("failures", func(c cellJSON) string { return words.Some(c.Failures, 3, "; ") }),
	table.Text("verdict", func(c cellJSON) string { return orEmpty(c.Verdict) }),
	table.Text("unit", func(c cellJSON) string { return orEmpty(c.Unit) }),
}

// Compare prints variants side by side, each with its ratio to the first.
func Compare(header model.Header, comparisons []spread.Table, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(struct {
			Cells []cellJSON `json:"cells"`
			headerJSON
		}{compareCells(comparisons), newHeaderJSON(header)})
	case CSV:
		return tabulate("", cellCSVColumns, compareCells(comparisons)).csv()
	}
	var sections []section
	for _, comparison := range comparisons {
		sections = append(sections, comparisonSection(comparison))
	}
	return render(format, sections...)
}

// comparisonSection has a column for each of a few variants, and otherwise a line for each.
func comparisonSection(comparison spread.Table) section {
	const mostColumns = 2
	if len(comparison.Variants) <= mostColumns && comparison.Rows[0].Config != "" {
		return tabulate(comparison.Title(), variantColumns(comparison.Variants), comparison.Rows)
	}
	type line struct {
		config, variant string
		spread.Cell
	}
	var lines []line
	for _, row := range comparison.Rows {
		for i, cell := range row.Cells {
			lines = append(lines, line{config: row.Config, variant: comparison.Variants[i], Cell: cell})
		}
	}
	return tabulate(comparison.Title(), table.Columns[line]{
		table.Group("Config", func(l line) string { return l.config }),
		table.Text("Variant", func(l line) string { return l.variant }),
		table.Decimal("Mean ± 95%", func(l line) string { return resultText(l.Cell) }),
		table.Number("÷ "+comparison.Variants[0], func(l line) string { return ratioText(l.Cell) }),
		table.Text("Verdict", func(l line) string {
			if l.Best {
				return words.Join(", ", string(l.Verdict), "best")
			}
			return string(l.Verdict)
		}),
	}, lines)
}

// variantColumns has each variant's result, then the ratio of each to the first, and then the best.
func variantColumns(variants []string) table.Columns[spread.Row] {
	columns := table.Columns[spread.Row]{table.Text("Config", func(row spread.Row) string { return row.Config })}
	for i, variant := range variants {
		result := func(row spread.Row) string { return resultText(row.Cells[i]) }
		columns = append(columns, table.Decimal(variant, result))
	}
	for i := 1; i < len(variants); i++ {
		ratio := func(row spread.Row) string { return ratioText(row.Cells[i]) }
		columns = append(columns, table.Number(variants[i]+" ÷ "+variants[0], ratio))
	}
	return append(columns, table.Note("Best", func(row spread.Row) string {
		if best := slices.IndexFunc(row.Cells, func(cell spread.Cell) bool { return cell.Best }); best >= 0 {
			if row.Cells[len(row.Cells)-1].Verdict == spread.Unclear {
				return variants[best] + ", within the noise"
			}
			return variants[best]
		}
		return ""
	}))
}

func resultText(cell spread.Cell) string {
	switch {
	case cell.Series == nil:
		return "not run"
	case cell.Measured() && len(cell.Failures) > 0:
		return fmt.Sprintf("%s (%d failed)", interval(cell.Series), len(cell.Failures))
	}
	return interval(cell.Series)
}

// ratioText spells "1.52× (1.41–1.64)".
func ratioText(cell spread.Cell) string {
	show := func(ratio model.Number) string { return figure(ratio.Value, 10*cell.Ratio.Value) }
	var text string
	if cell.Ratio.Known {
		text = show(cell.Ratio) + "×"
	}
	if cell.RatioLow.Known && cell.RatioHigh.Known {
		text += " (" + show(cell.RatioLow) + "–" + show(cell.RatioHigh) + ")"
	}
	return text
}
