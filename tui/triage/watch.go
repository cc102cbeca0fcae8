package triage

import (
	"context"
	"errors"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// WatchHost is what a morning's triage needs from the shell. Its review is the rows that were judged, and is not saved.
type WatchHost interface {
	shell
	// ShowReview makes other rows the ones on screen.
	ShowReview(*review.Review)
}

// Reader is the part of the backend that knows the results.
type Reader interface {
	Exporter
	Online
	// Read judges the results as they are now. Once ctx is done it must return soon.
	Read(ctx context.Context) (*review.Review, error)
	// Judge returns the answer on what was last read, with what has been tracked since.
	Judge() incident.Judgement
	// BugReport returns what Export would write.
	BugReport(*incident.Incident) string
}

// watchScreen is the triage of a morning. It decides nothing.
type watchScreen struct {
	lists
	host   WatchHost
	reader Reader
	today  incident.Judgement
}

// NewWatch returns the screen of a morning. It examines the rows, so it is not for the event loop.
func NewWatch(host WatchHost, reader Reader) screen.Screen {
	s := &watchScreen{lists: lists{shell: host, exporter: reader}, host: host, reader: reader}
	today, board := s.lookAt(host.Review())
	s.today = today
	s.show(board)
	return s
}

func (s *watchScreen) lookAt(rows *review.Review) (incident.Judgement, *board) {
	today := s.reader.Judge().ThisMorning()
	return today, newBoard(today, today.Morning.Missing, rows)
}

// WatchReference documents the keys of a morning's screen.
func WatchReference() widget.KeyGroup {
	s := new(watchScreen)
	return widget.Document("In watch", append(s.ownKeys(), s.onlineKeys()...))
}

// Legend explains the states of a morning.
func Legend() widget.KeyGroup {
	legend := widget.KeyGroup{Title: "States"}
	for _, state := range append(slices.Clone(incident.States), missing, stopped, others) {
		if state == incident.Accepted || state == incident.Moved {
			continue
		}
		look := looks[state]
		legend.Keys = append(legend.Keys, widget.Key{Names: []string{look.mark, string(state)}, Help: look.meaning})
	}
	return legend
}

// ReviewChanged implements screen.Watcher.
func (s *watchScreen) ReviewChanged(*review.Review) {
	r := s.host.Review()
	var today incident.Judgement
	makeBoard := func() (next *board) {
		today, next = s.lookAt(r)
		return next
	}
	s.examine(len(r.Rows()), makeBoard, func() { s.today = today })
}

func (s *watchScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		s.trackKey(),
		s.exportKey(),
		s.switchKey(),
		s.bisectKey(),
		s.storyKey("enter right"),
		{Keys: "r", Hint: "reread", Help: "read the results again; esc cancels", Action: s.readAgain},
		{Keys: "esc", Action: func() { s.inSeries = false }},
	}
}

func (s *watchScreen) Keys() []widget.Binding {
	keys := slices.Concat(s.ownKeys(), s.movement(), s.host.CommonKeys())
	return slices.Insert(keys, len(keys)-1, s.onlineKeys()...) // a narrow footer drops their hints first
}

// Title implements screen.Titled.
func (s *watchScreen) Title() (name, remark string) {
	return "watch", strings.TrimSuffix(explain.MorningCoverage(s.today.Morning), ".")
}

func (s *watchScreen) View(area widget.Area) []widget.Line {
	verdict := widget.Indent((widget.Bold|s.verdictStyle()).Wrap(explain.MorningVerdict(s.today), area.Width-2), 1)
	return append(verdict, s.view(area.Below(len(verdict)))...)
}

func (s *watchScreen) verdictStyle() widget.Style {
	has := func(state incident.State) bool { return len(s.today.In(state)) > 0 }
	switch {
	case has(incident.New):
		return widget.Bad
	case has(incident.Suspect) || len(s.today.Morning.Missing)+len(s.today.Morning.Unread) > 0:
		return widget.Caution
	case has(incident.Open):
		return widget.Plain
	}
	return widget.Good
}

// Clip implements screen.Copier.
func (s *watchScreen) Clip() screen.Clip {
	i := s.incident()
	if i == nil {
		return s.clipTables()
	}
	text := func() string { return s.reader.BugReport(i) }
	return screen.Clip{What: "the bug report of " + i.ID, Rows: len(i.Members), Text: text}
}

func (s *watchScreen) readAgain() { s.read(func() {}) }

// read calls then once the results are on screen.
func (s *watchScreen) read(then func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var today incident.Judgement
	var rows *review.Review
	var next *board
	s.host.Start(screen.Work{
		Label:  "Reading results",
		Cancel: cancel,
		Run: func() (err error) {
			if rows, err = s.reader.Read(ctx); err == nil {
				today, next = s.lookAt(rows)
			}
			return err
		},
		Done: func(err error) {
			cancel()
			switch {
			case errors.Is(err, context.Canceled):
				s.host.Say(widget.Faint, "Stopped reading; these are the results as they were.")
			case err != nil:
				s.host.Say(widget.Bad, widget.Sentence(err)+" These are the results as they were.")
			default:
				s.showMorning(today, rows, next)
				then()
			}
		},
	})
}

// showMorning starts from the top if the build is a new one, since that is where its news is.
func (s *watchScreen) showMorning(today incident.Judgement, rows *review.Review, next *board) {
	morning := today.Morning
	isNew := morning.Build.ExactKey() != s.today.Morning.Build.ExactKey()
	s.today = today
	s.host.ShowReview(rows)
	s.show(next)
	if isNew {
		s.chooseEntry(0)
		s.host.Say(widget.Plain, "Read the results again; this is now "+morning.Build.String()+".")
	} else {
		s.host.Say(widget.Plain, "Read the results again; this is still "+morning.Build.String()+".")
	}
}
