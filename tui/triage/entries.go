package triage

import (
	"cmp"
	"strconv"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// entryLines draws the headings, and the entries around a cursor. A group has a headline in place of the columns.
func (l *lists) entryLines(cursor *widget.Cursor, area widget.Area) []widget.Line {
	entries := l.board.entries
	const stateWidth = len(incident.Recovered)
	marks := func(e *entry, _ int) widget.Line {
		return widget.Join(widget.Pointer(e == entries[cursor.At]), looks[e.state].Cell())
	}
	// The state alone is inverted on the cursor's line: an inverted sparkline would show the opposite shape.
	state := func(e *entry, width int) widget.Line {
		name := looks[e.state].Style.Of(string(e.state))
		return widget.Highlighted(name, e == entries[cursor.At] && !e.list.Focused, width)
	}
	table := widget.Table[*entry]{Gap: widget.GapFor(area.Width), Columns: append(
		[]widget.Column[*entry]{{Width: 2, Cell: marks}, {Heading: "STATE", Width: stateWidth, Cell: state}},
		l.board.incidentColumns(area.Width)...,
	)}
	incidents := entries[:len(l.board.judged.Incidents)]
	layout := table.Fit(incidents, area.Width-1)
	draw := func(index int) widget.Line {
		e := entries[index]
		if e.incident != nil {
			return layout.Row(e)
		}
		headline := widget.Plain.Of(e.headline)
		return widget.Separated(widget.Spaces(table.Gap), marks(e, 0), state(e, stateWidth), headline)
	}
	var headings widget.Line
	if len(incidents) > 0 {
		headings = layout.Headings()
	}
	return append([]widget.Line{headings}, cursor.View(area.Below(1), len(entries), draw, l.leaveSeries)...)
}

func (b *board) incidentColumns(width int) []widget.Column[*entry] {
	const widestOwners, leastWhy, usualWhy = 30, 24, 64
	models := widget.Column[*entry]{Heading: "MODELS", Shrinks: true, Cell: func(e *entry, room int) widget.Line {
		return widget.Plain.Of(e.modelsIn(min(room, max(40, width/3))))
	}}
	count := widget.NumberColumn("SERIES", func(e *entry) string { return strconv.Itoa(len(e.list.Rows)) })
	count.Drop = 1
	build := widget.TextColumn("BUILD", func(e *entry) string {
		return cmp.Or(e.incident.Build.ID, model.ShortCommit(e.incident.Build.Commit))
	})
	build.Drop, build.Shrinks = 2, true
	history := widget.HistoryColumn(b.history, func(e *entry) *model.Row { return e.list.Rows[0] })
	history.OnlyLeaving, history.GrowsTo = 1, min(history.GrowsTo, max(21, width/6))
	owner := widget.TextColumn("OWNER", func(e *entry) string { return widget.Elide(e.owners(), widestOwners) })
	owner.OnlyLeaving, owner.Drop = 5, 3
	largest := func(e *entry, _ int) widget.Line { return widget.Compared(e.largest) }
	return []widget.Column[*entry]{
		models,
		count,
		{Heading: "BY UP TO ", Right: true, Cell: largest},
		widget.TextColumn("SINCE", func(e *entry) string { return e.incident.Build.Date.Short() }),
		build,
		history,
		{Heading: "TO DO", Right: true, Cell: b.toDo},
		owner,
		{Heading: "WHY", Width: leastWhy, GrowsTo: usualWhy, OnlyLeaving: 5, Drop: 4, Cell: why},
	}
}

// modelsIn names as many of an incident's models as fit, and at least one.
func (e *entry) modelsIn(width int) string {
	most := min(3, len(e.models))
	for most > 1 && widget.TextWidth(explain.ShortModels(e.models, most)) > width {
		most--
	}
	return widget.Elide(explain.ShortModels(e.models, most), width)
}

func (b *board) toDo(e *entry, _ int) widget.Line {
	if b.review == nil {
		return nil
	}
	return widget.Count(e.undecided, widget.Bold)
}

// owners names who has an incident: whoever it is tracked for, or else its models' owners.
func (e *entry) owners() string {
	if e.incident == nil {
		return ""
	}
	tracking := e.incident.TrackedFor()
	if len(tracking) == 0 || e.state.IsLive() && e.state != incident.Tracked {
		return words.Some(e.incident.Owners, 3, " ")
	}
	return words.Some(tracking, 3, " ")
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
