package models

import (
	"testing"

	"plumbline/tui/screen/screentest"
	"plumbline/tui/widget"
)

type fake struct {
	*screentest.Host
	shown string
}

func (f *fake) Shortcut(string) widget.Binding { return widget.Binding{} }
func (f *fake) ShownModel() string             { return f.shown }
func (f *fake) ShowModel(name string)          { f.shown = name }

func TestAModelIsSkippedAndAnotherOpened(t *testing.T) {
	f := &fake{Host: screentest.NewHost(t), shown: "draw"}
	Open(f, f)
	f.Shows("▸ draw").Types("s").Shows("Sign off draw", "not yet: 1 row undecided")
	f.Types("down later enter").Shows("skipped", "Awaited: @chat (chat).")
	f.Types("s").Shows("Withdraw").Types("esc k enter")
	if f.shown != "chat" {
		t.Errorf("it opened %q, want chat", f.shown)
	}
}
