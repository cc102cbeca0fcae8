package tui

import (
	"testing"

	"plumbline/tui/shell/shelltest"
	"plumbline/tui/widget"
)

// counted is a screen that counts how often it is drawn.
type counted struct{ draws int }

func (c *counted) Keys() []widget.Binding { return nil }

func (c *counted) View(widget.Area) []widget.Line {
	c.draws++
	return nil
}

func TestAnIdleScreenDrawsOnlyWhatChangedOnDisk(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	poll := func() *shelltest.Loop {
		loop.Poll()
		return loop.Send(nil).Settle()
	}
	top := &counted{}
	loop.Push(top)
	for range 5 {
		poll()
	}
	if top.draws != 0 {
		t.Errorf("an idle screen was drawn %d times", top.draws)
	}
	disk.Saved = shelltest.SmallReview()
	poll().Shows("changed on disk")
}
