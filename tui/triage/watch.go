package triage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Morning is the backend of a morning's triage. Its review is the rows that were judged, and is never saved.
type Morning interface {
	Backend
	// Reload judges the results as they are now. Once ctx is done it must return soon.
	Reload(context.Context) error
	// Judge returns the answer on what was last read, with what has been tracked since.
	Judge() incident.Judgement
	// BugReport returns what Export would write.
	BugReport(*incident.Incident) string
	// Fetch says what it did. It may have filed some builds even with an error.
	Fetch(context.Context) (said string, err error)
	// FileIssue files an incident's bug report, unless it has an issue, and tracks it with the link.
	FileIssue(ctx context.Context, id string, note review.Note, dryRun bool) (said string, err error)
}

// watchScreen is the triage of a morning. It decides nothing.
type watchScreen struct {
	lists
	morning Morning
}

// WatchReference documents the keys of a morning's screen.
var WatchReference = widget.Document("In watch", new(watchScreen).ownKeys())

// Legend explains the states of a morning.
func Legend() widget.KeyGroup {
	legend := widget.KeyGroup{Title: "States"}
	for _, state := range slices.Concat(incident.States, []incident.State{missing, stopped, others}) {
		if look := looks[state]; state != incident.Accepted && state != incident.Moved {
			legend.Keys = append(legend.Keys, widget.Binding{Keys: look.Mark + " " + string(state), Help: look.Meaning})
		}
	}
	return legend
}

// Watch shows the morning that the backend has read, and then calls then.
func Watch(sh *shell.Shell, morning Morning, then func()) {
	s := &watchScreen{lists: lists{Shell: sh, backend: morning}, morning: morning}
	s.makeBoard = func(r *review.Review) *board {
		today := morning.Judge().ThisMorning()
		return (&board{judged: today}).fill(r, today.Morning.Missing)
	}
	s.Header = func(width int) widget.Line {
		return s.Titled("watch", strings.TrimSuffix(explain.MorningCoverage(s.board.judged.Morning), "."), width)
	}
	s.examine(func() {
		s.Push(s)
		then()
	})
}

func (s *watchScreen) ownKeys() []widget.Binding {
	return append(s.sharedKeys("enter right"), []widget.Binding{
		{Keys: "r", Hint: "reread", Help: "read the results again; esc cancels", Action: s.readAgain},
		{Keys: "q", Hint: "quit", Action: s.Quit},
		{Keys: "F", Hint: "fetch", Help: "fetch new builds from CI, and read them; esc cancels", Action: s.fetch},
		s.incidentKey("I", "issue", "file the incident's issue on GitHub, and track it", s.promptIssue),
		{Keys: "esc", Action: s.leaveSeries},
	}...)
}

func (s *watchScreen) Keys() []widget.Binding { return append(s.ownKeys(), s.movement()...) }

func (s *watchScreen) View(area widget.Area) []widget.Line {
	today, look := s.board.judged, widget.Good
	has := func(state incident.State) bool { return len(today.In(state)) > 0 }
	switch {
	case has(incident.New):
		look = widget.Bad
	case has(incident.Suspect) || len(today.Morning.Missing)+len(today.Morning.Unread) > 0:
		look = widget.Caution
	case has(incident.Open):
		look = widget.Plain
	}
	verdict := (widget.Bold | look).Wrap(explain.MorningVerdict(today), area.Width-2)
	return s.view(widget.Indent(verdict, 1), area)
}

// Clip implements shell.Copier.
func (s *watchScreen) Clip() (string, func() string) {
	if i := s.incident(); i != nil {
		return "the bug report of " + i.ID, func() string { return s.morning.BugReport(i) }
	}
	return s.lists.Clip()
}

// thenRead does something that may change the morning, and reads the results again even if that has failed.
// The list starts from the top if the build is a new one, since that is where its news is.
func (s *watchScreen) thenRead(label string, change func(context.Context) (said string, err error)) {
	shown := s.board.judged.Morning.Build
	s.Start(shell.Work{Label: label, Stoppable: true}, func(ctx context.Context) (func(), error) {
		said, fault := change(ctx)
		err := ctx.Err()
		if err == nil {
			err = s.morning.Reload(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; these are the results as they were", cmp.Or(fault, err))
		}
		build := s.morning.Judge().Morning.Build
		return func() {
			which := "still "
			if build.ExactKey() != shown.ExactKey() {
				which = "now "
				s.examine(func() { s.cursor.At = 0 })
			}
			s.Say(widget.Plain, cmp.Or(said, "Read the results again; this is "+which+build.String()+"."))
			if fault != nil {
				s.Say(widget.Bad, words.Join(" ", widget.Sentence(fault), said))
			}
		}, nil
	})
}

func (s *watchScreen) readAgain() {
	s.thenRead("Reading results", func(context.Context) (string, error) { return "", nil })
}

func (s *watchScreen) fetch() { s.thenRead("Fetching", s.morning.Fetch) }

// promptIssue says what would be filed, and files it once that is confirmed.
func (s *watchScreen) promptIssue(e *entry) {
	const label = "Asking GitHub"
	const body = "The body is the bug report that Y copies. The incident is tracked with the link."
	id, note := e.incident.ID, s.Note("", "")
	file := func(ctx context.Context) (string, error) { return s.morning.FileIssue(ctx, id, note, false) }
	s.Start(shell.Work{Label: label, Stoppable: true}, func(ctx context.Context) (func(), error) {
		planned, err := s.morning.FileIssue(ctx, id, note, true)
		form := &widget.Form{Title: "An issue for " + id, Intro: []string{planned, body}}
		form.Submit = func() { s.thenRead(label, file) }
		return func() { s.AskOnceSeen(form) }, err
	})
}
