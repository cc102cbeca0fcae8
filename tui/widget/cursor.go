package widget

// Cursor is a place in a list, and how far the list has scrolled.
type Cursor struct {
	At   int
	Page int // how many lines were last shown
	top  int
}

// Clamp keeps a value within limits. The least wins if they cross.
func Clamp(value, least, most int) int { return max(least, min(value, most)) }

// MoveTo goes as near to an index as the list allows.
func (c *Cursor) MoveTo(index, length int) { c.At = Clamp(index, 0, length-1) }

// Visible scrolls so that a line shows with some context, and returns the range of lines to draw.
func (c *Cursor) Visible(focus, length, height int) (from, to int) {
	c.Page = max(1, height)
	context := min(2, (c.Page-1)/2)
	c.top = Clamp(c.top, focus+context+1-c.Page, focus-context)
	c.top = Clamp(c.top, 0, length-c.Page)
	return c.top, min(length, c.top+max(0, height))
}

// Keys move the cursor through a list.
func (c *Cursor) Keys(length int) []Binding {
	move := func(by int) { c.MoveTo(c.At+by, length) }
	return Movement(move, max(1, c.Page-1))
}

// Movement returns the keys that move through any list; move is given how far.
func Movement(move func(by int), page int) []Binding {
	const far = 1 << 30
	return []Binding{
		{Keys: "j down", Help: "down", Action: func() { move(1) }},
		{Keys: "k up", Help: "up", Action: func() { move(-1) }},
		{Keys: "pgdown space", Help: "a page down", Action: func() { move(page) }},
		{Keys: "pgup", Help: "a page up", Action: func() { move(-page) }},
		{Keys: "g home", Help: "to the top", Action: func() { move(-far) }},
		{Keys: "G end", Help: "to the bottom", Action: func() { move(far) }},
	}
}
