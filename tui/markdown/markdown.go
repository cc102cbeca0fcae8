// Package markdown lays out GitHub markdown for reading on a terminal.
package markdown

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"plumbline/tui/widget"
)

// Document is parsed markdown, which can be laid out at any width.
type Document struct {
	// Folds counts the <details> elements.
	Folds int

	parts []part
}

// block draws a paragraph, a table or the like at a width.
type block func(width int) []widget.Line

// part is a block of the document itself, or the summary of a fold.
type part struct {
	draw      block
	depth     int // how many folds hold it
	isSummary bool
}

// Lines lays the document out, with a blank line between its blocks. No line is wider than width.
func (d Document) Lines(width int, foldsOpen bool) []widget.Line {
	marker := widget.Accent.Of("▸ ")
	if foldsOpen {
		marker = widget.Accent.Of("▾ ")
	}
	var lines []widget.Line
	afterSummary := false
	for _, p := range d.parts {
		if p.depth > 0 && !foldsOpen {
			continue
		}
		draw := p.draw
		if p.isSummary {
			draw = hanging(marker, draw)
		}
		// An open fold's content stays with its summary, and closed folds read as a list.
		if joins := afterSummary && (foldsOpen || p.isSummary); len(lines) > 0 && !joins {
			lines = append(lines, nil)
		}
		for _, line := range widget.Indent(draw(width-2*p.depth), 2*p.depth) {
			lines = append(lines, line.Cut(width))
		}
		afterSummary = p.isSummary
	}
	return lines
}

// reader turns goldmark's tree into a Document.
type reader struct {
	Document
	source []byte
	depth  int
	links  []widget.Line // each a label and its address
	linked map[string]bool
}

// Parse takes any text. Since a label hides its address, the addresses of the links are listed at the end.
func Parse(markdown string) Document {
	r := &reader{source: []byte(markdown), linked: map[string]bool{}}
	github := goldmark.New(goldmark.WithExtensions(extension.Table, extension.TaskList)).Parser()
	for node := github.Parse(text.NewReader(r.source)).FirstChild(); node != nil; node = node.NextSibling() {
		if element, isHTML := node.(*ast.HTMLBlock); isHTML {
			r.addHTML(r.raw(element))
		} else {
			r.add(r.block(node))
		}
	}
	if len(r.links) > 0 {
		var items []block
		for _, link := range r.links {
			items = append(items, hanging(widget.Faint.Of("↗ "), paragraph(link)))
		}
		r.depth = 0
		r.openFold(widget.Faint.Of("Where the links lead"))
		r.add(stacked(items))
	}
	return r.Document
}

func (r *reader) add(draw block) { r.parts = append(r.parts, part{draw: draw, depth: r.depth}) }

func (r *reader) openFold(summary widget.Line) {
	r.parts = append(r.parts, part{draw: paragraph(summary), depth: r.depth, isSummary: true})
	r.depth++
	r.Folds++
}

var (
	comment = regexp.MustCompile(`(?s)<!--.*?(-->|$)`)
	tag     = regexp.MustCompile(`</?[A-Za-z][^>]*>`)
	foldTag = regexp.MustCompile(`(?is)</details>|<details[^>]*>(?:\s*<summary[^>]*>(.*?)</summary>)?`)
)

// raw is the source of some HTML, without its comments.
func (r *reader) raw(element *ast.HTMLBlock) string {
	raw := string(element.Lines().Value(r.source))
	if element.HasClosure() {
		raw += string(element.ClosureLine.Value(r.source))
	}
	return comment.ReplaceAllString(raw, "")
}

// addHTML understands folds, whose two tags markdown sees as blocks beside their content.
func (r *reader) addHTML(raw string) {
	tags := foldTag.FindAllStringSubmatch(raw, -1)
	for i, between := range foldTag.Split(raw, -1) {
		if content := textOfHTML(between); content.Width() > 0 {
			r.add(paragraph(content))
		}
		switch {
		case i == len(tags):
		case strings.HasPrefix(tags[i][0], "</"):
			r.depth = max(0, r.depth-1)
		case tags[i][1] == "":
			r.openFold(widget.Bold.Of("Details"))
		default:
			r.openFold(textOfHTML(tags[i][1]).In(widget.Bold))
		}
	}
}

func textOfHTML(raw string) widget.Line {
	content := html.UnescapeString(tag.ReplaceAllString(raw, " "))
	return visible(strings.Join(strings.Fields(content), " "), widget.Plain)
}

func (r *reader) block(node ast.Node) block {
	switch node := node.(type) {
	case *ast.Heading:
		return heading(r.oneLine(node, widget.Bold), node.Level)
	case *ast.List:
		var items []block
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			marker := "• "
			if node.IsOrdered() {
				marker = fmt.Sprintf("%d. ", node.Start+len(items))
			}
			items = append(items, hanging(widget.Faint.Of(marker), r.children(item)))
		}
		return stacked(items)
	case *ast.Blockquote:
		return quoted(r.children(node))
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return code(string(node.Lines().Value(r.source)))
	case *ast.ThematicBreak:
		return func(width int) []widget.Line { return []widget.Line{widget.Rule(nil, nil, width)} }
	case *ast.HTMLBlock:
		return paragraph(textOfHTML(r.raw(node)))
	case *gfm.Table:
		return r.table(node).lines
	}
	return paragraph(r.inline(node, widget.Plain)...)
}

func (r *reader) children(parent ast.Node) block {
	var blocks []block
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		blocks = append(blocks, r.block(node))
	}
	return stacked(blocks)
}

func stacked(blocks []block) block {
	return func(width int) (lines []widget.Line) {
		for _, draw := range blocks {
			lines = append(lines, draw(width)...)
		}
		return lines
	}
}

func paragraph(content ...widget.Line) block {
	return func(width int) (lines []widget.Line) {
		for _, line := range content {
			lines = append(lines, line.Wrap(width)...)
		}
		return lines
	}
}

func hanging(marker widget.Line, content block) block {
	return func(width int) []widget.Line { return widget.Hang(marker, content(width-marker.Width())) }
}

func heading(title widget.Line, level int) block {
	if level > 2 {
		return paragraph(title)
	}
	return func(width int) []widget.Line {
		lines := title.In(widget.Bold | widget.Accent).Wrap(width)
		return append(lines, widget.Accent.Of(strings.Repeat("─", widget.Widest(lines))))
	}
}

func quoted(content block) block {
	return func(width int) []widget.Line {
		lines := content(width - 2)
		return widget.Beside(nil, slices.Repeat([]widget.Line{widget.Faint.Of("▎ ")}, len(lines)), lines)
	}
}

func code(source string) block {
	return func(width int) (lines []widget.Line) {
		for line := range strings.Lines(source) {
			lines = append(lines, widget.Accent.Break(strings.TrimRight(line, "\r\n"), width-2)...)
		}
		return widget.Indent(lines, 2)
	}
}
