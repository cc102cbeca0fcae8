package tui

import (
	"testing"

	"plumbline/tui/screen"
	"plumbline/tui/screen/screentest"
	"plumbline/tui/widget"
)

// counted is a screen that counts how often it is drawn.
type counted struct {
	screen.Screen
	draws int
}

func (c *counted) View(area widget.Area) []widget.Line {
	c.draws++
	return c.Screen.View(area)
}

// polls looks at the disk, without waiting for the clock.
func (l *eventLoop) polls() *eventLoop {
	l.poll()
	l.send(nil)
	return l.settle()
}

func TestAnIdleScreenDrawsOnlyWhatChangedOnDisk(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview())
	top := &counted{Screen: loop.top()}
	loop.Push(top)
	for range 5 {
		loop.polls()
	}
	if top.draws != 0 {
		t.Errorf("an idle screen was drawn %d times", top.draws)
	}
	loop.disk.review = screentest.SmallReview()
	loop.polls().shows(t, "changed on disk")
}
