package triage

import (
	"context"
	"errors"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/nightly"
	"plumbline/model/review"
	"plumbline/model/triage"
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
	// Read judges the results as they are now. Once ctx is done it must return soon.
	Read(ctx context.Context) (*nightly.Morning, *review.Review, error)
	// BugReport returns what Export would write.
	BugReport(*triage.Incident) string
}

// watchScreen is the triage of a morning. It decides nothing.
type watchScreen struct {
	lists
	host    WatchHost
	reader  Reader
	morning *nightly.Morning
}

// NewWatch returns the screen of a morning. It examines the rows, so it is not for the event loop.
func NewWatch(host WatchHost, reader Reader, morning *nightly.Morning) screen.Screen {
	s := &watchScreen{lists: lists{shell: host, exporter: reader}, host: host, reader: reader, morning: morning}
	s.show(morningBoard(morning, host.Review()))
	return s
}

// WatchReference documents the keys of a morning's screen.
func WatchReference() widget.KeyGroup { return widget.Document("In watch", new(watchScreen).ownKeys()) }

// Legend explains the states of a morning.
func Legend() widget.KeyGroup {
	legend := widget.KeyGroup{Title: "States"}
	for _, state := range append(slices.Clone(nightly.States), missing, stopped, others) {
		look := looks[state]
		legend.Keys = append(legend.Keys, widget.Key{Names: []string{look.mark, string(state)}, Help: look.meaning})
	}
	return legend
}

// ReviewChanged implements screen.Watcher.
func (s *watchScreen) ReviewChanged(*review.Review) {
	r, morning := s.host.Review(), s.morning
	makeBoard := func() *board {
		morning = morning.WithKnown(r.Known)
		return morningBoard(morning, r)
	}
	s.examine(len(r.Rows()), makeBoard, func() { s.morning = morning })
}

func (s *watchScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		s.trackKey(),
		s.exportKey(),
		s.switchKey(),
		s.storyKey("enter right l"),
		{Keys: "r f5", Hint: "reread", Help: "read the results again; esc cancels", Action: s.readAgain},
		{Keys: "esc", Action: func() { s.inSeries = false }},
	}
}

func (s *watchScreen) Keys() []widget.Binding {
	return slices.Concat(s.ownKeys(), s.movement(), s.host.CommonKeys())
}

// Title implements screen.Titled.
func (s *watchScreen) Title() (name, remark string) {
	return "watch", strings.TrimSuffix(explain.MorningCoverage(s.morning), ".")
}

func (s *watchScreen) View(area widget.Area) []widget.Line {
	verdict := widget.Indent((widget.Bold|s.verdictStyle()).Wrap(explain.MorningVerdict(s.morning), area.Width-2), 1)
	return append(verdict, s.view(area.Below(len(verdict)))...)
}

func (s *watchScreen) verdictStyle() widget.Style {
	has := func(state nightly.State) bool { return len(s.morning.In(state)) > 0 }
	switch {
	case has(nightly.New):
		return widget.Bad
	case has(nightly.Suspect) || len(s.morning.Missing) > 0:
		return widget.Caution
	case has(nightly.Open):
		return widget.Plain
	}
	return widget.Good
}

// Clip implements screen.Copier.
func (s *watchScreen) Clip() screen.Clip {
	incident := s.incident()
	if incident == nil {
		return s.clipTables()
	}
	text := func() string { return s.reader.BugReport(incident) }
	return screen.Clip{What: "the bug report of " + incident.ID, Rows: len(incident.Members), Text: text}
}

func (s *watchScreen) readAgain() {
	ctx, cancel := context.WithCancel(context.Background())
	var morning *nightly.Morning
	var rows *review.Review
	var next *board
	s.host.Start(screen.Work{
		Label:  "Reading results",
		Cancel: cancel,
		Run: func() (err error) {
			if morning, rows, err = s.reader.Read(ctx); err == nil {
				next = morningBoard(morning, rows)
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
				s.showMorning(morning, rows, next)
			}
		},
	})
}

// showMorning starts from the top if the build is a new one, since that is where its news is.
func (s *watchScreen) showMorning(morning *nightly.Morning, rows *review.Review, next *board) {
	isNew := morning.Name != s.morning.Name
	s.morning = morning
	s.host.ShowReview(rows)
	s.show(next)
	if isNew {
		s.chooseEntry(0)
		s.host.Say(widget.Plain, "Read the results again; this is now "+morning.Build.String()+".")
	} else {
		s.host.Say(widget.Plain, "Read the results again; this is still "+morning.Build.String()+".")
	}
}
