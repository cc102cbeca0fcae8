package widget

import "slices"

// ListLine is a line of a list: an item, or the heading above the group that the item begins.
type ListLine struct {
	Index     int
	IsHeading bool
}

// ListLines lays out some items, with a heading above each for which beginsGroup is true.
func ListLines(items int, beginsGroup func(index int) bool) []ListLine {
	lines := make([]ListLine, 0, items)
	for i := range items {
		if beginsGroup(i) {
			lines = append(lines, ListLine{Index: i, IsHeading: true})
		}
		lines = append(lines, ListLine{Index: i})
	}
	return lines
}

// Shown scrolls to the cursor's item, and returns the lines in view.
// A group that began above keeps its heading, in place of the first line.
func (c *Cursor) Shown(all []ListLine, height int) []ListLine {
	focus := max(0, slices.Index(all, ListLine{Index: c.At}))
	from, to := c.Visible(focus, len(all), height)
	shown := slices.Clone(all[from:to])
	if len(shown) > 1 && all[0].IsHeading && from != focus && !shown[1].IsHeading {
		shown[0].IsHeading = true
	}
	if last := len(shown) - 1; last > 0 && shown[last].IsHeading {
		return shown[:last] // its items are out of sight
	}
	return shown
}
