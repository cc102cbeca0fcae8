package tui

import "strings"

// Legend explains the marks on screen.
var Legend = KeyGroup{Title: "Marks", Keys: []Key{
	{[]string{"·"}, "awaits a decision"},
	{[]string{"✓ ✗ ✎ + −"}, "accepted, rejected, overridden, added, removed"},
	{[]string{"↻"}, "reopened: its numbers changed after it was decided"},
	{[]string{"!"}, "a regression, or flagged; the pane below says why"},
	{[]string{"MET/N"}, "of the window's N runs, how many meet the value"},
	{[]string{"⚠"}, "a CV above the rule's limit"},
	{[]string{"━ ▲ ×"}, "under a chart: the window, a step, a dropped run"},
	{[]string{"┄ base  ∙ new"}, "in a chart; an arrow means off the scale"},
	{[]string{"✓ – ↻"}, "beside a model: signed, skipped, stale"},
}}

func (a *app) showHelp() {
	if _, alreadyOpen := a.top().(*helpScreen); alreadyOpen {
		a.pop()
		return
	}
	a.push(&helpScreen{page{app: a, title: titled("Help"), content: helpLines}})
}

type helpScreen struct{ page }

// helpLines sets the groups of keys in as many columns as fit.
func helpLines(width, _ int) []line {
	const leastColumn, keyWidth = 76, 15
	columns := make([][]line, max(1, width/leastColumn))
	columnWidth := width / len(columns)
	groups := KeyReference()
	var blocks [][]line
	total := 0
	for _, group := range append(groups[:3:3], append([]KeyGroup{Legend}, groups[3:]...)...) {
		lines := []line{bold.of(group.Title)}
		for _, key := range group.Keys {
			names := accent.of(strings.Join(key.Names[:min(2, len(key.Names))], " "))
			for _, help := range plain.wrap(key.Help, columnWidth-keyWidth-2) {
				lines, names = append(lines, join(spaces(1), names.left(keyWidth), help)), nil
			}
		}
		blocks, total = append(blocks, append(lines, nil)), total+len(lines)+1
	}
	column, height := 0, 0
	for _, lines := range blocks {
		if len(columns[column])+len(lines)/2 > total/len(columns) && column < len(columns)-1 {
			column++
		}
		columns[column] = append(columns[column], lines...)
		height = max(height, len(columns[column]))
	}
	for i := range columns {
		columns[i] = block(columns[i], columnWidth, height)
	}
	return beside(nil, columns...)
}
