package tui

import (
	"math"
	"slices"
	"strings"

	"github.com/guptarohit/asciigraph"

	"plumbline/model"
	"plumbline/model/plot"
	"plumbline/model/words"
)

// level is a horizontal line in a chart.
type level struct {
	name, char string
	style      style
	value      model.Number
	shown      bool
}

// chart draws a row's nightly values against its baseline and the value that it is heading for.
func chart(row *model.Row, heading model.Number, width, height int) []line {
	if len(row.Series().Values) == 0 || height < 4 {
		return []line{nil, faint.of(words.If(len(row.Series().Values) == 0, "  No valid run to draw."))}
	}
	rows := height - 3
	levels := []level{{name: "base", char: "┄", style: caution, value: row.Baseline}}
	if heading != row.Baseline {
		levels = append(levels, level{name: "new", char: "∙", style: good, value: heading})
	}
	layOut := func(columns int) plot.Chart {
		c := plot.NewChart(row, columns)
		for i := range slices.Backward(levels) {
			levels[i].shown = c.Include(levels[i].value)
		}
		return c
	}
	c := layOut(1)
	labelWidth := max(len(c.Label(0, rows)), len(c.Label(float64(rows), rows)))
	legends := legendLines(&c, levels, rows)
	columns := max(2, width-labelWidth-2-widest(legends))
	c = layOut(columns)

	// asciigraph gets heights, not values, and draws each column as the way to the next.
	var series [][]float64
	var chars []asciigraph.CharSet
	for _, l := range levels {
		if l.shown {
			series, chars = append(series, slices.Repeat([]float64{c.Scaled(l.value.Value, rows)}, columns+1)), append(chars, asciigraph.CreateCharSet(l.char))
		}
	}
	heights := []float64{c.Scaled(c.Values[0], rows)}
	for _, value := range c.Values {
		heights = append(heights, c.Scaled(value, rows))
	}
	drawn := asciigraph.PlotMany(append(series, heights), asciigraph.Height(rows), asciigraph.LowerBound(0), asciigraph.UpperBound(float64(rows)),
		asciigraph.SeriesChars(append(chars, asciigraph.DefaultCharSet)...), asciigraph.YAxisValueFormatter(func(float64) string { return "" }))

	var lines []line
	for i, text := range strings.Split(drawn, "\n")[:rows+1] {
		_, marks, _ := strings.Cut(strings.ReplaceAll(text, "┼", "┤"), "┤")
		label := words.If(rows < 7 || i%2 == 0, c.Label(float64(rows-i), rows))
		lines = append(lines, join(faint.of(label).right(labelWidth), faint.of(" ┤"), colourMarks(marks, levels).left(columns), legends[i]))
	}
	return append(lines, indent(axis(&c, columns), labelWidth+1)...)
}

func colourMarks(marks string, levels []level) line {
	var l line
	for _, mark := range marks {
		look := accent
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
func legendLines(c *plot.Chart, levels []level, rows int) []line {
	legends := make([]line, rows+1)
	for _, l := range levels {
		if !l.value.Known {
			continue
		}
		height, name := c.Scaled(l.value.Value, rows), l.name
		if !l.shown && height > 0 {
			name += "↑"
		} else if !l.shown {
			name += "↓"
		}
		at := rows - int(math.Round(max(0, min(height, float64(rows)))))
		legends[at] = join(legends[at], l.style.of(" "+name))
	}
	return legends
}

// axis marks the window, the steps and the dropped runs, and dates both ends.
func axis(c *plot.Chart, columns int) []line {
	l := faint.of("└")
	for column := range columns {
		switch {
		case slices.Contains(c.Steps, column):
			l = join(l, (bad | bold).of("▲"))
		case slices.Contains(c.Drops, column):
			l = join(l, (caution | bold).of("×"))
		case column >= c.WindowFrom && column < c.WindowTo:
			l = join(l, bold.of("━"))
		default:
			l = join(l, faint.of("─"))
		}
	}
	return []line{l, spread(faint.of(" "+c.From.Short()), faint.of(c.To.Short()), columns+1)}
}
