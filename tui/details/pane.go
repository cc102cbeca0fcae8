package details

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// Pane is as much of a row's evidence as fits under the rows: the story, and beside it the chart.
func Pane(r *review.Review, row *model.Row, width, height int) []widget.Line {
	const gap, widestText = 2, 60
	name := widget.Bold.Of(widget.Elide(row.Title(), width-4))
	inner := width - 2
	height-- // for the title
	textWidth := min(widestText, inner/2, inner/4+22)
	chartWidth := inner - textWidth - gap
	chart := widget.Chart(row, r.Model(row.Model).Target(row), nil, chartWidth, height)
	told, isCut := text(r, row, textWidth, height)
	remark := explain.Direction(row)
	if isCut {
		remark = words.Join(" · ", remark, "enter: more")
	}
	body := widget.Beside(widget.Spaces(gap),
		widget.Block(told, textWidth, height),
		widget.Block(chart, chartWidth, height),
	)
	return widget.Pane(name, widget.Faint.Of(remark), body, width)
}

// text cuts the story rather than what the keys would do, and fills spare lines with the newest weeks.
func text(r *review.Review, row *model.Row, width, height int) (lines []widget.Line, isCut bool) {
	const leastTable = 4
	next := nextStep(r, row, width)
	room := max(1, height-len(next))
	why, isCut := firstLines(story(r, row, width), room, width)
	if len(why) < room {
		why = append(why, nil)
	}
	lines = slices.Concat(why, next)
	if left := height - len(lines) - 1; left >= leastTable && row.N > 0 {
		lines = slices.Concat(lines, []widget.Line{nil}, weekLines(row, true, left-1, width))
	}
	return lines, isCut
}

// firstLines takes as many lines as there is room for, and marks a paragraph that goes on.
func firstLines(paragraphs [][]widget.Line, room, width int) (lines []widget.Line, isCut bool) {
	for _, paragraph := range paragraphs {
		if len(lines) == room {
			return lines, true
		}
		lines = append(lines, paragraph...)
		if len(lines) > room {
			return widget.FirstLines(lines, room, width), true
		}
	}
	return lines, false
}
