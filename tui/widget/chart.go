package widget

import (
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
}

// Chart draws a row's values against its baseline, its reference and the value that it will get.
// The cursor marks one build; nil for none.
func Chart(row *model.Row, target model.Number, cursor *model.Build, width, height int) []Line {
	const legendAndAxis = 3 // lines
	if len(row.Series().Values) == 0 {
		return []Line{nil, Faint.Of("  No valid run to draw.")}
	}
	if height < legendAndAxis+2 {
		return nil
	}
	levels := levelsOf(row, target)
	scale := plot.NewScale(row.Series().Values, height-legendAndAxis-1)
	for _, l := range slices.Backward(levels) {
		scale.Include(l.value.Value)
	}
	var labels []Line
	for at := scale.Top; at >= 0; at-- {
		labels = append(labels, Faint.Of(scale.Label(row, at)))
	}
	labelWidth := Widest(labels)
	c := plot.NewChart(row, max(2, width-labelWidth-2))

	lines := []Line{legend(row, scale, levels, width)}
	for i, cells := range curve(c, scale) {
		isHere := func(value float64) bool { return scale.Line(value) == scale.Top-i }
		for _, l := range levels {
			if isHere(l.value.Value) {
				cells.fill(0, len(cells), span{l.char, l.style})
			}
		}
		if cursor != nil {
			drawCursor(cells, c, row.Series(), cursor, isHere)
		}
		if scale.Top >= 7 && i%2 == 1 {
			labels[i] = nil
		}
		lines = append(lines, Join(labels[i].Right(labelWidth), Faint.Of(" ┤"), Line(cells)))
	}
	return append(lines, Indent(axis(c, row), labelWidth+1)...)
}

// levelsOf lists the most important first.
func levelsOf(row *model.Row, target model.Number) []level {
	levels := []level{{"baseline", "┄", Caution, row.Baseline}}
	if target != row.Baseline {
		levels = append(levels, level{"new", "∙", Good, target})
	}
	if reference := row.Reference(); reference != nil {
		levels = append(levels, level{explain.ReferenceName(row), "-", Faint, model.Some(reference.Mean)})
	}
	return slices.DeleteFunc(levels, func(l level) bool { return !l.value.Known })
}

// legend gives each level's value, and an arrow in place of its line if it is off the scale.
func legend(row *model.Row, scale plot.Scale, levels []level, width int) Line {
	var parts []Line
	for _, l := range levels {
		if l.value.Value > scale.High {
			l.char = "↑"
		} else if l.value.Value < scale.Low {
			l.char = "↓"
		}
		parts = append(parts, l.style.Of(" "+l.char+" "+l.name+" "+row.Short(l.value)))
	}
	return Fitting(width, Spaces(1), parts...)
}

// curve draws the values, from the top, so that the window's part stands out.
// asciigraph gets heights, not values, and draws each column as the way to the next.
func curve(c plot.Chart, scale plot.Scale) []strip {
	var heights []float64
	for _, value := range append([]float64{c.Values[0]}, c.Values...) {
		heights = append(heights, scale.Scaled(value))
	}
	drawn := asciigraph.Plot(heights,
		asciigraph.Height(scale.Top),
		asciigraph.LowerBound(0),
		asciigraph.UpperBound(float64(scale.Top)),
		asciigraph.YAxisValueFormatter(func(float64) string { return "" }),
	)
	var lines []strip
	for _, text := range strings.Split(drawn, "\n")[:scale.Top+1] {
		_, text, _ = strings.Cut(strings.ReplaceAll(text, "┼", "┤"), "┤")
		cells, marks := newStrip(len(c.Values), " "), []rune(text)
		for column, mark := range marks[:min(len(marks), len(cells))] {
			cells[column] = span{string(mark), Accent}
			if column >= c.WindowFrom && column < c.WindowTo {
				cells[column].style = Bold
			}
		}
		lines = append(lines, cells)
	}
	return lines
}

// drawCursor draws the cursor's part of one line of the chart. isHere tells the values that fall on that line.
func drawCursor(cells strip, c plot.Chart, series *model.Series, cursor *model.Build, isHere func(float64) bool) {
	column := c.ColumnOf(cursor.Day())
	if at := slices.Index(series.Builds, cursor); at >= 0 {
		column = c.Columns[at]
		if isHere(series.Values[at]) {
			cells[column] = span{"●", Bold}
		}
	}
	cells.fill(column, column+1, span{"┊", Faint})
}
