package signoff

import (
	"testing"

	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
	"plumbline/tui/widget"
)

func TestThePromptSaysWhatASignatureOrASkipWouldDo(t *testing.T) {
	blank := &shell.Page{Content: func(int, int) []widget.Line { return nil }}
	loop := shelltest.Open(t, &shelltest.Memory{Saved: shelltest.SmallReview()}, func(sh *shell.Shell) {
		sh.Push(blank)
		Ask(sh, sh.Model("draw"))
	})
	loop.Shows("not yet: 1 row undecided", "its regressions become known").Types("esc")

	rows := loop.Model("draw").Rows
	loop.Commit(shell.Change{
		Patch: func(r *review.Review) (review.Patch, error) { return r.Decide(review.Accept, rows, loop.Note("", "")) },
		Then:  func() { Ask(loop.Shell, loop.Model("draw")) },
	})
	loop.Send(nil).Settle().Shows("Keeps the baseline of regressions (1)", rows[0].Title())
}
