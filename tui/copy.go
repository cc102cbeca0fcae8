package tui

import (
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Copy implements preview.Host.
func (a *app) Copy() {
	clip := a.clip()
	a.Start(screen.Work{
		Label: "Copying",
		Rows:  clip.Rows,
		Run:   func() error { return a.clipboard(clip.Text()) },
		Done: func(err error) {
			// No terminal says whether it took the text.
			a.Say(widget.Good, "Sent "+clip.What+" to the terminal's clipboard.")
			screen.Fail(a, err)
		},
	})
}

func (a *app) clip() screen.Clip {
	if copier, copies := a.top().(screen.Copier); copies {
		return copier.Clip()
	}
	shown := screen.PlainText(a.top().View(widget.Area{Width: a.width, Height: a.height - linesAroundBody}))
	return screen.Clip{What: "this page", Text: func() string { return shown }}
}
