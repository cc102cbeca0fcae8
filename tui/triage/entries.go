package triage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// Spare room goes to the columns of both tables in this order.
const (
	shortHistoryTurn = iota
	ownerTurn
	namesTurn
	someNotesTurn
	historyTurn
	wholeNotesTurn
	wholeHistoryTurn
	restTurn
)

const stateWidth = len(incident.Recovered)

// entryLines draws the headings, and as many entries as fit.
func (l *lists) entryLines(area widget.Area) []widget.Line {
	entries := l.board.entries
	incidents := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.incident == nil })
	layout := l.entryTable(area.Width).Fit(incidents, area.Width-4)
	lines := []widget.Line{widget.Join(widget.Spaces(3), layout.Headings())}
	if len(incidents) == 0 {
		lines[0] = nil
	}
	from, to := l.entryCursor.Visible(l.entryCursor.At, len(entries), area.Height-1)
	for i := from; i < to; i++ {
		e := entries[i]
		look := looks[e.state]
		area.OnClick(len(lines), func() { l.chooseEntry(i) })
		var cells widget.Line
		if e.incident != nil {
			cells = layout.Row(e)
		} else {
			cells = widget.Join(l.stateCell(e, stateWidth), widget.Spaces(layout.Gap), widget.Plain.Of(e.headline))
		}
		marks := widget.Join(widget.Pointer(e == l.entry()), look.style.Of(look.mark+" "))
		lines = append(lines, widget.Join(marks, cells).Left(area.Width))
	}
	return lines
}

// position says where a cursor is in a list that does not show whole; nil if it does.
func position(cursor widget.Cursor, length int) widget.Line {
	if length <= cursor.Page {
		return nil
	}
	return widget.Faint.Of(fmt.Sprintf("%d of %d ↕", cursor.At+1, length))
}

func gapFor(width int) int {
	const roomyFrom = 110
	if width >= roomyFrom {
		return 2
	}
	return 1
}

func (l *lists) entryTable(width int) widget.Table[*entry] {
	const widestOwners, leastNotes, usualNotes = 30, 24, 64
	widestModels := max(40, width/3)
	plain := func(text func(*entry) string) func(*entry, int) widget.Line { return widget.Text(widget.Plain, text) }
	var models, owners int
	for _, e := range l.board.entries {
		models = max(models, widget.TextWidth(e.modelsIn(widestModels)))
		owners = max(owners, widget.TextWidth(e.owners()))
	}
	history := historyColumn(l.board, func(e *entry) *model.Row { return e.series[0].Row })
	history.Width.Fixed, history.Width.Optional = 0, true
	columns := []widget.Column[*entry]{
		{Heading: "STATE", Width: widget.Width{Fixed: stateWidth}, Cell: l.stateCell},
		{
			Heading: "MODELS",
			Cell:    func(e *entry, width int) widget.Line { return widget.Plain.Of(e.modelsIn(width)) },
			Width:   widget.Width{Fixed: widget.Clamp(models, len("MODELS"), widestModels), Shrinks: true},
		},
		{
			Heading: "SERIES", Align: widget.AlignRight, Drop: 1,
			Cell: plain(func(e *entry) string { return strconv.Itoa(len(e.series)) }),
		},
		{
			Heading: "BY UP TO ", Align: widget.AlignRight,
			Cell: func(e *entry, _ int) widget.Line { return widget.Compared(e.largest) },
		},
		{Heading: "SINCE", Cell: plain(func(e *entry) string { return e.incident.Build.Date.Short() })},
		{Heading: "BUILD", Drop: 2, Width: widget.Width{Shrinks: true}, Cell: plain(buildOf)},
		history,
	}
	if l.deciding {
		columns = append(columns, widget.Column[*entry]{
			Heading: "TO DO", Align: widget.AlignRight, Width: widget.Width{Fixed: len("TO DO")},
			Cell: func(e *entry, _ int) widget.Line { return widget.Count(e.undecided, widget.Bold) },
		})
	}
	if owners > 0 {
		owners = widget.Clamp(owners, len("OWNER"), widestOwners)
		columns = append(columns, widget.Column[*entry]{
			Heading: "OWNER", Cell: plain((*entry).owners),
			Width: widget.Width{Optional: true, Grows: []widget.Growth{{Turn: ownerTurn, To: owners, OnlyLeaving: 1}}},
		})
	}
	return widget.Table[*entry]{Gap: gapFor(width), Columns: append(columns, widget.Column[*entry]{
		Heading: "WHY", Width: notesWidth(leastNotes, usualNotes), Cell: why,
	})}
}

// modelsIn names as many of an incident's models as fit, and at least one.
func (e *entry) modelsIn(width int) string {
	most := min(3, len(e.models))
	for most > 1 && widget.TextWidth(explain.ShortModels(e.models, most)) > width {
		most--
	}
	return explain.ShortModels(e.models, most)
}

func buildOf(e *entry) string {
	return cmp.Or(e.incident.Build.ID, model.ShortCommit(e.incident.Build.Commit))
}

// stateCell alone is inverted on the cursor's line: an inverted sparkline would show the opposite shape.
func (l *lists) stateCell(e *entry, width int) widget.Line {
	return widget.Highlighted(looks[e.state].style.Of(string(e.state)), e == l.entry() && !l.inSeries, width)
}

// why is the best short answer that an incident has.
func why(e *entry, _ int) widget.Line {
	commits := e.incident.Commits
	likeliest, reason, hasLikeliest := explain.Likeliest(commits)
	switch {
	case len(e.incident.Known) > 0:
		return widget.Accent.Of(words.Join(" ", e.incident.Known[0].Reason, e.incident.Known[0].Link))
	case hasLikeliest:
		return widget.Join(widget.Faint.Of("perhaps "), widget.Plain.Of(likeliest.Title), widget.Faint.Of(": "+reason))
	case len(e.settings) > 0:
		return widget.Join(widget.Faint.Of("a setting changed: "), widget.Plain.Of(e.settings[0]))
	case len(commits.List) > 0:
		return widget.Faint.Of("one of " + explain.CommitCount(commits))
	case commits.By != "":
		return widget.Faint.Of("no commit between the builds")
	}
	return widget.Faint.Of("no commits are known")
}

func historyColumn[T any](b *board, rowOf func(T) *model.Row) widget.Column[T] {
	return widget.HistoryColumn(b.history, rowOf, shortHistoryTurn, historyTurn, wholeHistoryTurn)
}

func notesWidth(least, whole int) widget.Width {
	return widget.Width{Optional: true, Grows: []widget.Growth{
		{Turn: someNotesTurn, To: min(least, whole), OnlyLeaving: 1},
		{Turn: wholeNotesTurn, To: whole, OnlyIfShown: true},
		{Turn: restTurn, To: math.MaxInt, OnlyIfShown: true},
	}}
}
