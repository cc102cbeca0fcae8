package tui

import (
	"fmt"

	"plumbline/model/words"
	"plumbline/tui/widget"
)

// header is the title bar, in the longest wording that fits.
func (a *reviewApp) header(width int) widget.Line {
	r := a.Review
	tally := r.Tally()
	signed, needed := r.Signatures()
	decided := fmt.Sprintf("%d of %d decided", tally.Decided, tally.Total)
	progress := fmt.Sprintf("%s · %d of %d signed", decided, signed, needed)
	dates := r.Window.Dates()
	withBuilds := words.Join(" · ", dates, r.Window.Builds(), r.Rule.Short())

	var left, right widget.Line
	for _, wording := range []struct {
		left, right string
		barWidth    int
	}{
		{withBuilds, words.Join(" · ", progress, a.Who), 12},
		{withBuilds, progress, 12},
		{words.Join(" · ", dates, r.Rule.Short()), progress, 8},
		{dates, progress, 8},
		{dates, progress, 0},
		{dates, decided, 0},
	} {
		left = widget.Join(widget.Lead.Of(" plumbline "), widget.Plain.Of(wording.left))
		bar := widget.ProgressBar(tally.Decided, tally.Total, wording.barWidth)
		right = widget.Join(a.Skipped(), bar, widget.Plain.Of(" "+wording.right+" "))
		if left.Width()+right.Width() < width {
			break
		}
	}
	return widget.Spread(left, right, width)
}
