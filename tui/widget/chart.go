package widget

import (
	"math"
	"slices"
	"strings"

	"github.com/guptarohit/asciigraph"

	"plumbline/model"
	"plumbline/model/plot"
)

// level is a horizontal line in a chart.
type level struct {
	name, char string
	style      Style
	value      model.Number
	shown      bool // whether it lies within the scale
}

// Chart draws a row's nightly values against its baseline and the value that it will get.
func Chart(row *model.Row, target model.Number, width, height int) []Line {
	if len(row.Series().Values) == 0 {
		return []Line{nil, Faint.Of("  No valid run to draw.")}
	}
	if height < 4 {
		return nil
	}
	rows := height - 3
	levels := []level{{name: "base", char: "┄", style: Caution, value: row.Baseline}}
	if target != row.Baseline {
		levels = append(levels, level{name: "new", char: "∙", style: Good, value: target})
	}
	// The scale decides how wide the labels and legends are, and they decide how many columns are left.
	scale := plotWith(levels, row, 1)
	labelWidth := max(len(scale.Label(0, rows)), len(scale.Label(float64(rows), rows)))
	legends := legendLines(scale, levels, rows)
	columns := max(2, width-labelWidth-2-Widest(legends))
	c := plotWith(levels, row, columns)

	var lines []Line
	for i, marks := range drawMarks(c, levels, rows) {
		label := ""
		if rows < 7 || i%2 == 0 {
			label = c.Label(float64(rows-i), rows)
		}
		curve := colourMarks(marks, levels).Left(columns)
		lines = append(lines, Join(Faint.Of(label).Right(labelWidth), Faint.Of(" ┤"), curve, legends[i]))
	}
	return append(lines, Indent(axis(c, columns), labelWidth+1)...)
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
	for _, l := range levels {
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

func colourMarks(marks string, levels []level) Line {
	var l Line
	for _, mark := range marks {
		look := Accent
		for _, candidate := range levels {
			if candidate.char == string(mark) {
				look = candidate.style
			}
		}
		if last := len(l) - 1; last >= 0 && l[last].style == look {
			l[last].text += string(mark)
		} else {
			l = append(l, span{string(mark), look})
		}
	}
	return l
}

// legendLines names each level beside its line or, with an arrow, at the edge that it lies beyond.
func legendLines(c *plot.Chart, levels []level, rows int) []Line {
	legends := make([]Line, rows+1)
	for _, l := range levels {
		if !l.value.Known {
			continue
		}
		height := c.Scaled(l.value.Value, rows)
		name := l.name
		if !l.shown && height > 0 {
			name += "↑"
		} else if !l.shown {
			name += "↓"
		}
		at := rows - int(math.Round(max(0, min(height, float64(rows)))))
		legends[at] = Join(legends[at], l.style.Of(" "+name))
	}
	return legends
}

// axis marks the window, the steps and the dropped runs, and dates both ends.
func axis(c *plot.Chart, columns int) []Line {
	l := Faint.Of("└")
	for column := range columns {
		switch {
		case slices.Contains(c.Steps, column):
			l = append(l, span{"▲", Bad | Bold})
		case slices.Contains(c.Drops, column):
			l = append(l, span{"×", Caution | Bold})
		case column >= c.WindowFrom && column < c.WindowTo:
			l = append(l, span{"━", Bold})
		default:
			l = append(l, span{"─", Faint})
		}
	}
	return []Line{l, Spread(Faint.Of(" "+c.From.Short()), Faint.Of(c.To.Short()), columns+1)}
}
