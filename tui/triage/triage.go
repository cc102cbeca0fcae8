// Package triage is the screen that lists the incidents across all models, and the series of the chosen one.
// It shows a review's incidents, or a morning's.
package triage

import (
	"slices"

	"plumbline/model/incident"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// shell is what the screen needs, whatever it shows.
type shell interface {
	screen.Tracker
	// Bisect opens the search for an incident's commit.
	Bisect(*incident.Incident)
}

// Exporter is the part of the backend that writes bug reports.
type Exporter interface {
	// Export writes an incident's bug report, and returns its path.
	Export(*incident.Incident) (string, error)
}

// lists is what a review's screen and a morning's share: the entries, the series of one, and a cursor in each.
type lists struct {
	shell    shell
	exporter Exporter
	board    *board
	deciding bool // whether the rows are a review's

	entryCursor  widget.Cursor
	seriesCursor widget.Cursor
	inSeries     bool
}

// show puts a board on screen, with the cursors on what they were on.
func (l *lists) show(next *board) {
	entry, chosen := l.entry(), l.series()
	l.board = next
	if entry == nil {
		return
	}
	at := slices.IndexFunc(next.entries, entry.is)
	if at < 0 {
		l.chooseEntry(l.entryCursor.At)
		return
	}
	l.entryCursor.At = at
	isChosen := func(one series) bool { return one.Row.ID == chosen.Row.ID }
	l.seriesCursor.At = max(0, slices.IndexFunc(l.entry().series, isChosen))
}

// examine makes a board as slow work, shows it, and then calls done, if that is set.
func (l *lists) examine(rows int, makeBoard func() *board, done func()) {
	var next *board
	l.shell.Start(screen.Work{
		Label: "Looking for incidents",
		Rows:  rows,
		Run: func() error {
			next = makeBoard()
			return nil
		},
		Done: func(error) {
			l.show(next)
			if done != nil {
				done()
			}
		},
	})
}

// entry returns the chosen entry; nil if nothing is in trouble.
func (l *lists) entry() *entry {
	if l.board == nil || len(l.board.entries) == 0 {
		return nil
	}
	return l.board.entries[l.entryCursor.At]
}

// series returns the chosen series; nil if there is no entry.
func (l *lists) series() *series {
	if e := l.entry(); e != nil {
		return &e.series[l.seriesCursor.At]
	}
	return nil
}

// incident returns the chosen incident; nil on a group.
func (l *lists) incident() *incident.Incident {
	if e := l.entry(); e != nil {
		return e.incident
	}
	return nil
}

func (l *lists) trackKey() widget.Binding {
	key := widget.Binding{
		Keys: "T", Hint: "track", Action: l.onEntry(l.promptTrack),
		Help: "track the incident or the series, or stop tracking it",
	}
	if l.isTracked() {
		key.Hint = "untrack"
	} else if l.incident() == nil && !l.inSeries {
		key.Hint = ""
	}
	return key
}

func (l *lists) exportKey() widget.Binding {
	return widget.Binding{
		Keys: "e", Hint: l.incidentHint("report"), Action: l.onIncident(l.export),
		Help: "export the incident as a bug report in markdown",
	}
}

func (l *lists) bisectKey() widget.Binding {
	return widget.Binding{
		Keys: "X", Hint: l.incidentHint("bisect"), Action: l.onIncident(func(e *entry) { l.shell.Bisect(e.incident) }),
		Help: "bisect the incident: its commits, each with its runs and its probability",
	}
}

// incidentHint keeps a key out of the footer unless an incident is chosen.
func (l *lists) incidentHint(hint string) string {
	if l.incident() == nil {
		return ""
	}
	return hint
}

func (l *lists) switchKey() widget.Binding {
	key := widget.Binding{
		Keys: "tab", Hint: "series", Action: func() { l.inSeries = !l.inSeries },
		Help: "move between the incidents and their series' charts",
	}
	if l.inSeries {
		key.Hint = "incidents"
	}
	return key
}

func (l *lists) storyKey(keys string) widget.Binding {
	return widget.Binding{
		Keys: keys, Hint: "more", Action: l.onEntry(l.openStory),
		Help: "all that is known of the incident, with every commit",
	}
}

func (l *lists) movement() []widget.Binding {
	if l.inSeries {
		return widget.Movement(func(by int) { l.chooseSeries(l.seriesCursor.At + by) }, l.seriesCursor.Page)
	}
	return widget.Movement(func(by int) { l.chooseEntry(l.entryCursor.At + by) }, l.entryCursor.Page)
}

// onEntry makes an action that needs an entry under the cursor.
func (l *lists) onEntry(action func(*entry)) func() {
	return func() {
		if e := l.entry(); e != nil {
			action(e)
		}
	}
}

// onIncident makes an action that needs an incident under the cursor.
func (l *lists) onIncident(action func(*entry)) func() {
	return func() {
		if l.incident() != nil {
			action(l.entry())
		} else {
			l.shell.Say(widget.Faint, "Choose an incident first.")
		}
	}
}

func (l *lists) chooseEntry(index int) {
	l.entryCursor.MoveTo(index, len(l.board.entries))
	l.seriesCursor = widget.Cursor{}
	l.inSeries = false
}

func (l *lists) chooseSeries(index int) {
	if e := l.entry(); e != nil {
		l.seriesCursor.MoveTo(index, len(e.series))
		l.inSeries = true
	}
}

func (l *lists) export(e *entry) {
	var path string
	l.shell.Start(screen.Work{
		Label: "Writing the bug report",
		Run: func() (err error) {
			path, err = l.exporter.Export(e.incident)
			return err
		},
		Done: func(err error) {
			if err != nil {
				screen.Fail(l.shell, err)
				return
			}
			l.shell.Say(widget.Good, "Wrote the bug report: "+path)
		},
	})
}
