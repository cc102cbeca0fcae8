package widget

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/plot"
)

// RowList is a table of rows with a cursor: each row's case, metric and history, some numbers, and its notes.
// Without room for a column of cases, each case gets a line above its rows, since cutting its name short could hide
// what tells two apart. Only Measure spells every row's name, so a frame costs about the same for any list.
type RowList struct {
	Cursor
	Rows    []*model.Row
	Focused bool // the cursor shows; a click sets this

	CaseHeading string
	Case        func(*model.Row) string
	Mark        func(ListedRow) Line    // two cells
	Notes       func(*model.Row) []Line // the most important first
	NotesMatter bool                    // they are the news, and so get a column at any width
	NotesRoom   int                     // cells kept for the notes that rows may yet get
	Numbers     []Column[ListedRow]

	history                                         plot.Span
	caseWidth, metricWidth, numberWidth, notesWidth int
}

// ListedRow is a row as its list draws it.
type ListedRow struct {
	*model.Row
	Index    int
	Selected bool
	// repeatsCase means that the line above is of the same case.
	repeatsCase bool
}

// Measure sizes the columns for all the rows that may be listed, so that they hold still while filtering.
// What is slow to spell, the notes and the values that a row shows, is measured on the first few alone.
func (l *RowList) Measure(rows []*model.Row, history plot.Span, values func(*model.Row) []model.Number) {
	const spelled = 100
	l.history = history
	l.caseWidth, l.metricWidth, l.numberWidth, l.notesWidth = 1, 1, 1, l.NotesRoom
	for i, row := range rows {
		if i == 0 || !row.SameConfig(rows[i-1]) {
			l.caseWidth = max(l.caseWidth, TextWidth(l.Case(row)))
		}
		l.metricWidth = max(l.metricWidth, TextWidth(row.Metric))
	}
	for _, row := range rows[:min(len(rows), spelled)] {
		for _, value := range values(row) {
			l.numberWidth = max(l.numberWidth, len(row.Short(value)))
		}
		l.notesWidth = max(l.notesWidth, Separated(Dot, l.Notes(row)...).Width())
	}
}

// Current is the row under the cursor; nil if none is listed.
func (l *RowList) Current() *model.Row {
	if l.At < len(l.Rows) {
		return l.Rows[l.At]
	}
	return nil
}

// Find moves the cursor to the row with an id, and reports whether that is listed.
func (l *RowList) Find(id model.RowID) bool {
	at := slices.IndexFunc(l.Rows, func(row *model.Row) bool { return row.ID == id })
	if at >= 0 {
		l.At = at
	}
	return at >= 0
}

// ValueColumn shows one value of each row, in the room that Measure found.
func (l *RowList) ValueColumn(heading string, drop int, cell func(ListedRow, int) Line) Column[ListedRow] {
	return Column[ListedRow]{Heading: heading, Right: true, Width: l.numberWidth, Drop: drop, Cell: cell}
}

// Number spells a value of a row in at most width cells.
func Number(row *model.Row, value model.Number, width int) string {
	if text := row.Short(value); len(text) <= width {
		return text
	}
	return value.Fit(width)
}

func (l *RowList) layout(width int) (layout Layout[ListedRow], showsCases, showsNotes bool) {
	const widestMetric, leastNotes, roomToGrow = 40, 18, 4
	cases := Column[ListedRow]{Heading: l.CaseHeading, Width: l.caseWidth, OnlyLeaving: roomToGrow, Drop: 9}
	cases.Cell = func(r ListedRow, _ int) Line {
		if r.repeatsCase {
			return Faint.Of(l.Case(r.Row))
		}
		return Accent.Of(l.Case(r.Row))
	}
	notes := Column[ListedRow]{Heading: "NOTES", Width: min(l.notesWidth, leastNotes), GrowsTo: l.notesWidth}
	notes.Cell = func(r ListedRow, width int) Line { return Fitting(width, Dot, l.Notes(r.Row)...) }
	cases.OnlyLeaving += notes.Width
	if !l.NotesMatter {
		notes.OnlyLeaving = roomToGrow
	}
	columns := []Column[ListedRow]{
		{Width: 2, Cell: func(r ListedRow, _ int) Line { return l.Mark(r) }},
		cases,
		{Heading: "METRIC", Width: min(l.metricWidth, widestMetric), Shrinks: true, Cell: metricCell},
		HistoryColumn(l.history, func(r ListedRow) *model.Row { return r.Row }),
	}
	columns = slices.Concat(columns, l.Numbers, []Column[ListedRow]{notes})
	layout = Table[ListedRow]{Gap: GapFor(width), Columns: columns}.Fit(nil, width)
	return layout, layout.widths[1] > 0, layout.widths[len(columns)-1] > 0
}

// metricCell alone is inverted on the cursor's line: an inverted sparkline would show the opposite shape.
func metricCell(r ListedRow, width int) Line {
	return Highlighted(Plain.Of(Elide(r.Metric, width)), r.Selected, width)
}

func (l *RowList) startsCase(index int) bool {
	return index == 0 || !l.Rows[index].SameConfig(l.Rows[index-1])
}

// listLine is a row, or the name of the case that the row starts.
type listLine struct {
	index  int
	isCase bool
}

func (l *RowList) lines(showsCases bool) []listLine {
	lines := make([]listLine, 0, len(l.Rows))
	for index := range l.Rows {
		if !showsCases && l.startsCase(index) {
			lines = append(lines, listLine{index: index, isCase: true})
		}
		lines = append(lines, listLine{index: index})
	}
	return lines
}

// Height is how many lines the whole list takes, with its headings.
func (l *RowList) Height(width int) int {
	_, showsCases, _ := l.layout(width)
	return 1 + len(l.lines(showsCases))
}

// Footnote is a line after the last row, which stands for rows that are not listed.
type Footnote struct {
	Line  Line
	Click func()
}

// View draws the headings, and the rows around the cursor.
func (l *RowList) View(area Area, footnotes ...Footnote) []Line {
	layout, showsCases, showsNotes := l.layout(area.Width)
	all := l.lines(showsCases)
	l.length = len(l.Rows)
	focus := max(0, slices.Index(all, listLine{index: l.At}))
	from, to := l.visible(focus, len(all)+len(footnotes), area.Height-1)
	lines := []Line{layout.Headings()}
	for at := from; at < to; at++ {
		if at >= len(all) {
			area.OnClick(len(lines), footnotes[at-len(all)].Click)
			lines = append(lines, footnotes[at-len(all)].Line.Cut(area.Width))
			continue
		}
		index := all[at].index
		row := l.Rows[index]
		area.OnClick(len(lines), func() {
			if l.Find(row.ID) {
				l.Focused = true
			}
		})
		// A case that began above keeps its name, in place of the first line.
		beganAbove := at == from && at != focus && !showsCases && index+1 < len(l.Rows) && !l.startsCase(index+1)
		switch {
		case all[at].isCase && at == to-1: // its rows are out of sight
		case all[at].isCase || beganAbove:
			lines = append(lines, l.caseLine(index, !showsNotes, area.Width))
		default:
			lines = append(lines, layout.Row(ListedRow{
				Row:         row,
				Index:       index,
				Selected:    l.Focused && index == l.At,
				repeatsCase: at > from && !l.startsCase(index),
			}))
		}
	}
	return lines
}

// caseLine names a case. It stands in for the column of notes, with those that all of its rows share.
func (l *RowList) caseLine(first int, withNotes bool, width int) Line {
	const mostRows = 24
	name := Accent.Of(" " + Elide(l.Case(l.Rows[first]), width-2))
	if !withNotes {
		return name
	}
	shared := l.Notes(l.Rows[first])
	for index := first + 1; index < len(l.Rows) && !l.startsCase(index); index++ {
		if index-first == mostRows {
			return name
		}
		own := l.Notes(l.Rows[index])
		shared = slices.DeleteFunc(shared, func(note Line) bool {
			return !slices.ContainsFunc(own, func(other Line) bool { return slices.Equal(note, other) })
		})
	}
	return Separated(Spaces(2), name, Fitting(width-name.Width()-2, Dot, shared...))
}

// Whole draws every row, for the clipboard. It changes nothing, so it may be called off the event loop.
func (l *RowList) Whole() []Line {
	whole := *l
	return whole.View(Area{Width: ClipWidth, Height: l.Height(ClipWidth)})
}

// HistoryColumn draws each item's history faintly, and its latest movement in the colour of what it means.
func HistoryColumn[T any](span plot.Span, rowOf func(T) *model.Row) Column[T] {
	sparkline := func(item T, width int) (l Line) {
		for _, cell := range span.In(width).Cells(rowOf(item)) {
			look := Faint
			if cell.Latest {
				look = trendStyles[cell.Trend]
			}
			l = append(l, look.Of(string(cell.Bar))...)
		}
		return l
	}
	heading := strings.ToUpper(span.Heading())
	return Column[T]{Heading: heading, Width: len(heading), GrowsTo: span.Length, Drop: 2, Cell: sparkline}
}
