package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"plumbline/tui/widget"
)

// invisible drops the characters with which a body keeps GitHub from acting on a name or a number.
var invisible = strings.NewReplacer("\u200b", "", "\u2060", "")

func visible(content string, look widget.Style) widget.Line {
	return look.Of(invisible.Replace(content))
}

// escape is a backslash before punctuation, or an entity.
var escape = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)

func unescape(raw []byte) string {
	return escape.ReplaceAllStringFunc(string(raw), func(escaped string) string {
		return html.UnescapeString(strings.TrimPrefix(escaped, `\`))
	})
}

// inline returns a node's text, as a line for each line break in it. GitHub keeps them all in a PR body.
func (r *reader) inline(parent ast.Node, look widget.Style) []widget.Line {
	lines := []widget.Line{nil}
	add := func(more ...widget.Line) {
		lines[len(lines)-1] = append(lines[len(lines)-1], more[0]...)
		lines = append(lines, more[1:]...)
	}
	accented := look&(widget.Bold|widget.Faint) | widget.Accent
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if node.IsRaw() {
				add(visible(string(node.Value(r.source)), look))
			} else {
				add(visible(unescape(node.Value(r.source)), look))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				lines = append(lines, nil)
			}
		case *ast.CodeSpan:
			add(r.inline(node, accented)...)
		case *ast.Emphasis:
			if node.Level == 1 {
				add(r.inline(node, look|widget.Faint)...)
			} else {
				add(r.inline(node, look|widget.Bold)...)
			}
		case *ast.Link:
			add(r.link(r.oneLine(node, accented), unescape(node.Destination)))
		case *ast.Image:
			add(r.link(r.oneLine(node, accented), unescape(node.Destination)))
		case *ast.AutoLink:
			add(accented.Of(string(node.Label(r.source))))
		case *ast.RawHTML:
			if strings.HasPrefix(string(node.Segments.Value(r.source)), "<br") {
				lines = append(lines, nil)
			}
		case *gfm.TaskCheckBox:
			add(look.Of(checkBoxes[node.IsChecked]))
		}
	}
	return lines
}

var checkBoxes = map[bool]string{true: "☑ ", false: "☐ "}

func (r *reader) oneLine(node ast.Node, look widget.Style) widget.Line {
	return widget.Separated(widget.Spaces(1), r.inline(node, look)...)
}

// link marks a label, and keeps its address for the list at the end.
func (r *reader) link(label widget.Line, address string) widget.Line {
	if !r.linked[address] {
		r.linked[address] = true
		r.links = append(r.links, widget.Join(label.In(widget.Accent), widget.Plain.Of(" "+address)))
	}
	return widget.Join(label, widget.Faint.Of("↗"))
}
