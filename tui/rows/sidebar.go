package rows

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// modelEntry is one item of the sidebar or, on a narrow screen, of the strip.
type modelEntry struct {
	name       string // "" for all models
	style      widget.Style
	mark, toDo widget.Line
	isChosen   bool
}

func (e modelEntry) label(width int) widget.Line {
	label := cmp.Or(e.name, "All models")
	if widget.TextWidth(label) > width {
		label = explain.ShortModel(label)
	}
	return widget.Highlighted(e.style.Of(widget.Elide(label, width)), e.isChosen, 0)
}

var signoffMarks = map[review.SignoffState]widget.Line{
	review.Signed:  widget.Good.Of("✓"),
	review.Skipped: widget.Faint.Of("–"),
	review.Stale:   widget.Caution.Of("↻"),
}

// modelEntries starts with all models, whose entry counts only what got worse. The sidebar's cursor is the chosen one.
func (s *Screen) modelEntries() []modelEntry {
	worse := newsCounts{model.GotWorse: s.workloads[""].undecided[model.GotWorse]}
	entries := []modelEntry{{toDo: worse.inMarks(), isChosen: s.model == ""}}
	for _, m := range s.Review.Models {
		state := m.SignoffState()
		entry := modelEntry{name: m.Name, mark: signoffMarks[state], isChosen: m.Name == s.model}
		switch {
		case m.HasWork():
			entry.toDo = s.workloads[m.Name].undecided.inMarks()
		case state.Awaited():
			entry.toDo = widget.Caution.Of(" to sign")
		case state == review.NotNeeded:
			entry.style = widget.Faint
		default:
			entry.toDo = widget.Faint.Of(" " + string(state))
		}
		if s.isMine(m) {
			entry.style = widget.Bold
		}
		entries = append(entries, entry)
	}
	s.sidebar.At = 1 + slices.Index(s.Review.ModelNames(), s.model)
	return entries
}

// modelSidebar is as wide as its names need, within the area. Under them it explains the marks that are in use.
func (s *Screen) modelSidebar(area widget.Area) []widget.Line {
	const besideLabel = 13
	entries := s.modelEntries()
	width := 0
	for _, entry := range entries {
		width = max(width, min(entry.label(math.MaxInt).Width()+besideLabel, area.Width))
	}
	draw := func(index int) widget.Line {
		e := entries[index]
		left := widget.Join(widget.Pointer(e.isChosen), e.mark.Pad(2), e.label(width-4-e.toDo.Width()))
		return widget.Spread(left, e.toDo, width-1)
	}
	clicked := func() { s.ShowModel(entries[s.sidebar.At].name) }
	lines := []widget.Line{widget.Spread(widget.Faint.Of(" MODELS"), widget.Faint.Of("TO DO "), width)}
	lines = append(lines, s.sidebar.View(area.Left(width).Below(1), len(entries), draw, clicked)...)
	var legend []widget.Line
	for news := range model.Unchanged {
		if look := widget.NewsLooks[news]; s.workloads[""].all[news] > 0 {
			legend = append(legend, widget.Join(look.Cell(), widget.Faint.Of(" "+look.Meaning)))
		}
	}
	legend = append(legend, widget.Join(widget.Caution.Of("⚠"), widget.Faint.Of(" needs a look")))
	if len(lines)+len(legend) < area.Height {
		lines = append(widget.Block(lines, width, area.Height-len(legend)), widget.Indent(legend, 1)...)
	}
	return widget.Block(lines, width, area.Height)
}

// modelStrip shows the chosen model and as many of its neighbours as fit, with a count of the rest.
func (s *Screen) modelStrip(area widget.Area) widget.Line {
	const countersWidth = 10
	entries := s.modelEntries()
	var tabs []widget.Line
	for _, entry := range entries {
		tabs = append(tabs, entry.tab())
	}
	from, to := tabsThatFit(tabs, s.sidebar.At, area.Width-countersWidth)

	var strip widget.Line
	add := func(part widget.Line, click func()) {
		area.RightOf(strip.Width()).Left(part.Width()).OnClick(0, click)
		strip = widget.Join(strip, part)
	}
	if from > 0 {
		add(widget.Faint.Of(fmt.Sprintf("‹%d", from)), func() { s.stepModel(-1) })
	}
	for i := from; i < to; i++ {
		add(tabs[i], func() { s.ShowModel(entries[i].name) })
	}
	end := widget.Accent.Of("tab ")
	if to < len(tabs) {
		end = widget.Join(widget.Faint.Of(fmt.Sprintf("%d› ", len(tabs)-to)), end)
	}
	area.RightOf(strip.Width()).OnClick(0, func() { s.stepModel(1) })
	return widget.Spread(strip, end, area.Width)
}

// tabsThatFit leaves out the tabs furthest from the chosen one, until the rest fit.
func tabsThatFit(tabs []widget.Line, chosen, width int) (from, to int) {
	room := width - widget.Join(tabs...).Width()
	for to = len(tabs); room < 0 && to-from > 1; {
		if chosen-from >= to-1-chosen {
			room += tabs[from].Width()
			from++
		} else {
			to--
			room += tabs[to].Width()
		}
	}
	return from, to
}

func (e modelEntry) tab() widget.Line {
	room, space := 20, widget.Spaces(1)
	if e.isChosen {
		room = 40
	}
	name := widget.Join(space, widget.Pointer(e.isChosen), e.label(room), e.toDo)
	return widget.Join(widget.Separated(space, name, e.mark), space)
}
