package shell

import (
	"fmt"
	"slices"

	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Page is a screen of text that scrolls, under a title.
type Page struct {
	Title   widget.Line
	Content func(width, height int) []widget.Line
	OwnKeys []widget.Binding

	lines         []widget.Line // the content, kept until the size or the review changes
	width, height int
	offset        int
}

// Keys implements Screen.
func (p *Page) Keys() []widget.Binding {
	return slices.Concat(p.OwnKeys, widget.Movement(func(by int) { p.offset += by }, max(1, p.height-2)))
}

// ReviewChanged implements Watcher.
func (p *Page) ReviewChanged(*review.Review) { p.Redraw() }

// Redraw asks for the content again, keeping the place.
func (p *Page) Redraw() { p.lines = nil }

// Restart shows new content from its top.
func (p *Page) Restart() { p.lines, p.offset = nil, 0 }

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
	return widget.Pane(p.Title, position, p.lines[p.offset:end], area.Width)
}
