package details

import (
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Pane is as much of a row's evidence as fits under the rows.
func Pane(r *review.Review, row *model.Row, width, height int) []widget.Line {
	const stackedFrom = 13
	name := widget.Bold.Of(widget.Elide(row.Title(), width-4))
	title := widget.Rule(name, widget.Faint.Of(direction(row)), width)
	body := sideBySide
	if height-1 >= stackedFrom {
		body = stacked
	}
	return append([]widget.Line{title}, widget.Indent(body(r, row, width-2, height-1), 1)...)
}

// sideBySide sets the story beside the chart.
func sideBySide(r *review.Review, row *model.Row, width, height int) []widget.Line {
	const gap = 2
	chartWidth := width * 9 / 20
	text := storyBlock(r, row, width-chartWidth-gap, height)
	return widget.Beside(widget.Spaces(gap), chartBlock(r, row, chartWidth, height), text)
}

// stacked sets the story above the chart, and beside the chart the tables that leave it enough room.
func stacked(r *review.Review, row *model.Row, width, height int) []widget.Line {
	const gap, leastChartWidth, weeksWidth = 3, 40, 38
	// The text has a fixed height, so that the chart holds still from row to row.
	text := storyBlock(r, row, width, widget.Clamp(height/3, 4, 7))
	height -= len(text)

	chartWidth := width
	var tables [][]widget.Line
	offer := func(table []widget.Line, leastWidth int) {
		own := max(widget.Widest(table), leastWidth)
		if chartWidth-own-gap >= leastChartWidth {
			tables = append(tables, widget.Block(table, own, height))
			chartWidth -= own + gap
		}
	}
	runsWidth := max(34, width/4)
	offer(weekTable(row, true).Lines(lastWeeks(row, height-1), width), weeksWidth)
	offer(runTable.Lines(recentRuns(row, height-1), runsWidth), runsWidth)
	blocks := slices.Insert(tables, 0, chartBlock(r, row, chartWidth, height))
	return append(text, widget.Beside(widget.Spaces(gap), blocks...)...)
}

func chartBlock(r *review.Review, row *model.Row, width, height int) []widget.Line {
	return widget.Block(widget.Chart(row, widget.TargetValue(r.Model(row.Model), row), width, height), width, height)
}

func storyBlock(r *review.Review, row *model.Row, width, height int) []widget.Line {
	lines := story(r, row, width)
	if len(lines) > height {
		lines[height-1] = widget.Spread(lines[height-1], widget.Accent.Of(" enter: more"), width)
	}
	return widget.Block(lines, width, height)
}
