package models

import (
	"testing"

	"plumbline/tui/rows"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

func TestAModelIsSkippedAndAnotherOpened(t *testing.T) {
	loop := shelltest.Open(t, &shelltest.Memory{Saved: shelltest.SmallReview()}, func(sh *shell.Shell) {
		main := rows.New(sh)
		main.ShowModel("draw")
		sh.Push(main)
		Open(main)
	})
	loop.Shows("▸ draw").Types("s").Shows("Sign off draw", "not yet: 1 row undecided")
	loop.Types("down later enter").Shows("skipped", "Awaited: @chat (chat).")
	loop.Types("s").Shows("Withdraw").Types("esc k enter").Shows("▸chat ▲3")
}
