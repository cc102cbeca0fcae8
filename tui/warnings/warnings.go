// Package warnings is the screen that lists what was wrong with the input, and settles it.
package warnings

import (
	"slices"

	"plumbline/model"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Settler keeps which warnings the project no longer wants to see.
type Settler interface {
	// Settled returns their ids.
	Settled() map[string]bool
	Settle(warning model.Warning, settled bool) error
}

type warningsScreen struct {
	host    screen.Shell
	settler Settler
	all     []model.Warning
	settled map[string]bool
	cursor  widget.Cursor
}

// About offers the screen.
func About() screen.About {
	return screen.About{
		Key:       widget.Binding{Keys: "!", Help: "warnings about the input"},
		Reference: widget.Document("In the warnings", new(warningsScreen).ownKeys()),
	}
}

// Open shows the review's warnings, the settled ones last.
func Open(host screen.Shell, settler Settler) {
	s := &warningsScreen{host: host, settler: settler}
	s.read(func() error { return nil }, func() {
		all := model.Distinct(host.Review().Warnings)
		s.all = model.Distinct(append(model.Unsettled(all, s.settled), all...))
		host.Push(s)
	})
}

// read makes a change on disk, and then sees what is settled.
func (s *warningsScreen) read(change func() error, then func()) {
	var settled map[string]bool
	s.host.Start(screen.Work{
		Label: "Reading the warnings",
		Run: func() error {
			err := change()
			settled = s.settler.Settled()
			return err
		},
		Done: func(err error) {
			s.settled = settled
			then()
			screen.Fail(s.host, err)
		},
	})
}

func (s *warningsScreen) isSettled(index int) bool {
	return index < len(s.all) && s.settled[s.all[index].ID()]
}

func (s *warningsScreen) toggle() {
	if len(s.all) == 0 {
		return
	}
	warning, settle := s.all[s.cursor.At], !s.isSettled(s.cursor.At)
	s.read(func() error { return s.settler.Settle(warning, settle) }, func() {
		if !s.isSettled(s.cursor.At) {
			return
		}
		said := "Settled; commit .plumbline/settled to share that."
		if warning.Skipped {
			said += " The file still counts as skipped."
		}
		s.host.Say(widget.Plain, said)
		s.cursor.MoveTo(s.cursor.At+1, len(s.all))
	})
}

func (s *warningsScreen) ownKeys() []widget.Binding {
	settle := widget.Binding{Keys: "a", Help: "settle the warning for good, or reopen it", Action: s.toggle}
	if s.isSettled(s.cursor.At) {
		settle.Hint = "reopen"
	} else if len(s.all) > 0 {
		settle.Hint = "settle for good"
	}
	return []widget.Binding{settle}
}

func (s *warningsScreen) Keys() []widget.Binding {
	back := []widget.Binding{{Keys: "esc", Hint: "back", Action: s.host.Pop}}
	return slices.Concat(s.ownKeys(), back, s.cursor.Keys(len(s.all)), s.host.CommonKeys())
}

// View gives each warning a line, and shows the chosen one whole below them.
func (s *warningsScreen) View(area widget.Area) []widget.Line {
	lines := []widget.Line{widget.Rule(widget.Bold.Of("Warnings about the input"), nil, area.Width)}
	if len(s.all) == 0 {
		const none = " Every result file was read, and every run fits a case."
		return append(lines, widget.Paragraphs([]string{none}, area.Width)...)
	}
	from, to := s.cursor.Visible(s.cursor.At, len(s.all), min(len(s.all), area.Height/2))
	for i := from; i < to; i++ {
		mark, look := widget.Caution.Of("⚠ "), widget.Plain
		if s.isSettled(i) {
			mark, look = widget.Good.Of("✓ "), widget.Faint
		}
		area.OnClick(len(lines), func() { s.cursor.At = i })
		about := s.all[i].Message
		if s.all[i].Skipped { // its file tells it from the others
			about = s.all[i].String()
		}
		text := widget.Highlighted(look.Of(about).Left(area.Width-4), i == s.cursor.At, 0)
		lines = append(lines, widget.Join(widget.Pointer(i == s.cursor.At), mark, text))
	}
	chosen := s.all[s.cursor.At]
	file := widget.Bold.Of(widget.Elide(chosen.File, area.Width-16))
	lines = append(lines, widget.Rule(file, widget.Faint.Of(chosen.ID()), area.Width))
	return append(lines, widget.Indent(widget.Plain.Wrap(chosen.Message, area.Width-2), 1)...)
}
