package signoff

import (
	"testing"

	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/screen/screentest"
	"plumbline/tui/widget"
)

func TestThePromptSaysWhatASignatureOrASkipWouldDo(t *testing.T) {
	host := screentest.NewHost(t)
	host.Push(&screen.Page{Shell: host, Content: func(int, int) []widget.Line { return nil }})
	Ask(host, host.Model("draw"))
	host.Shows("not yet: 1 row undecided", "its regressions become known")

	row := host.Model("draw").Rows[0]
	patch, err := host.Review().Decide(review.Accept, host.Model("draw").Rows, review.Note{By: "@ana"})
	if err != nil {
		t.Fatal(err)
	}
	host.Commit(screen.Change{Patch: patch})
	Ask(host, host.Model("draw"))
	host.Shows("Keeps the baseline of regressions (1)", row.Title())
}
