package widget

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/guptarohit/asciigraph"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
)

// level is a horizontal line in a chart.
type level struct {
	name, char string
	style      Style
	value      model.Number
	spelled    string
	shown      bool // whether it lies within the scale
}

// label gives the level's value, and an arrow in place of its line if it is off the scale.
func (l level) label(c *plot.Chart) Line {
	mark := l.char
	if !l.shown && l.value.Value > c.High {
		mark = "↑"
	} else if !l.shown {
		mark = "↓"
	}
	return l.style.Of(" " + mark + " " + l.name + " " + l.spelled)
}

// Chart draws a row's values against its baseline, its reference and the value that it will get.
func Chart(row *model.Row, target model.Number, width, height int) []Line {
	return ChartAt(row, target, nil, width, height)
}

// ChartAt is Chart with a cursor on one build; nil for none.
func ChartAt(row *model.Row, target model.Number, cursor *model.Build, width, height int) []Line {
	const legendBesideFrom = 90
	if len(row.Series().Values) == 0 {
		return []Line{nil, Faint.Of("  No valid run to draw.")}
	}
	if height < 5 {
		return nil
	}
	levels := levelsOf(row, target)
	// The scale decides how wide the labels and legends are, and they decide how many columns are left.
	scale := plotWith(levels, row, 1)
	rows := height - 3
	var lines []Line
	legends := legendsBeside(scale, levels, rows)
	if width < legendBesideFrom || rows < len(levels) {
		lines = []Line{legendAbove(scale, levels, width)}
		rows--
		legends = make([]Line, rows+1)
	}
	labelWidth := 0
	for height := range rows + 1 {
		labelWidth = max(labelWidth, len(scale.Label(row, float64(height), rows)))
	}
	columns := max(2, width-labelWidth-2-Widest(legends))
	c := plotWith(levels, row, columns)

	for i, marks := range drawMarks(c, levels, rows) {
		label := ""
		if rows < 7 || i%2 == 0 {
			label = c.Label(row, float64(rows-i), rows)
		}
		curve := colourMarks(marks, c, levels)
		if cursor != nil {
			drawCursor(curve, c, row.Series(), cursor, rows-i, rows)
		}
		lines = append(lines, Join(Faint.Of(label).Right(labelWidth), Faint.Of(" ┤"), Line(curve), legends[i]))
	}
	return append(lines, Indent(axis(c, row), labelWidth+1)...)
}

// levelsOf lists the most important first.
func levelsOf(row *model.Row, target model.Number) []level {
	levels := []level{{name: "baseline", char: "┄", style: Caution, value: row.Baseline}}
	if target != row.Baseline {
		levels = append(levels, level{name: "new", char: "∙", style: Good, value: target})
	}
	if reference := row.Reference(); reference != nil {
		mean := model.Some(reference.Mean)
		levels = append(levels, level{name: explain.ReferenceName(row), char: "-", style: Faint, value: mean})
	}
	for i := range levels {
		levels[i].spelled = row.Short(levels[i].value)
	}
	return slices.DeleteFunc(levels, func(l level) bool { return !l.value.Known })
}

// plotWith lays a row out, and notes which levels its scale can include.
func plotWith(levels []level, row *model.Row, columns int) *plot.Chart {
	c := plot.NewChart(row, columns)
	for i := range slices.Backward(levels) {
		levels[i].shown = c.Include(levels[i].value)
	}
	return &c
}

// drawMarks returns the plot area as text, from the top.
// asciigraph gets heights, not values, and draws each column as the way to the next.
func drawMarks(c *plot.Chart, levels []level, rows int) []string {
	var series [][]float64
	var chars []asciigraph.CharSet
	for _, l := range slices.Backward(levels) {
		if l.shown {
			series = append(series, slices.Repeat([]float64{c.Scaled(l.value.Value, rows)}, len(c.Values)+1))
			chars = append(chars, asciigraph.CreateCharSet(l.char))
		}
	}
	heights := []float64{c.Scaled(c.Values[0], rows)}
	for _, value := range c.Values {
		heights = append(heights, c.Scaled(value, rows))
	}
	drawn := asciigraph.PlotMany(append(series, heights),
		asciigraph.Height(rows),
		asciigraph.LowerBound(0),
		asciigraph.UpperBound(float64(rows)),
		asciigraph.SeriesChars(append(chars, asciigraph.DefaultCharSet)...),
		asciigraph.YAxisValueFormatter(func(float64) string { return "" }),
	)
	lines := strings.Split(drawn, "\n")[:rows+1]
	for i, text := range lines {
		_, lines[i], _ = strings.Cut(strings.ReplaceAll(text, "┼", "┤"), "┤")
	}
	return lines
}

// colourMarks makes the window's part of the curve stand out.
func colourMarks(marks string, c *plot.Chart, levels []level) strip {
	cells := newStrip(len(c.Values), " ")
	runes := []rune(marks)
	for column, mark := range runes[:min(len(runes), len(cells))] {
		look := Accent
		if column >= c.WindowFrom && column < c.WindowTo {
			look = Bold
		}
		for _, candidate := range levels {
			if candidate.char == string(mark) {
				look = candidate.style
			}
		}
		cells[column] = span{string(mark), look}
	}
	return cells
}

// drawCursor draws the cursor's part of the chart's line at some height.
func drawCursor(cells strip, c *plot.Chart, series *model.Series, cursor *model.Build, height, rows int) {
	column := c.ColumnOf(cursor.Day())
	at := slices.Index(series.Builds, cursor)
	if at >= 0 {
		column = c.Columns[at]
	}
	if at >= 0 && int(math.Round(c.Scaled(series.Values[at], rows))) == height {
		cells[column] = span{"●", Bold}
	} else if cells[column].text == " " {
		cells[column] = span{"┊", Faint}
	}
}

// legendsBeside names each level beside its line, or at the edge that it lies beyond. No two share a line.
func legendsBeside(c *plot.Chart, levels []level, rows int) []Line {
	legends := make([]Line, rows+1)
	highestFirst := slices.SortedStableFunc(slices.Values(levels), func(a, b level) int {
		return cmp.Compare(b.value.Value, a.value.Value)
	})
	free := 0
	for i, l := range highestFirst {
		height := max(0, min(c.Scaled(l.value.Value, rows), float64(rows)))
		at := min(rows, Clamp(rows-int(math.Round(height)), free, rows-(len(levels)-1-i)))
		legends[at] = l.label(c)
		free = at + 1
	}
	return legends
}

func legendAbove(c *plot.Chart, levels []level, width int) Line {
	var legend Line
	for _, l := range levels {
		if longer := Join(legend, l.label(c)); longer.Width() <= width {
			legend = Join(longer, Spaces(min(1, width-longer.Width())))
		}
	}
	return legend
}
