// Package models is the release lead's screen: every model's progress, and who is awaited.
package models

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/rows"
	"plumbline/tui/shell"
	"plumbline/tui/signoff"
	"plumbline/tui/widget"
)

type screen struct {
	*shell.Shell
	rows   *rows.Screen
	cursor widget.Cursor
}

// Reference documents the screen's keys.
var Reference = widget.Document("In the list of models", new(screen).ownKeys())

// Open shows the models over the main screen, with the cursor on the one that it shows.
func Open(main *rows.Screen) {
	at := slices.Index(main.Review.Models, main.CurrentModel())
	main.PopTo(1)
	main.Push(&screen{Shell: main.Shell, rows: main, cursor: widget.Cursor{At: at}})
}

func (s *screen) current() *review.ModelReview {
	s.cursor.MoveTo(s.cursor.At, len(s.Review.Models))
	return s.Review.Models[s.cursor.At]
}

func (s *screen) openRows() {
	s.rows.ShowModel(s.current().Name)
	s.Pop()
}

func (s *screen) ownKeys() []widget.Binding {
	sign := func() { signoff.Ask(s.Shell, s.current()) }
	return []widget.Binding{
		{Keys: "enter", Hint: "open", Help: "open the model's rows", Action: s.openRows},
		{Keys: "s", Hint: "sign", Help: "sign the model, or skip it", Action: sign},
	}
}

func (s *screen) Keys() []widget.Binding {
	return slices.Concat(s.ownKeys(), widget.Pick(s.Shortcuts(), "S t w"), s.cursor.Keys(len(s.Review.Models)))
}

// View lists the models, and under them who is awaited and what the chosen model's decisions come to.
func (s *screen) View(area widget.Area) []widget.Line {
	m, models := s.current(), s.Review.Models
	awaited := "Awaited: " + cmp.Or(strings.Join(s.Review.Awaited(), "; "), "nobody") + "."
	if slices.ContainsFunc(models, (*review.ModelReview).OnBehalf) {
		awaited += " A * means on the owners' behalf."
	}
	remarks := append([]string{awaited, "", m.Name + ": " + explain.SignoffStory(m)}, explain.Consequences(m)...)
	below := widget.Paragraphs(remarks[:widget.Clamp(area.Height, 0, len(remarks))], area.Width-2)

	layout := table(s.Review, area.Width).Fit(models, area.Width-3)
	draw := func(index int) widget.Line {
		line := widget.Join(widget.Pointer(models[index] == m), widget.Spaces(1), layout.Row(models[index]))
		return widget.Highlighted(line, models[index] == m, area.Width)
	}
	room := area.Below(2).Top(max(1, area.Height-3-min(len(below), area.Height/4)))
	list := s.cursor.View(room, len(models), draw, nil)
	title := widget.Rule(widget.Bold.Of("Models"), s.cursor.Position(), area.Width)
	headings := widget.Join(widget.Spaces(2), layout.Headings())
	return slices.Concat([]widget.Line{title, headings}, list, widget.Pane(nil, nil, below, area.Width))
}
