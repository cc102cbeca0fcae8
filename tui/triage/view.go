package triage

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

const nothingToList = "No series has got worse, misses its baseline or has stopped reporting."

const (
	chartBesideFrom = 110 // the width from which the chart stands beside the story
	roomForAll      = 36  // lines, for the parts one above the other
	leastChart      = 9   // lines, with its title and its sentence
	leastStory      = 3   // lines, with its title
	leastSeries     = 5   // lines, with the title and the headings
)

// view draws some lines, the entries, and under them the chosen one's story, series and chart.
func (l *lists) view(top []widget.Line, area widget.Area) []widget.Line {
	e, rest := l.entry(), area.Below(len(top))
	switch {
	case rest.Height < 3:
		return top
	case e == nil:
		return slices.Concat(top, []widget.Line{nil}, widget.Indent(widget.Faint.Wrap(nothingToList, area.Width-2), 1))
	}
	entries := min(len(l.board.entries), max(2, rest.Height*3/10))
	arrange := l.stacked
	switch {
	case area.Width >= chartBesideFrom && rest.Height >= roomForAll*2/3:
		arrange = l.overSeries
	case l.inSeries() && rest.Height < roomForAll:
		arrange, entries = l.seriesAndChart, 1
	}
	lines := slices.Concat(top, l.entryLines(&l.cursor, rest.Top(1+entries)))
	return append(lines, arrange(e, area.Below(len(lines)))...)
}

// stacked is for a narrow terminal: the story, the series, and the chart if there is room.
func (l *lists) stacked(e *entry, area widget.Area) []widget.Line {
	share := min(area.Height-leastSeries, area.Height*3/5)
	story := l.storyPane(e, area.Width, max(leastStory, share, area.Height-1-e.list.Height(area.Width)))
	return append(story, l.seriesAndChart(e, area.Below(len(story)))...)
}

func (l *lists) seriesAndChart(e *entry, area widget.Area) []widget.Line {
	whole := 1 + e.list.Height(area.Width)
	if area.Height < min(whole, leastSeries)+leastChart {
		return seriesPane(e, area)
	}
	height := min(whole, area.Height-leastChart, area.Height/2)
	return append(seriesPane(e, area.Top(height)), l.chartPane(e, area.Width, area.Height-height)...)
}

// overSeries sets the story and the chart side by side, in the room that the series leave.
func (l *lists) overSeries(e *entry, area widget.Area) []widget.Line {
	height := max(area.Height-1-e.list.Height(area.Width), area.Height*11/20)
	storyWidth := min(area.Width*11/20, 84)
	story := widget.Block(l.storyPane(e, storyWidth, height), storyWidth, height)
	chart := widget.Block(l.chartPane(e, area.Width-storyWidth-1, height), 0, height)
	both := widget.Beside(widget.Faint.Of("│"), story, chart)
	both[0] = widget.Join(story[0], widget.Faint.Of("┬"), chart[0]) // each begins with a rule
	return append(both, seriesPane(e, area.Below(height))...)
}

// storyPane takes at most height lines.
func (l *lists) storyPane(e *entry, width, height int) []widget.Line {
	title, position := e.title(), l.cursor.Position()
	remark := widget.Separated(widget.Spaces(2), widget.Plain.Of(e.owners()), position)
	if title.Width()+remark.Width()+6 > width {
		title = title[:1] // without the state's meaning
	}
	return widget.Pane(title, remark, l.briefStory(e, width-2, height-1), width)
}

// seriesPane fills its area.
func seriesPane(e *entry, area widget.Area) []widget.Line {
	table := e.list.View(area.Below(1).Left(area.Width - 1))
	title := widget.Rule(widget.Bold.Of(words.Count(len(e.list.Rows), "series")), e.list.Position(), area.Width)
	return widget.Block(append([]widget.Line{title}, table...), area.Width, area.Height)
}

// chartPane draws the chosen series, with a mark on the build of its move.
func (l *lists) chartPane(e *entry, width, height int) []widget.Line {
	chosen := e.chosen()
	row, target := chosen.Row, chosen.Row.Baseline
	if m := l.board.decider(row); m != nil {
		target = m.Target(row)
	}
	var marked *model.Build
	if chosen.move != nil {
		marked = chosen.move.Build
	}
	text := widget.FirstLines(widget.Plain.Wrap(chosen.standing(), width-2), max(1, height-leastChart), width-2)
	chart := widget.Chart(row, target, marked, width-2, height-1-len(text))
	name := widget.Elide(words.Join(" ", e.caseName(row), row.Metric), width-4)
	return widget.Pane(widget.Bold.Of(name), widget.Faint.Of(explain.Direction(row)), append(text, chart...), width)
}

// Clip implements shell.Copier. It is every entry, and then every series of the chosen one.
func (l *lists) Clip() (string, func() string) {
	lines := []widget.Line{widget.Plain.Of(nothingToList)}
	e := l.entry()
	return "the incidents and their series", func() string {
		if e != nil {
			area := widget.Area{Width: widget.ClipWidth, Height: 1 + len(l.board.entries)}
			lines = slices.Concat(l.entryLines(new(l.cursor), area), []widget.Line{nil}, e.list.Whole())
		}
		return widget.PlainText(lines)
	}
}
