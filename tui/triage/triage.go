// Package triage is the screen that lists the incidents across all models, and the series of the chosen one.
// It shows a review's incidents, or a morning's.
package triage

import (
	"context"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/bisection"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Backend is what the screen needs, whatever it shows.
type Backend interface {
	// Export writes an incident's bug report, and returns its path.
	Export(context.Context, *incident.Incident) (string, error)
	// Bisect opens the search for an incident's commit.
	Bisect(context.Context, *incident.Incident) (bisection.Session, error)
}

// lists is what a review's screen and a morning's share: the entries, and a cursor among them.
type lists struct {
	*shell.Shell
	backend   Backend
	makeBoard func(*review.Review) *board
	board     *board
	cursor    widget.Cursor
}

// examine makes a board as slow work, shows it, and then calls then.
func (l *lists) examine(then func()) {
	r := l.Review
	l.Start(shell.Work{Label: "Looking for incidents", Rows: len(r.Rows())}, func(context.Context) (func(), error) {
		next := l.makeBoard(r)
		return func() {
			l.show(next)
			then()
		}, nil
	})
}

// ReviewChanged implements shell.Watcher. Even a decision can change an incident, by accepting it.
func (l *lists) ReviewChanged(*review.Review) { l.examine(func() {}) }

// show puts a board on screen, with the cursors on what they were on.
func (l *lists) show(next *board) {
	was := l.entry()
	l.board = next
	at := slices.IndexFunc(next.entries, func(e *entry) bool { return was != nil && e.name() == was.name() })
	if at >= 0 {
		l.cursor.At = at
		l.entry().list.Find(was.list.Current().ID)
		l.entry().list.Focused = was.list.Focused
	}
}

// entry returns the chosen entry; nil if nothing is in trouble.
func (l *lists) entry() *entry {
	if l.board == nil || len(l.board.entries) == 0 {
		return nil
	}
	l.cursor.MoveTo(l.cursor.At, len(l.board.entries))
	return l.board.entries[l.cursor.At]
}

// incident returns the chosen incident; nil on a group.
func (l *lists) incident() *incident.Incident {
	if e := l.entry(); e != nil {
		return e.incident
	}
	return nil
}

// inSeries reports whether the keys move among the chosen entry's series.
func (l *lists) inSeries() bool { return l.entry() != nil && l.entry().list.Focused }

func (l *lists) leaveSeries() {
	if e := l.entry(); e != nil {
		e.list.Focused = false
	}
}

// onEntry makes an action that needs an entry under the cursor.
func (l *lists) onEntry(action func(*entry)) func() {
	return func() {
		if e := l.entry(); e != nil {
			action(e)
		}
	}
}

// incidentKey makes a key that needs an incident under the cursor, and is in the footer only then.
func (l *lists) incidentKey(key, hint, help string, action func(*entry)) widget.Binding {
	if l.incident() == nil {
		return widget.Binding{Keys: key, Help: help, Action: l.Saying(widget.Faint, "Choose an incident first.")}
	}
	return widget.Binding{Keys: key, Hint: hint, Help: help, Action: l.onEntry(action)}
}

// sharedKeys work in a review and in a morning alike. storyKeys open the whole story.
func (l *lists) sharedKeys(storyKeys string) []widget.Binding {
	const bisectHelp = "bisect the incident: its commits, each with its runs and its probability"
	track := words.If(l.incident() != nil || l.inSeries(), "track")
	if len(l.tracking()) > 0 {
		track = "untrack"
	}
	return []widget.Binding{
		{
			Keys: "T", Hint: track, Action: l.onEntry(l.promptTrack),
			Help: "track the incident or the series, or stop tracking it",
		},
		l.incidentKey("e", "report", "export the incident as a bug report in markdown", l.export),
		{
			Keys: "tab", Hint: words.IfElse(l.inSeries(), "incidents", "series"),
			Help:   "move between the incidents and their series' charts",
			Action: l.onEntry(func(e *entry) { e.list.Focused = !e.list.Focused }),
		},
		l.incidentKey("X", "bisect", bisectHelp, l.bisect),
		{
			Keys: storyKeys, Hint: "more", Action: l.onEntry(l.openStory),
			Help: "all that is known of the incident, with every commit",
		},
	}
}

func (l *lists) movement() []widget.Binding {
	if l.inSeries() {
		return l.entry().list.Keys(len(l.entry().list.Rows))
	}
	return l.cursor.Keys(len(l.board.entries))
}

// tracking lists what makes the chosen series or incident known. An incident's series may be tracked one by one.
func (l *lists) tracking() (all []*incident.Known) {
	if l.inSeries() {
		all = append(all, l.entry().chosen().Known)
	} else if i := l.incident(); i != nil && i.State == incident.Tracked {
		for _, member := range i.Members {
			all = append(all, member.TrackedAs)
		}
	}
	return slices.DeleteFunc(all, func(known *incident.Known) bool { return known == nil })
}

func (l *lists) promptTrack(e *entry) {
	chosen := e.chosen()
	what, toTrack := chosen.Row.Title(), chosen.ToTrack
	switch {
	case len(l.tracking()) > 0:
		l.AskToUntrack(l.tracking(), func() {})
		return
	case !l.inSeries() && e.incident == nil:
		l.Say(widget.Faint, "Choose an incident, or press tab and choose one of these series.")
		return
	case !l.inSeries():
		what, toTrack = e.incident.ID+" in "+explain.ShortModels(e.models, 2), e.incident.ToTrack
	case chosen.move != nil: // one build may be too few for the series' own diagnosis to name it
		toTrack = incident.Member{Diagnosis: chosen.Diagnosis, Move: *chosen.move}.ToTrack
	}
	if regression, err := toTrack(); err != nil {
		l.Fail(err)
	} else {
		l.AskToTrack(regression, what, func() {})
	}
}

func (l *lists) export(e *entry) {
	l.Start(shell.Work{Label: "Writing the bug report"}, func(ctx context.Context) (func(), error) {
		path, err := l.backend.Export(ctx, e.incident)
		return l.Saying(widget.Good, "Wrote the bug report: "+path), err
	})
}

// bisect opens an incident's search. What that finds leads the incident's commits at once.
func (l *lists) bisect(e *entry) {
	i := e.incident
	l.Start(shell.Work{Label: "Listing the commits"}, func(ctx context.Context) (func(), error) {
		session, err := l.backend.Bisect(ctx, i)
		lead := func() {
			if culprit := session.Search().Culprit(); culprit != nil {
				i.Commits = i.Commits.LedBy([]model.Culprit{*culprit}, i.Rows())
			}
		}
		return func() {
			lead()
			bisection.Open(l.Shell, session, lead)
		}, err
	})
}
