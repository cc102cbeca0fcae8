package tui

import (
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/rows"
	"plumbline/tui/screen"
	"plumbline/tui/terminal"
	"plumbline/tui/warnings"
	"plumbline/tui/widget"
)

// app is the shell. Screens see it only through the small interfaces that they declare.
type app struct {
	backend   Backend // nil while watching
	bisector  Bisector
	tracker   Tracker
	settler   warnings.Settler
	renamer   Renamer
	answered  model.Renames
	progress  func() Progress // of reading results
	now       func() string
	clipboard func(text string) error
	who       string
	review    *review.Review
	models    map[string]*review.ModelReview

	stack      []screen.Screen
	rows       *rows.Screen // the bottom of the stack; nil while watching
	confirming *prompt      // set while a prompt's answer is being submitted

	undoable, redoable []undoEntry
	work               workQueue
	inputs             []input // those that wait for work to finish
	typedAhead         bool    // of the input being handled
	quitting           bool
	wantsNext          bool // the user quit to start the next review
	suspending         bool
	suspended          bool // nothing may start, since Bubble Tea would drop the news of its end

	theme         *widget.Theme
	width, height int
	message       string
	messageStyle  widget.Style
	diskFault     string // shown for as long as the review on disk cannot be read
	clicks        widget.Clicks
	lastFrame     string // "" if the next View must draw anew
	undrawn       bool   // something has happened since the last frame
}

func newApp(options Options, renderer *lipgloss.Renderer) *app {
	a := &app{backend: options.Backend, now: options.Now, who: options.Who, theme: widget.NewTheme(renderer)}
	a.settler = options.Warnings
	a.renamer = options.Renamer
	a.clipboard = terminal.Copy
	a.bisector = options.Bisector
	if options.Bisection != nil {
		a.openBisection(options.Bisection)
		return a
	}
	a.setReview(options.Review)
	if len(a.review.Questions) > 0 {
		a.answered = a.renamer.Known()
	}
	if options.Watch != nil {
		a.openWatch(options.Watch)
	} else {
		a.tracker = options.Backend
		a.rows = rows.New(a)
		a.Push(a.rows)
	}
	if options.Notice != "" {
		a.Say(widget.Caution, options.Notice)
	} else if open := model.Distinct(model.Unsettled(a.review.Warnings, a.settler.Settled())); len(open) > 0 {
		a.Say(widget.Caution, words.Count(len(open), "warning")+" about the input; ! shows them.")
	}
	switch {
	case options.IsPast:
		a.offerNext()
	case !a.isWatching() && !options.WhoIsChosen && a.isUnknownOwner():
		a.AskWho()
	default:
		a.askOfRenames()
	}
	return a
}

// setReview makes the review that is on disk the one on screen.
func (a *app) setReview(r *review.Review) {
	before := a.review
	if r == nil || r == before {
		return
	}
	a.indexReview(r)
	for _, s := range a.stack {
		if watcher, watches := s.(screen.Watcher); watches {
			watcher.ReviewChanged(before)
		}
	}
}

func (a *app) indexReview(r *review.Review) {
	a.review = r
	a.models = make(map[string]*review.ModelReview, len(r.Models))
	for _, m := range r.Models {
		a.models[m.Name] = m
	}
}

// Review implements screen.Shell.
func (a *app) Review() *review.Review { return a.review }

// Model implements screen.Shell.
func (a *app) Model(name string) *review.ModelReview { return a.models[name] }

// Say implements screen.Shell.
func (a *app) Say(look widget.Style, message string) {
	a.message = message
	a.messageStyle = look
}

// Push implements screen.Shell.
func (a *app) Push(s screen.Screen) { a.stack = append(a.stack, s) }

// Pop implements screen.Shell. The main screen stays.
func (a *app) Pop() { a.stack = a.stack[:max(1, len(a.stack)-1)] }

func (a *app) top() screen.Screen { return a.stack[len(a.stack)-1] }

// ShowRows implements triage.Host.
func (a *app) ShowRows(name string, only []*model.Row, current *model.Row) {
	a.rows.ShowOnly(name, only, current)
	a.stack = a.stack[:1]
}

// AskToLeaveOut implements triage.Host.
func (a *app) AskToLeaveOut(row *model.Row, build *model.Build) { a.rows.AskToLeaveOut(row, build) }

// Quit implements preview.Host.
func (a *app) Quit() { a.quitting = true }

// Init implements tea.Model.
func (a *app) Init() tea.Cmd {
	a.suspended = false
	if a.isWatching() {
		return nil
	}
	return nextPoll()
}

// Update implements tea.Model.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = message.Width, message.Height
		a.redraw()
	case tea.MouseMsg:
		a.queueMouse(message)
	case tea.KeyMsg:
		a.queueKeys(message)
	case pollMsg:
		next = a.poll()
	case slowMsg:
		a.work.running.notice = min(labelled, a.work.running.notice+1)
		next = a.work.running.wait()
	case finishedMsg:
		a.finishWork()
	}
	next = tea.Batch(next, a.proceed())
	if a.undrawn && a.work.running == nil || a.workNotice() == labelled {
		a.redraw()
	}
	return a, next
}

// proceed handles the inputs in order, until one starts work or none is left.
func (a *app) proceed() tea.Cmd {
	for a.work.running == nil && !a.suspended {
		switch {
		case len(a.work.waiting) > 0:
			return a.work.startNext()
		case a.quitting:
			return tea.Quit
		case a.suspending:
			a.suspending = false
			a.suspended = true
			return suspend
		case len(a.inputs) == 0:
			return nil
		}
		a.handleNextInput()
	}
	return nil
}
