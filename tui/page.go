package tui

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/review"
)

// page is text that scrolls, under a title.
type page struct {
	*app
	title   func() line
	content func(width, height int) []line
	extra   []binding

	lines         []line // the content, kept until the size or the review changes
	width, height int
	offset        int
}

func titled(title string) func() line { return func() line { return bold.of(title) } }

func (p *page) keys() []binding {
	scroll := movement(func(by int) { p.offset += by }, func() int { return max(1, p.height-2) })
	return slices.Concat(p.extra, scroll, []binding{{keys: "esc", hint: "back", action: p.pop}}, p.commonKeys())
}

func (p *page) reviewChanged(*review.Review) { p.lines = nil }

// restart shows new content from its top.
func (p *page) restart() { p.lines, p.offset = nil, 0 }

func (p *page) view(width, height int) []line {
	if p.lines == nil || width != p.width || height != p.height {
		p.lines, p.width, p.height = p.content(width-2, height-1), width, height
	}
	p.offset = clamp(p.offset, 0, len(p.lines)-height+1)
	end := clamp(p.offset+height-1, p.offset, len(p.lines))
	position := ""
	if len(p.lines) >= height {
		position = fmt.Sprintf("%d–%d of %d ↕", p.offset+1, end, len(p.lines))
	}
	return append([]line{rule(p.title(), faint.of(position), width)}, indent(p.lines[p.offset:end], 1)...)
}

// showText opens a page of paragraphs. Those that start with spaces keep their indent.
func (a *app) showText(title string, paragraphs []string, extra ...binding) {
	a.push(&page{app: a, extra: extra, title: titled(title), content: func(width, _ int) []line { return paragraphLines(paragraphs, width) }})
}

func paragraphLines(paragraphs []string, width int) []line {
	var lines []line
	for _, paragraph := range paragraphs {
		text := strings.TrimLeft(paragraph, " ")
		by := len(paragraph) - len(text)
		lines = append(lines, indent(plain.wrap(text, width-by), by)...)
	}
	return lines
}

func (a *app) showWarnings() {
	paragraphs := []string{"Every result file was read, and every run fits a case."}
	if len(a.Review.Warnings) > 0 {
		paragraphs = nil
	}
	for _, warning := range a.Review.Warnings {
		paragraphs = append(paragraphs, warning.File, "  "+warning.Message)
	}
	a.showText("Warnings about the input", paragraphs)
}
