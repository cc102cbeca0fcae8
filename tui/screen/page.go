package screen

import (
	"fmt"
	"slices"

	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Page is a screen of text that scrolls, under a title.
type Page struct {
	Shell   Shell
	Title   widget.Line
	Content func(width, height int) []widget.Line
	OwnKeys []widget.Binding

	lines         []widget.Line // the content, kept until the size or the review changes
	width, height int
	offset        int
}

// NewTextPage returns a page of paragraphs.
func NewTextPage(shell Shell, title string, paragraphs []string) *Page {
	content := func(width, _ int) []widget.Line { return widget.Paragraphs(paragraphs, width) }
	return &Page{Shell: shell, Title: widget.Bold.Of(title), Content: content}
}

// Keys implements Screen.
func (p *Page) Keys() []widget.Binding {
	scroll := widget.Movement(func(by int) { p.offset += by }, max(1, p.height-2))
	back := []widget.Binding{{Keys: "esc", Hint: "back", Action: p.Shell.Pop}}
	return slices.Concat(p.OwnKeys, scroll, back, p.Shell.CommonKeys())
}

// ReviewChanged implements Watcher.
func (p *Page) ReviewChanged(*review.Review) { p.Redraw() }

// Redraw asks for the content again, keeping the place.
func (p *Page) Redraw() { p.lines = nil }

// Restart shows new content from its top.
func (p *Page) Restart() {
	p.Redraw()
	p.offset = 0
}

// View implements Screen.
func (p *Page) View(area widget.Area) []widget.Line {
	room := area.Height - 1
	if p.lines == nil || area.Width != p.width || area.Height != p.height {
		p.width, p.height = area.Width, area.Height
		p.lines = p.Content(area.Width-2, room)
	}
	p.offset = widget.Clamp(p.offset, 0, len(p.lines)-max(0, room))
	end := widget.Clamp(p.offset+room, p.offset, len(p.lines))
	var position widget.Line
	if len(p.lines) > room {
		position = widget.Faint.Of(fmt.Sprintf("%d–%d of %d ↕", p.offset+1, end, len(p.lines)))
	}
	title := widget.Rule(p.Title, position, area.Width)
	return append([]widget.Line{title}, widget.Indent(p.lines[p.offset:end], 1)...)
}
