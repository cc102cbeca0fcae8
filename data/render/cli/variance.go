package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"plumbline/model"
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

// interval spells "168.9 ± 127.6", or why there is no mean.
func interval(s *spread.Series) string {
	if s.N == 0 {
		return s.Failure()
	}
	return words.Join(" ± ", figure(s.Mean, s.Mean), figure(s.CI95(), s.Mean))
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
}

// Variance prints a table for each config, and then the figures that vary too much.
func Variance(header model.Header, series []spread.Series, format Format) []byte {
	var figures []varianceJSON
	for _, s := range series {
		figures = append(figures, varianceJSON{
			s.Model, s.Config, s.Variant(), s.Metric, s.N, model.Some(s.Mean), model.Some(s.StdDev), model.Some(s.CI95()), model.Some(s.CVPct()),
			s.Noisy(), s.RunsNeeded(), len(s.Failures),
		})
	}
	switch format {
	case JSON:
		return AsJSON(struct {
			Series []varianceJSON `json:"series"`
			headerJSON
		}{figures, newHeaderJSON(header)})
	case CSV:
		table := section{columns: []string{"model", "config", "variant", "metric", "n>", "mean>", "std>", "ci95>", "cv_pct>", "noisy", "runs_needed>", "dropped>"}}
		for _, f := range figures {
			table.add(f.Model, f.Config, f.Variant, f.Metric, strconv.Itoa(f.N), f.Mean.String(), f.Std.String(), f.CI95.String(), f.CVPct.String(),
				strconv.FormatBool(f.Noisy), f.RunsNeeded.String(), strconv.Itoa(f.Dropped))
		}
		return table.csv()
	}
	needed := fmt.Sprintf("Runs for ±%d%%>", spread.TargetPct)
	var sections []section
	for _, s := range series {
		if title := s.Model + " · " + s.Config; len(sections) == 0 || sections[len(sections)-1].title != title {
			sections = append(sections, section{title: title, columns: []string{"Variant", "Metric", "n>", "Mean ± 95%>", "CV%>", needed, "Dropped>"}})
		}
		sections[len(sections)-1].add(s.Variant(), s.Metric, strconv.Itoa(s.N), interval(&s), percent(s), s.RunsNeeded().String(),
			words.If(len(s.Failures) > 0, strconv.Itoa(len(s.Failures))))
	}
	noisy := slices.DeleteFunc(slices.Clone(series), func(s spread.Series) bool { return !s.Noisy() })
	slices.SortStableFunc(noisy, func(a, b spread.Series) int { return cmp.Compare(b.CVPct(), a.CVPct()) })
	high := section{title: "High variance", columns: []string{"Model", "Config", "Variant", "Metric", "CV%>", "Mean>", "Std dev>", "n>", needed}}
	for _, s := range noisy {
		high.add(s.Model, s.Config, s.Variant(), s.Metric, percent(s), figure(s.Mean, s.Mean), figure(s.StdDev, s.Mean), strconv.Itoa(s.N), s.RunsNeeded().String())
	}
	summary := words.Join(" · ", words.If(header.Window.To != 0, header.Window.Dates()), fmt.Sprintf("%d series, %d with high variance", len(series), len(noisy)))
	return render(format, append(sections, high, note(summary))...)
}

func percent(s spread.Series) string {
	pct := model.Some(s.CVPct())
	return words.If(pct.Known, cv(pct, s.Noisy())+"%")
}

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
}

func compareCells(tables []spread.Table) (cells []cellJSON) {
	for _, table := range tables {
		for _, row := range table.Rows {
			for i, cell := range row.Cells {
				if cell.Series == nil {
					continue
				}
				cells = append(cells, cellJSON{
					table.Model, table.Within, table.Metric, row.Config, table.Variants[i], table.Variants[0], cmp.Or(words.If(cell.Measured(), "PASS"), "FAIL"),
					cell.N, model.Some(cell.Mean), model.Some(cell.CI95()), cell.Ratio, cell.RatioLow, cell.RatioHigh, cell.Best, cell.Failures,
				})
			}
		}
	}
	return cells
}

// Compare prints variants side by side, each with its ratio to the first.
func Compare(header model.Header, tables []spread.Table, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(struct {
			Cells []cellJSON `json:"cells"`
			headerJSON
		}{compareCells(tables), newHeaderJSON(header)})
	case CSV:
		table := section{columns: []string{"model", "within", "metric", "config", "variant", "reference", "status", "n>", "mean>", "ci95>", "ratio>", "ratio_low>", "ratio_high>", "best", "failures"}}
		for _, c := range compareCells(tables) {
			table.add(c.Model, c.Within, c.Metric, c.Config, c.Variant, c.Reference, c.Status, strconv.Itoa(c.N), c.Mean.String(), c.CI95.String(),
				c.Ratio.String(), c.RatioLow.String(), c.RatioHigh.String(), strconv.FormatBool(c.Best), words.Some(c.Failures, 3, "; "))
		}
		return table.csv()
	}
	var sections []section
	for _, table := range tables {
		s := section{title: table.Title(), columns: []string{"Config"}}
		for _, variant := range table.Variants {
			s.columns = append(s.columns, variant+">")
		}
		for _, variant := range table.Variants[1:] {
			s.columns = append(s.columns, variant+" ÷ "+table.Variants[0]+">")
		}
		s.columns = append(s.columns, "Best")
		for _, row := range table.Rows {
			s.add(compareRow(table, row)...)
		}
		sections = append(sections, s)
	}
	return render(format, sections...)
}

func compareRow(table spread.Table, row spread.Row) []string {
	values, ratios, best := []string{row.Config}, []string{}, ""
	for i, cell := range row.Cells {
		value := "not run"
		if cell.Series != nil {
			value = interval(cell.Series) + words.If(cell.Measured() && len(cell.Failures) > 0, fmt.Sprintf(" (%d failed)", len(cell.Failures)))
		}
		values, best = append(values, value), best+words.If(cell.Best, table.Variants[i])
		if i > 0 {
			show := func(ratio model.Number) string { return figure(ratio.Value, 10*cell.Ratio.Value) }
			ratios = append(ratios, words.If(cell.Ratio.Known, show(cell.Ratio)+"×")+
				words.If(cell.RatioLow.Known && cell.RatioHigh.Known, " ("+show(cell.RatioLow)+"–"+show(cell.RatioHigh)+")"))
		}
	}
	return append(slices.Concat(values, ratios), best)
}
