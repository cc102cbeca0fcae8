// Package models is the release lead's screen: every model's progress, and who is awaited.
package models

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/signoff"
	"plumbline/tui/widget"
)

// Host is what the screen needs from the shell.
type Host interface {
	screen.Editor
	// Shortcut returns the binding of a key that opens another screen.
	Shortcut(key string) widget.Binding
}

// Rows is the main screen, which lists one model's rows.
type Rows interface {
	ShownModel() string
	ShowModel(name string)
}

type modelsScreen struct {
	host   Host
	rows   Rows
	cursor widget.Cursor
}

// About offers the screen.
func About() screen.About {
	return screen.About{
		Key:       widget.Binding{Keys: "m", Hint: "models", Help: "every model's progress, and who is awaited"},
		Reference: widget.Document("In the list of models", new(modelsScreen).ownKeys()),
	}
}

// Open shows the models, with the cursor on the one whose rows are listed.
func Open(host Host, rows Rows) {
	at := max(0, slices.Index(host.Review().ModelNames(), rows.ShownModel()))
	host.Push(&modelsScreen{host: host, rows: rows, cursor: widget.Cursor{At: at}})
}

func (s *modelsScreen) current() *review.ModelReview {
	models := s.host.Review().Models
	s.cursor.MoveTo(s.cursor.At, len(models))
	return models[s.cursor.At]
}

func (s *modelsScreen) openRows() {
	s.rows.ShowModel(s.current().Name)
	s.host.Pop()
}

func (s *modelsScreen) sign() { signoff.Ask(s.host, s.current()) }

func (s *modelsScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "enter", Hint: "open", Help: "open the model's rows", Action: s.openRows},
		{Keys: "s", Hint: "sign", Help: "sign the model, or skip it", Action: s.sign},
	}
}

func (s *modelsScreen) Keys() []widget.Binding {
	leaving := []widget.Binding{
		s.host.Shortcut("S"),
		s.host.Shortcut("t"),
		s.host.Shortcut("w"),
		{Keys: "esc", Hint: "back", Action: s.host.Pop},
	}
	return slices.Concat(s.ownKeys(), leaving, s.cursor.Keys(len(s.host.Review().Models)), s.host.CommonKeys())
}

func (s *modelsScreen) View(area widget.Area) []widget.Line {
	width := area.Width
	models := s.host.Review().Models
	layout := table(s.host.Review(), width).Fit(models, width-3)
	remarks := s.remarks()
	below := widget.Paragraphs(remarks[:min(len(remarks), max(0, area.Height))], width-2)
	listHeight := widget.Clamp(len(models), 1, area.Height-3-min(len(below), area.Height/4))

	lines := []widget.Line{
		widget.Rule(widget.Bold.Of("Models"), nil, width),
		widget.Join(widget.Spaces(2), layout.Headings()),
	}
	from, to := s.cursor.Visible(s.cursor.At, len(models), listHeight)
	for i := from; i < to; i++ {
		selected := i == s.cursor.At
		area.OnClick(len(lines), func() { s.cursor.At = i })
		l := widget.Join(widget.Pointer(selected), widget.Spaces(1), layout.Row(models[i]))
		lines = append(lines, widget.Highlighted(l, selected, width))
	}
	lines = append(lines, widget.Rule(nil, nil, width))
	return append(lines, widget.Indent(below, 1)...)
}

// remarks say who is awaited, and what the chosen model's decisions come to.
func (s *modelsScreen) remarks() []string {
	m := s.current()
	awaited := "Awaited: " + cmp.Or(strings.Join(s.host.Review().Awaited(), "; "), "nobody") + "."
	if slices.ContainsFunc(s.host.Review().Models, (*review.ModelReview).OnBehalf) {
		awaited += " A * means on the owners' behalf."
	}
	paragraphs := []string{awaited, "", m.Name + ": " + explain.SignoffStory(m)}
	return append(paragraphs, explain.Consequences(m)...)
}
