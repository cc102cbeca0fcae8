// Package warnings is the screen that lists what was wrong with the input, and settles it.
package warnings

import (
	"context"
	"maps"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Backend keeps which warnings the project no longer wants to see.
type Backend interface {
	// Settled returns their ids.
	Settled() map[string]bool
	Settle(warning model.Warning, settled bool) error
}

type screen struct {
	*shell.Shell
	backend Backend
	all     []model.Warning
	settled map[string]bool
	cursor  widget.Cursor
}

// Reference documents the screen's keys.
var Reference = widget.Document("In the warnings", new(screen).Keys()[:1])

// Open shows the review's warnings, the settled ones last.
func Open(sh *shell.Shell, backend Backend) {
	all := sh.Review.Warnings
	sh.Start(shell.Work{Label: "Reading the warnings"}, func(context.Context) (func(), error) {
		s := &screen{Shell: sh, backend: backend, settled: map[string]bool{}}
		maps.Copy(s.settled, backend.Settled())
		s.all = model.DistinctWarnings(append(model.Unsettled(all, s.settled), all...))
		return func() { s.Push(s) }, nil
	})
}

func (s *screen) isSettled(index int) bool { return index < len(s.all) && s.settled[s.all[index].ID()] }

func (s *screen) toggle() {
	if len(s.all) == 0 {
		return
	}
	warning, settle := s.all[s.cursor.At], !s.isSettled(s.cursor.At)
	said := "Settled; commit .plumbline/settled to share that."
	if warning.Skipped {
		said += " The file still counts as skipped."
	}
	show := func() {
		s.settled[warning.ID()] = settle
		if settle {
			s.Say(widget.Plain, said)
			s.cursor.MoveTo(s.cursor.At+1, len(s.all))
		}
	}
	s.Start(shell.Work{Label: "Saving"}, func(context.Context) (func(), error) {
		return show, s.backend.Settle(warning, settle)
	})
}

func (s *screen) Keys() []widget.Binding {
	hint := words.If(len(s.all) > 0, "settle for good")
	if s.isSettled(s.cursor.At) {
		hint = "reopen"
	}
	settle := widget.Binding{Keys: "a", Hint: hint, Help: "settle the warning for good, or reopen it", Action: s.toggle}
	return append([]widget.Binding{settle}, s.cursor.Keys(len(s.all))...)
}

// View gives each warning a line, and shows the chosen one whole below them.
func (s *screen) View(area widget.Area) []widget.Line {
	title := widget.Bold.Of("Warnings about the input")
	if len(s.all) == 0 {
		const none = "Every result file was read, and every run fits a case."
		return widget.Pane(title, nil, widget.Plain.Wrap(none, area.Width-2), area.Width)
	}
	draw := func(index int) widget.Line {
		mark, look := widget.Caution.Of("⚠ "), widget.Plain
		if s.isSettled(index) {
			mark, look = widget.Good.Of("✓ "), widget.Faint
		}
		about := s.all[index].Message
		if s.all[index].Skipped { // its file tells it from the others
			about = s.all[index].String()
		}
		text := widget.Highlighted(look.Of(about).Left(area.Width-4), index == s.cursor.At, 0)
		return widget.Join(widget.Pointer(index == s.cursor.At), mark, text)
	}
	list := s.cursor.View(area.Below(1).Top(area.Height/2), len(s.all), draw, nil)
	chosen := s.all[s.cursor.At]
	file := widget.Bold.Of(widget.Elide(chosen.File, area.Width-16))
	message := widget.Plain.Wrap(chosen.Message, area.Width-2)
	whole := widget.Pane(file, widget.Faint.Of(chosen.ID()), message, area.Width)
	return slices.Concat([]widget.Line{widget.Rule(title, s.cursor.Position(), area.Width)}, list, whole)
}
