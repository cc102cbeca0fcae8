package screen

// Work is something slow, such as any call to the backend. The shell does one piece at a time, in order.
// Keys and clicks wait until none is left, and are then handled as they came.
type Work struct {
	// Label, such as "Saving", is shown if the work takes long enough to notice.
	Label string
	// Rows, if set, is how many rows the work goes through. For many, the label is shown at once.
	Rows int
	// Run is called off the event loop. It may set variables for Done, and must touch no screen.
	Run func() error
	// Done is called on the event loop, with Run's error.
	Done func(error)
	// Cancel, if set, makes Run return soon. It is for reading results, whose progress the shell then shows.
	Cancel func()
	// ShowsItself marks work that can be cancelled and reads no results: its screen shows how far it is.
	ShowsItself bool
	// MustBeSeen marks the keys that waited for this work as typed ahead.
	MustBeSeen bool
	// Background is for the shell's own work, which nobody asked for. It shows only if it holds up a key.
	Background bool
}
