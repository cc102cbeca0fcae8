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
	"plumbline/model/words"
	"plumbline/tui/shell"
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

type screen struct {
	*shell.Shell
	session  Session
	measured func()
	cursor   widget.Cursor
	lines    int
}

// Reference documents the screen's keys.
var Reference = widget.Document("Bisection", new(screen).Keys()[:1])

// Open shows a search. It calls measured whenever measuring has come to its end.
func Open(sh *shell.Shell, session Session, measured func()) {
	sh.Push(&screen{Shell: sh, session: session, measured: measured})
}

// Alone returns a shell that measures at once, and ends when that does or is stopped.
func Alone(session Session, run, setup string) *shell.Shell {
	sh := shell.New(nil)
	commits := session.Search().Commits
	between := model.ShortCommit(commits[0].SHA) + ".." + model.ShortCommit(commits[len(commits)-1].SHA)
	sh.Header = func(width int) widget.Line { return sh.Titled("bisect", between, width) }
	Open(sh, session, nil)
	sh.Start(measuring, func(ctx context.Context) (func(), error) {
		err := session.Measure(ctx, run, setup)
		if ctx.Err() != nil {
			err = nil
		}
		return func() { sh.Exit(err) }, nil
	})
	return sh
}

var measuring = shell.Work{Label: "Measuring", Stoppable: true}

func (s *screen) Keys() []widget.Binding {
	const help = "measure on this machine until the commit is found; q stops, and r resumes"
	run := widget.Binding{Keys: "r", Hint: "run", Help: help, Action: s.askForCommands}
	return append([]widget.Binding{run}, s.cursor.Keys(s.lines)...)
}

func (s *screen) askForCommands() {
	const intro = "The shell runs these in a temporary work tree of each commit. " +
		"Run prints the results, or writes them under $PLUMBLINE_OUT."
	lastRun, lastSetup := s.session.Commands()
	form := &widget.Form{Title: "Measure on this machine", Intro: []string{intro}}
	run := form.AddField("Run", "such as: go test -run - -bench Parse", lastRun)
	setup := form.AddField("Setup", "optional: runs once for each commit", lastSetup)
	measure := func(ctx context.Context) (func(), error) {
		if run.Value() == "" {
			return nil, errors.New("there is no command to run")
		}
		return s.measured, s.session.Measure(ctx, run.Value(), setup.Value())
	}
	form.Submit = func() { s.Start(measuring, measure) }
	s.Ask(form)
}

func (s *screen) View(area widget.Area) []widget.Line {
	search, isMeasuring := s.session.Search(), s.IsStoppable()
	look := widget.Bold
	if search.Verdict != bisect.Unsure {
		look |= widget.Good
	}
	head := look.Wrap(explain.Bisection(search), area.Width-2)
	head = append(head, widget.Plain.Of(widget.Elide(explain.BisectedSeries(search), area.Width-2)))
	if search.IsGuided && search.Next != nil && !isMeasuring {
		advice := explain.NextToMeasure(search) + " Or press r to measure here."
		head = append(head, widget.Faint.Wrap(advice, area.Width-2)...)
	}
	room := area.Below(len(head) + 2)
	stretches := search.Stretches(room.Height)
	s.lines = len(stretches)
	isNext := func(stretch bisect.Stretch) bool { return search.Next != nil && stretch[0].SHA == search.Next.SHA }
	if isMeasuring {
		s.cursor.MoveTo(slices.IndexFunc(stretches, isNext), s.lines)
	}
	layout := table(isNext, area.Width).Fit(stretches, area.Width-1)
	draw := func(at int) widget.Line {
		return widget.Highlighted(layout.Row(stretches[at]), at == s.cursor.At && s.lines > room.Height, area.Width)
	}
	commits := s.cursor.View(room, s.lines, draw, nil)
	return slices.Concat(widget.Indent(head, 1), []widget.Line{nil, layout.Headings()}, commits)
}

func table(isNext func(bisect.Stretch) bool, width int) widget.Table[bisect.Stretch] {
	count := func(s bisect.Stretch) string { return words.If(s[0].Runs > 0, strconv.Itoa(s[0].Runs)) }
	runs := widget.NumberColumn("RUNS", count)
	median := widget.NumberColumn("MEDIAN", explain.StretchValue)
	title := widget.TextColumn("TITLE", explain.StretchTitle)
	runs.Width, median.Width = 5, 10 // the columns hold still as the runs come in
	title.Shrinks = true
	return widget.Table[bisect.Stretch]{Gap: widget.GapFor(width), Columns: []widget.Column[bisect.Stretch]{
		{Width: 1, Cell: func(s bisect.Stretch, _ int) widget.Line { return widget.Pointer(isNext(s)) }},
		widget.TextColumn("COMMIT", explain.StretchCommit),
		{Heading: "PROBABILITY", Width: max(20, width/4), Cell: bar},
		runs,
		median,
		title,
	}}
}

// bar draws a probability in eighths of a cell, after its number.
func bar(stretch bisect.Stretch, width int) widget.Line {
	number := widget.Plain.Of(explain.Probability(stretch.Probability())).Right(len("99%"))
	eighths := int(math.Round(stretch.Probability() * 8 * float64(width-len("99% "))))
	partial := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	drawn := strings.Repeat("█", eighths/8) + partial[eighths%8]
	if stretch.Probability() < 0.01 {
		number = number.In(widget.Faint)
	}
	return widget.Join(number, widget.Spaces(1), widget.Accent.Of(drawn))
}
