// Package help is the page of keys and marks.
package help

import (
	"strings"

	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// Legend explains the marks on screen.
var Legend = widget.KeyGroup{Title: "Marks", Keys: []widget.Binding{
	mark("▼", "worse than when its baseline was set, or than the baseline"),
	mark("◆", "a known regression: somebody tracks it"),
	mark("▲ ≈ ○", "better; about level; without a baseline yet"),
	mark("✓ ✗ ✎ + −", "accepted or kept, rejected, overridden, added, removed"),
	mark("↻", "reopened: its numbers changed after it was decided"),
	mark("⚠", "needs a look, so A leaves it; the pane says why"),
	mark("▔▔────▀▀", "the history: the steady level is the middle line, and the latest movement is solid"),
	mark("CHANGE", "today's level against the level before; with none, how it misses or beats its baseline"),
	mark("CV%", "how much the window's builds scatter, in percent of their mean"),
	mark("NEW", "what the a key writes; a goal is a value that no build meets yet"),
	mark("━ ┴ ×", "under a chart: the window, a step, a dropped run"),
	mark("┄ ∙ -", "in a chart: baseline, new value, the last review's mean; an arrow means off the scale"),
	mark("✓ – ↻", "beside a model: signed, skipped, changed since it was signed"),
}}

func mark(name, meaning string) widget.Binding { return widget.Binding{Keys: name, Help: meaning} }

// The keys that work alike everywhere.
var (
	Moving  = widget.Document("Moving, on every screen", widget.Movement(nil, 0))
	Prompts = widget.Document("In a prompt", new(widget.Form).Keys(nil, nil))
)

// Open shows groups of keys. The key that opens the help also closes it.
func Open(sh *shell.Shell, groups ...widget.KeyGroup) {
	sh.Push(&shell.Page{
		Title:   widget.Bold.Of("Help"),
		Content: func(width, _ int) []widget.Line { return inColumns(groups, width) },
		OwnKeys: []widget.Binding{{Keys: "?", Action: sh.Pop}},
	})
}

// inColumns sets the groups in as many columns as fit, of about equal height.
func inColumns(groups []widget.KeyGroup, width int) []widget.Line {
	const leastColumnWidth = 76
	columns := make([][]widget.Line, max(1, width/leastColumnWidth))
	columnWidth := width / len(columns)
	blocks := make([][]widget.Line, len(groups))
	total := 0
	for i, group := range groups {
		blocks[i] = groupLines(group, columnWidth)
		total += len(blocks[i])
	}
	column, height := 0, 0
	for _, lines := range blocks {
		isFull := len(columns[column])+(len(lines)/2) > total/len(columns)
		if isFull && column < len(columns)-1 {
			column++
		}
		columns[column] = append(columns[column], lines...)
		height = max(height, len(columns[column]))
	}
	for i := range columns {
		columns[i] = widget.Block(columns[i], columnWidth, height)
	}
	return widget.Beside(nil, columns...)
}

// groupLines ends with a blank line.
func groupLines(group widget.KeyGroup, width int) []widget.Line {
	const keyWidth = 15
	lines := []widget.Line{widget.Bold.Of(group.Title)}
	for _, key := range group.Keys {
		names := widget.Accent.Of(strings.Join(key.Names(), " "))
		lead := widget.Join(widget.Spaces(1), names.Left(keyWidth))
		lines = append(lines, widget.Hang(lead, widget.Plain.Wrap(key.Help, width-keyWidth-2))...)
	}
	return append(lines, nil)
}
