package widget

// Area is the rectangle that something draws in. Through it, lines can answer the mouse.
type Area struct {
	Width, Height int
	x, y          int
	clicks        *Clicks // nil where the mouse does nothing
}

// Clicks are the parts of a frame that answer the mouse.
type Clicks []click

type click struct {
	from, to, y int
	action      func()
}

// NewArea is a whole frame. What is drawn in it adds to clicks.
func NewArea(width, height int, clicks *Clicks) Area {
	return Area{Width: width, Height: height, clicks: clicks}
}

// Below is what is left under the first lines.
func (a Area) Below(lines int) Area {
	a.y += lines
	a.Height -= lines
	return a
}

// RightOf is what is left beside the first cells.
func (a Area) RightOf(cells int) Area {
	a.x += cells
	a.Width -= cells
	return a
}

// Left is the first cells.
func (a Area) Left(cells int) Area {
	a.Width = cells
	return a
}

// Top is the first lines.
func (a Area) Top(lines int) Area {
	a.Height = lines
	return a
}

// OnClick makes one of its lines answer the mouse.
func (a Area) OnClick(y int, action func()) {
	if a.clicks != nil {
		*a.clicks = append(*a.clicks, click{from: a.x, to: a.x + a.Width, y: a.y + y, action: action})
	}
}

// At returns what a click on a cell does; nil if nothing.
func (c Clicks) At(x, y int) func() {
	for _, one := range c {
		if one.y == y && x >= one.from && x < one.to {
			return one.action
		}
	}
	return nil
}
