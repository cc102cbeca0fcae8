// Package bisection is the screen of a search for the commit of a step: the commits, each with its runs and a bar
// of its probability, as they change.
package bisection

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/explain"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Session is one search, on disk and under way.
type Session interface {
	// Search is where it stands. It may be called while Measure runs.
	Search() *bisect.Search
	// Commands are those that it last measured with; "" if it has not.
	Commands() (run, setup string)
	// Measure runs commits until it is sure, or has used its runs. Once ctx is done it must return soon.
	Measure(ctx context.Context, run, setup string) error
}

// Screen shows one search.
type Screen struct {
	host      screen.Editor
	session   Session
	ended     func(error)
	measuring bool
	cursor    widget.Cursor
	lines     int
}

// New makes the screen. It calls ended whenever measuring has stopped, with the fault if there was one.
func New(host screen.Editor, session Session, ended func(error)) *Screen {
	return &Screen{host: host, session: session, ended: ended}
}

// Reference documents the screen's keys.
func Reference() widget.KeyGroup { return widget.Document("Bisection", new(Screen).ownKeys()) }

func (s *Screen) ownKeys() []widget.Binding {
	return []widget.Binding{{
		Keys: "r", Hint: "run", Action: s.askForCommands,
		Help: "measure on this machine until the commit is found; q stops, and r resumes",
	}}
}

// Keys implements screen.Screen.
func (s *Screen) Keys() []widget.Binding {
	if s.measuring {
		return []widget.Binding{{Keys: "q", Hint: "stop", Action: func() {}}} // the shell cancels work on q
	}
	back := []widget.Binding{{Keys: "esc", Hint: "back", Action: s.host.Pop}}
	return slices.Concat(s.ownKeys(), s.cursor.Keys(s.lines), back, s.host.CommonKeys())
}

// Title implements screen.Titled.
func (s *Screen) Title() (name, remark string) {
	commits := s.session.Search().Commits
	return "bisect", model.ShortCommit(commits[0].SHA) + ".." + model.ShortCommit(commits[len(commits)-1].SHA)
}

func (s *Screen) askForCommands() {
	const intro = "The shell runs these in a temporary work tree of each commit. " +
		"Run prints the results, or writes them under $PLUMBLINE_OUT."
	lastRun, lastSetup := s.session.Commands()
	run := widget.NewField("Run", "such as: go test -run - -bench Parse", lastRun)
	setup := widget.NewField("Setup", "optional: runs once for each commit", lastSetup)
	s.host.Ask(&widget.Form{
		Title:  "Measure on this machine",
		Intro:  []string{intro},
		Fields: []*widget.Field{run, setup},
		Submit: func() error {
			if run.Value() == "" {
				return errors.New("there is no command to run")
			}
			s.Measure(run.Value(), setup.Value())
			return nil
		},
	})
}

// Measure starts the runs, as work that can be cancelled.
func (s *Screen) Measure(run, setup string) {
	ctx, cancel := context.WithCancel(context.Background())
	s.measuring = true
	s.host.Start(screen.Work{
		Label:       "Measuring",
		Cancel:      cancel,
		ShowsItself: true,
		Run:         func() error { return s.session.Measure(ctx, run, setup) },
		Done: func(err error) {
			cancel()
			s.measuring = false
			if errors.Is(err, context.Canceled) {
				err = nil
			}
			s.ended(err)
		},
	})
}

// View implements screen.Screen.
func (s *Screen) View(area widget.Area) []widget.Line {
	search := s.session.Search()
	look := widget.Bold
	if search.Verdict != bisect.Unsure {
		look |= widget.Good
	}
	head := look.Wrap(explain.Bisection(search), area.Width-2)
	head = append(head, widget.Plain.Of(widget.Elide(explain.BisectedSeries(search), area.Width-2)))
	if search.IsGuided && search.Next != nil && !s.measuring {
		advice := explain.NextToMeasure(search) + " Or press r to measure here."
		head = append(head, widget.Faint.Wrap(advice, area.Width-2)...)
	}
	lines := append(widget.Indent(head, 1), nil)

	room := area.Height - len(lines) - 1
	stretches := search.Stretches(room)
	s.lines = len(stretches)
	isNext := func(stretch bisect.Stretch) bool { return search.Next != nil && stretch[0].SHA == search.Next.SHA }
	if s.measuring {
		s.cursor.MoveTo(slices.IndexFunc(stretches, isNext), s.lines)
	}
	layout := columns(isNext).Fit(stretches, area.Width-1)
	lines = append(lines, layout.Headings())
	from, to := s.cursor.Visible(s.cursor.At, s.lines, room)
	for at := from; at < to; at++ {
		hasCursor := at == s.cursor.At && s.lines > room
		lines = append(lines, widget.Highlighted(layout.Row(stretches[at]), hasCursor, area.Width))
	}
	return lines
}

func columns(isNext func(bisect.Stretch) bool) widget.Table[bisect.Stretch] {
	const barWidth = 16
	pointer := func(s bisect.Stretch, _ int) widget.Line { return widget.Pointer(isNext(s)) }
	runs := func(s bisect.Stretch) string { return strings.TrimPrefix(strconv.Itoa(s[0].Runs), "0") }
	return widget.Table[bisect.Stretch]{Gap: 1, Columns: []widget.Column[bisect.Stretch]{
		{Width: widget.Width{Fixed: 1}, Cell: pointer},
		{Heading: "COMMIT", Cell: widget.Text(widget.Faint, explain.StretchCommit)},
		{Heading: "PROBABILITY", Width: widget.Width{Fixed: barWidth + len(" 99%")}, Cell: bar},
		{
			Heading: "RUNS", Align: widget.AlignRight, Width: widget.Width{Fixed: 5},
			Cell: widget.Text(widget.Plain, runs),
		},
		{
			Heading: "MEDIAN", Align: widget.AlignRight, Width: widget.Width{Fixed: 10},
			Cell: widget.Text(widget.Plain, explain.StretchValue),
		},
		{Heading: "TITLE", Width: widget.Width{Shrinks: true}, Cell: widget.Text(widget.Plain, explain.StretchTitle)},
	}}
}

// bar draws a probability in eighths of a cell, after its number.
func bar(stretch bisect.Stretch, width int) widget.Line {
	number := widget.Plain.Of(explain.Probability(stretch.Probability())).Right(len("99%"))
	eighths := int(math.Round(stretch.Probability() * 8 * float64(width-len("99% "))))
	drawn := strings.Repeat("█", eighths/8) + strings.TrimSpace(string([]rune(" ▏▎▍▌▋▊▉")[eighths%8]))
	if stretch.Probability() < 0.01 {
		number = number.In(widget.Faint)
	}
	return widget.Join(number, widget.Spaces(1), widget.Accent.Of(drawn))
}
