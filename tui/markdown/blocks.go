package markdown

import (
	"strings"

	"plumbline/tui/widget"
)

// layout is what a block is laid out for.
type layout struct {
	width     int
	foldsOpen bool
}

func (l layout) narrower(by int) layout {
	l.width = max(1, l.width-by)
	return l
}

// block is a paragraph, a table or the like.
type block interface{ lines(layout) []widget.Line }

// blocks follow each other with a blank line between them, but for closed folds, which read as a list.
type blocks []block

func (bs blocks) lines(l layout) []widget.Line {
	var lines []widget.Line
	afterClosedFold := false
	for _, b := range bs {
		own := b.lines(l)
		if len(own) == 0 {
			continue
		}
		f, isFold := b.(fold)
		closedFold := isFold && !f.isOpen(l)
		if len(lines) > 0 && (!closedFold || !afterClosedFold) {
			lines = append(lines, nil)
		}
		lines = append(lines, own...)
		afterClosedFold = closedFold
	}
	return lines
}

type heading struct {
	level int
	text  text
}

func (h heading) lines(l layout) []widget.Line {
	lines := h.text.wrap(l.width)
	if h.level > 2 || len(lines) == 0 {
		return lines
	}
	for i, line := range lines {
		lines[i] = line.In(widget.Bold | widget.Accent)
	}
	return append(lines, widget.Accent.Of(strings.Repeat("─", widget.Widest(lines))))
}

type list struct{ items []item }

type item struct {
	marker  string
	content blocks
}

func (ls list) lines(l layout) []widget.Line {
	var lines []widget.Line
	for _, it := range ls.items {
		marker := widget.Faint.Of(it.marker + " ")
		var own []widget.Line
		for _, b := range it.content {
			own = append(own, b.lines(l.narrower(marker.Width()))...)
		}
		lines = append(lines, widget.Hang(marker, own)...)
	}
	return lines
}

type quote struct{ content blocks }

func (q quote) lines(l layout) []widget.Line {
	lines := q.content.lines(l.narrower(2))
	for i, line := range lines {
		lines[i] = widget.Join(widget.Faint.Of("▎ "), line)
	}
	return lines
}

type code string

func (c code) lines(l layout) []widget.Line {
	var lines []widget.Line
	for line := range strings.Lines(string(c)) {
		lines = append(lines, widget.Accent.Break(strings.TrimRight(line, "\r\n"), l.narrower(2).width)...)
	}
	return widget.Indent(lines, 2)
}

type rule struct{}

func (rule) lines(l layout) []widget.Line { return []widget.Line{widget.Rule(nil, nil, l.width)} }

type fold struct {
	summary    text
	content    blocks
	startsOpen bool
}

func (f fold) isOpen(l layout) bool { return f.startsOpen || l.foldsOpen }

func (f fold) lines(l layout) []widget.Line {
	inner := l.narrower(2)
	summary := f.summary.wrap(inner.width)
	if !f.isOpen(l) {
		return widget.Hang(widget.Accent.Of("▸ "), summary)
	}
	for i, line := range summary {
		summary[i] = line.In(widget.Bold)
	}
	return widget.Hang(widget.Accent.Of("▾ "), append(summary, f.content.lines(inner)...))
}
