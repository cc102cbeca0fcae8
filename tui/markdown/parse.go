// Package markdown lays out GitHub markdown for reading on a terminal.
package markdown

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	source "github.com/yuin/goldmark/text"

	"plumbline/tui/widget"
)

// Document is parsed markdown, which can be laid out at any width.
type Document struct {
	// Folds counts the <details> elements.
	Folds int

	blocks blocks
}

// Parse takes any text. Since a label hides its address, the addresses of the links are listed at the end.
func Parse(markdown string) Document {
	extensions := goldmark.WithExtensions(extension.Table, extension.TaskList)
	github := goldmark.New(extensions).Parser()
	r := &reader{source: []byte(markdown), linked: map[string]bool{}}
	content := r.blocks(github.Parse(source.NewReader(r.source)))
	if len(r.links.items) > 0 {
		content = append(content, fold{summary: styled("Where the links lead", widget.Faint), content: blocks{r.links}})
		r.folds++
	}
	return Document{Folds: r.folds, blocks: content}
}

// Lines lays the document out. No line is wider than width.
func (d Document) Lines(width int, foldsOpen bool) []widget.Line {
	lines := d.blocks.lines(layout{width: max(1, width), foldsOpen: foldsOpen})
	for i, line := range lines {
		if line.Width() > width { // nested too deep to leave any room
			lines[i] = line.Left(width)
		}
	}
	return lines
}

// reader turns goldmark's tree into blocks.
type reader struct {
	source []byte
	folds  int
	links  list
	linked map[string]bool // by address
}

func (r *reader) blocks(parent ast.Node) blocks {
	var nest foldNest
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if html, isHTML := node.(*ast.HTMLBlock); isHTML {
			r.htmlBlock(html, &nest)
		} else {
			nest.add(r.block(node))
		}
	}
	return nest.all()
}

func (r *reader) block(node ast.Node) block {
	switch node := node.(type) {
	case *ast.Heading:
		return heading{level: node.Level, text: r.inline(node, widget.Bold)}
	case *ast.List:
		return r.list(node)
	case *ast.Blockquote:
		return quote{r.blocks(node)}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return code(strings.TrimRight(string(node.Lines().Value(r.source)), "\r\n"))
	case *ast.ThematicBreak:
		return rule{}
	case *gfm.Table:
		return r.table(node)
	}
	return r.inline(node, widget.Plain)
}

func (r *reader) list(node *ast.List) list {
	var l list
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		marker := "•"
		if node.IsOrdered() {
			marker = fmt.Sprintf("%d.", node.Start+len(l.items))
		}
		l.items = append(l.items, item{marker: marker, content: r.blocks(child)})
	}
	return l
}

func (r *reader) table(node *gfm.Table) table {
	t := table{columns: make([]column, len(node.Alignments))}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		cell := row.FirstChild()
		for i := range t.columns {
			var content text
			if cell != nil {
				content = r.inline(cell, widget.Plain)
				cell = cell.NextSibling()
			}
			if row == node.FirstChild() {
				t.columns[i] = column{heading: content.plain, right: node.Alignments[i] == gfm.AlignRight}
			} else {
				t.columns[i].cells = append(t.columns[i].cells, content)
			}
		}
	}
	for i := range t.columns {
		t.columns[i].measure()
	}
	return t
}

func (r *reader) inline(parent ast.Node, look widget.Style) text {
	var t text
	r.addInline(&t, parent, look)
	return t
}

func (r *reader) addInline(t *text, parent ast.Node, look widget.Style) {
	emphasis := look & (widget.Bold | widget.Faint)
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			r.addText(t, node, look)
		case *ast.CodeSpan:
			r.addInline(t, node, emphasis|widget.Accent)
		case *ast.Emphasis:
			if node.Level == 1 {
				r.addInline(t, node, look|widget.Faint)
			} else {
				r.addInline(t, node, look|widget.Bold)
			}
		case *ast.Link:
			r.addLink(t, node, node.Destination, emphasis)
		case *ast.Image:
			r.addLink(t, node, node.Destination, emphasis)
		case *ast.AutoLink:
			t.add(string(node.Label(r.source)), emphasis|widget.Accent)
		case *ast.RawHTML:
			if tagName(string(node.Segments.Value(r.source))) == "br" {
				t.breakLine()
			}
		case *gfm.TaskCheckBox:
			t.add(checkBox(node.IsChecked), look)
		default:
			r.addInline(t, node, look)
		}
	}
}

func (r *reader) addText(t *text, node *ast.Text, look widget.Style) {
	if node.IsRaw() {
		t.add(string(node.Value(r.source)), look)
	} else {
		t.add(unescape(node.Value(r.source)), look)
	}
	if node.SoftLineBreak() || node.HardLineBreak() { // GitHub keeps both in a PR body
		t.breakLine()
	}
}

func checkBox(checked bool) string {
	if checked {
		return "☑ "
	}
	return "☐ "
}

func (r *reader) addLink(t *text, label ast.Node, destination []byte, emphasis widget.Style) {
	from := len(t.plain)
	r.addInline(t, label, emphasis|widget.Accent)
	address := unescape(destination)
	if !r.linked[address] {
		r.linked[address] = true
		entry := styled(t.plain[from:], widget.Accent)
		entry.add(" "+address, widget.Plain)
		r.links.items = append(r.links.items, item{marker: "↗", content: blocks{entry}})
	}
	t.add("↗", widget.Faint)
}
