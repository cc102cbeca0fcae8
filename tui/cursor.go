package tui

// cursor is a place in a list, and how far the list has scrolled.
type cursor struct {
	at, top int
	page    int // how many lines were last shown
}

func clamp(value, least, most int) int { return max(least, min(value, most)) }

func (c *cursor) moveTo(index, length int) { c.at = clamp(index, 0, length-1) }

// visible scrolls so that a line shows with some context, and returns the range of lines to draw.
func (c *cursor) visible(focus, length, height int) (from, to int) {
	c.page = max(1, height)
	context := min(2, (c.page-1)/2)
	c.top = clamp(clamp(c.top, focus+context+1-c.page, focus-context), 0, length-c.page)
	return c.top, min(length, c.top+max(0, height))
}

// movement returns the keys that move through a list; move is given how far.
func movement(move func(by int), page func() int) []binding {
	const far = 1 << 30
	return []binding{
		{keys: "j down", help: "down", action: func() { move(1) }},
		{keys: "k up", help: "up", action: func() { move(-1) }},
		{keys: "pgdown ctrl+d ctrl+f space", help: "a page down", action: func() { move(page()) }},
		{keys: "pgup ctrl+u ctrl+b", help: "a page up", action: func() { move(-page()) }},
		{keys: "g home", help: "to the top", action: func() { move(-far) }},
		{keys: "G end", help: "to the bottom", action: func() { move(far) }},
	}
}

func (c *cursor) keys(length func() int) []binding {
	return movement(func(by int) { c.moveTo(c.at+by, length()) }, func() int { return max(1, c.page-1) })
}
