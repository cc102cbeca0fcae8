package tui

import (
	"fmt"
	"strings"

	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// header is the title bar, in the longest wording that fits.
func (a *app) header() widget.Line {
	r := a.review
	var skipped widget.Line
	if files := r.SkippedFiles(); files > 0 {
		skipped = widget.Caution.Of("⚠ " + words.Count(files, "file") + " skipped  ")
	}
	if titled, hasTitle := a.stack[0].(screen.Titled); hasTitle {
		name, remark := titled.Title()
		left := widget.Join((widget.Bold | widget.Accent).Of(" plumbline "+name+"  "), widget.Plain.Of(remark))
		return widget.Spread(left, skipped, a.width)
	}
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
		{withBuilds, words.Join(" · ", progress, a.who), 12},
		{withBuilds, progress, 12},
		{words.Join(" · ", dates, r.Rule.Short()), progress, 8},
		{dates, progress, 8},
		{dates, progress, 0},
		{dates, decided, 0},
	} {
		left = widget.Join((widget.Bold | widget.Accent).Of(" plumbline "), widget.Plain.Of(wording.left))
		bar := progressBar(tally.Decided, tally.Total, wording.barWidth)
		right = widget.Join(skipped, bar, widget.Plain.Of(" "+wording.right+" "))
		if left.Width()+right.Width() < a.width {
			break
		}
	}
	return widget.Spread(left, right, a.width)
}

// progressBar is full only when all is done.
func progressBar(done, total, width int) widget.Line {
	full := width
	if done < total {
		full = width * done / total
	}
	return widget.Join(widget.Good.Of(strings.Repeat("█", full)), widget.Faint.Of(strings.Repeat("░", width-full)))
}
