package details

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Pane is as much of a row's evidence as fits under the rows: the story, and beside it the chart.
func Pane(r *review.Review, row *model.Row, width, height int) []widget.Line {
	const gap, widestText = 2, 60
	name := widget.Bold.Of(widget.Elide(row.Title(), width-4))
	title := widget.Rule(name, widget.Faint.Of(explain.Direction(row)), width)
	width -= 2
	height--
	textWidth := min(widestText, width/2, width/4+22)
	chartWidth := width - textWidth - gap
	chart := widget.Chart(row, widget.TargetValue(r.Model(row.Model), row), chartWidth, height)
	body := widget.Beside(widget.Spaces(gap),
		widget.Block(text(r, row, textWidth, height), textWidth, height),
		widget.Block(chart, chartWidth, height),
	)
	return append([]widget.Line{title}, widget.Indent(body, 1)...)
}

// text cuts the story rather than what the keys would do, and fills spare lines with the newest weeks.
func text(r *review.Review, row *model.Row, width, height int) []widget.Line {
	const leastTable = 4
	why, next := story(r, row, width), nextStep(r, row, width)
	room := max(1, height-len(next))
	switch {
	case len(why) > room:
		why = why[:room]
		why[room-1] = widget.Spread(why[room-1], widget.Faint.Of(" enter: more"), width)
	case len(why) < room:
		why = append(why, nil)
	}
	lines := slices.Concat(why, next)
	if left := height - len(lines) - 1; left >= leastTable && row.N > 0 {
		lines = slices.Concat(lines, []widget.Line{nil}, weekTable(row, true).Lines(lastWeeks(row, left-1), width))
	}
	return lines
}
