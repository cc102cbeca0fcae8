package tui

import (
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Track implements screen.Tracker.
func (a *app) Track(regression *incident.Known, note review.Note) {
	said := "Tracking " + words.Count(len(regression.Series), "series") + "; T again stops. Commit .plumbline/known."
	a.changeKnown(said, func() (*review.Review, error) { return a.tracker.Track(regression, note) })
}

// Untrack implements screen.Tracker.
func (a *app) Untrack(regressions []*incident.Known) {
	said := "Stopped tracking " + words.Count(len(regressions), "regression") + "."
	a.changeKnown(said, func() (*review.Review, error) { return a.tracker.Untrack(regressions) })
}

func (a *app) changeKnown(said string, change func() (*review.Review, error)) {
	askedBy := a.confirming
	var onDisk *review.Review
	a.Start(screen.Work{
		Label: "Saving",
		Run: func() (err error) {
			onDisk, err = change()
			return err
		},
		Done: func(err error) {
			a.setReview(onDisk)
			if err != nil {
				a.refuse(askedBy, err)
				return
			}
			a.Say(widget.Plain, said)
		},
	})
}
