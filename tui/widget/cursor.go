package widget

import "fmt"

// Cursor is a place in a list, and how far the list has scrolled.
type Cursor struct {
	At int
	// These are of the last frame.
	top, page int  // the first line shown, and how many there was room for
	hidden    bool // some lines did not show
	length    int  // in items
}

// Clamp keeps a value within limits. The least wins if they cross.
func Clamp(value, least, most int) int { return max(least, min(value, most)) }

// MoveTo goes as near to an index as the list allows.
func (c *Cursor) MoveTo(index, length int) { c.At = Clamp(index, 0, length-1) }

// visible scrolls so that a line shows with some context, and returns the range of lines to draw.
func (c *Cursor) visible(focus, length, height int) (from, to int) {
	c.page, c.hidden = max(1, height), length > height
	context := min(2, (c.page-1)/2)
	c.top = Clamp(c.top, focus+context+1-c.page, focus-context)
	c.top = Clamp(c.top, 0, length-c.page)
	return c.top, min(length, c.top+max(0, height))
}

// View draws the items around the cursor, a line each. A click moves the cursor, and then calls clicked if it is set.
func (c *Cursor) View(area Area, length int, draw func(index int) Line, clicked func()) []Line {
	var lines []Line
	c.length = length
	from, to := c.visible(c.At, length, area.Height)
	for index := from; index < to; index++ {
		area.OnClick(len(lines), func() {
			c.At = index
			if clicked != nil {
				clicked()
			}
		})
		lines = append(lines, draw(index).Left(area.Width))
	}
	return lines
}

// Position says where the cursor is in a list that did not show whole; nil if it did.
func (c *Cursor) Position() Line {
	if !c.hidden {
		return nil
	}
	return Faint.Of(fmt.Sprintf("%d of %d ↕", c.At+1, c.length))
}

// Keys move the cursor through a list.
func (c *Cursor) Keys(length int) []Binding {
	return Movement(func(by int) { c.MoveTo(c.At+by, length) }, max(1, c.page-1))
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
