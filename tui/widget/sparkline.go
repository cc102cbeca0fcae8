package widget

import (
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
)

// Sparkline draws a row's history, coloured where it is worse or better, and bright in the window.
// Each cell is one element of the line.
func Sparkline(row *model.Row, span plot.Span) Line {
	var l Line
	for _, cell := range span.Cells(row) {
		look := TrendStyle(cell.Trend)
		if !cell.InWindow {
			look |= Faint
		}
		// A full block would merge with the bar of the row above.
		l = append(l, look.Of(string(min(cell.Bar, '▇')))...)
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
