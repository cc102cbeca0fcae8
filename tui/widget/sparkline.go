package widget

import (
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
)

// Sparkline draws a row's history faintly, and its latest movement in the colour of what it means.
func Sparkline(row *model.Row, span plot.Span) Line {
	var l Line
	for _, cell := range span.Cells(row) {
		look := Faint
		if cell.Latest {
			look = TrendStyle(cell.Trend)
		}
		l = append(l, look.Of(string(cell.Bar))...)
	}
	return l
}

// ComparedWidth is the width of what Compared draws.
const ComparedWidth = len("100% better")

// Compared draws a comparison so that the sizes, and the words, line up in a column.
func Compared(c explain.Comparison) Line {
	const sizeWidth, wordWidth = 4, 6
	look := TrendStyle(model.Trend(c.Word))
	if c.Size == "" {
		look = Faint
	}
	if c.Word == "" {
		c.Word = "–"
	}
	return Join(look.Of(c.Size).Right(sizeWidth), Spaces(1), look.Of(c.Word).Left(wordWidth))
}
