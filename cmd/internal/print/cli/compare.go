package cli

import (
	"fmt"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/spread"
	"plumbline/model/words"
)

// Compare prints variants side by side, each with its ratio to the first.
func (p Printer) Compare(header model.Header, comparisons []spread.Table) string {
	var cells, lines []object
	var tables []table.Table
	for _, comparison := range comparisons {
		tables = append(tables, comparisonTable(comparison))
		for _, row := range comparison.Rows {
			for i, cell := range row.Cells {
				if cell.Series != nil {
					one := cellJSON(comparison, comparison.Variants[i], cell)
					cells = append(cells, one)
					lines = append(lines, one.with(object{{"failures", words.Some(cell.Failures, 3, "; ")}}))
				}
			}
		}
	}
	switch p.Format {
	case JSON:
		return object{{"cells", cells}}.with(headerJSON(header)).json()
	case CSV:
		return asCSV(lines, "model within metric config variant reference status n mean ci95 "+
			"ratio ratio_low ratio_high best failures verdict unit")
	}
	return p.tables(tables...)
}

func cellJSON(comparison spread.Table, variant string, cell spread.Cell) object {
	status := "FAIL"
	if cell.Measured() {
		status = "PASS"
	}
	return object{
		{"model", comparison.Model},
		{"within", comparison.Within},
		{"metric", comparison.Metric},
		{"config", cell.Config},
		{"variant", variant},
		{"reference", comparison.Variants[0]},
		{"status", status},
		{"n", cell.N},
		{"mean", model.Some(cell.Mean)},
		{"ci95", model.Some(cell.CI95())},
		{"ratio", cell.Ratio},
		{"ratio_low", cell.RatioLow},
		{"ratio_high", cell.RatioHigh},
		{"best", cell.Best},
		{"failures", cell.Failures},
		{"verdict", orNull(cell.Verdict)},
		{"unit", orNull(cell.Unit)},
	}
}

// comparisonTable has a column for each of two variants, and otherwise a line for each.
func comparisonTable(comparison spread.Table) table.Table {
	t, variants := table.Table{Title: comparison.Title()}, comparison.Variants
	for _, row := range comparison.Rows {
		if len(variants) == 2 && row.Config != "" {
			first, second := row.Cells[0], row.Cells[1]
			best := words.If(first.Best, variants[0]) + words.If(second.Best, variants[1])
			t.Rows = append(t.Rows, table.Row{
				table.Text("Config", row.Config),
				table.Decimal(variants[0], resultText(first)),
				table.Decimal(variants[1], resultText(second)),
				table.Number(variants[1]+" ÷ "+variants[0], ratioText(second)),
				table.Note("Best", best+words.If(best != "" && second.Verdict == spread.Unclear, ", within the noise")),
			})
			continue
		}
		for i, cell := range row.Cells {
			t.Rows = append(t.Rows, table.Row{
				table.Group("Config", row.Config),
				table.Text("Variant", variants[i]),
				table.Decimal("Mean ± 95%", resultText(cell)),
				table.Number("÷ "+variants[0], ratioText(cell)),
				table.Text("Verdict", words.Join(", ", string(cell.Verdict), words.If(cell.Best, "best"))),
			})
		}
	}
	return t
}

func resultText(cell spread.Cell) string {
	switch {
	case cell.Series == nil:
		return "not run"
	case cell.Measured() && len(cell.Failures) > 0:
		return fmt.Sprintf("%s (%d failed)", interval(*cell.Series), len(cell.Failures))
	}
	return interval(*cell.Series)
}

// ratioText spells "1.52× (1.41–1.64)".
func ratioText(cell spread.Cell) string {
	show := func(ratio model.Number) string { return figure(ratio.Value, 10*cell.Ratio.Value) }
	return words.If(cell.Ratio.Known, show(cell.Ratio)+"×") +
		words.If(cell.RatioLow.Known && cell.RatioHigh.Known, " ("+show(cell.RatioLow)+"–"+show(cell.RatioHigh)+")")
}
