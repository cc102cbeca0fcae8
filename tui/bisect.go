package tui

import (
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/bisection"
	"plumbline/tui/screen"
)

// BisectSession is one search for the commit of a step.
type BisectSession = bisection.Session

// Bisector opens an incident's search.
type Bisector interface {
	Bisect(*incident.Incident) (BisectSession, error)
}

// Bisection opens a search in place of a review. It measures at once, and the screen ends when that does.
type Bisection struct {
	Session    BisectSession
	Run, Setup string
}

func (a *app) openBisection(b *Bisection) {
	a.tracker = struct{ Tracker }{} // no key of this screen tracks
	a.indexReview(&review.Review{})
	view := bisection.New(a, b.Session, func(error) { a.Quit() })
	a.Push(view)
	view.Measure(b.Run, b.Setup)
}

// Bisect implements the triage screens' host. What the search finds leads the incident's commits at once.
func (a *app) Bisect(i *incident.Incident) {
	var session BisectSession
	lead := func(err error) {
		screen.Fail(a, err)
		if culprit := session.Search().Culprit(); culprit != nil {
			i.Commits = i.Commits.LedBy([]model.Culprit{*culprit}, i.Rows())
		}
	}
	a.Start(screen.Work{
		Label: "Listing the commits",
		Run: func() (err error) {
			session, err = a.bisector.Bisect(i)
			return err
		},
		Done: func(err error) {
			if screen.Fail(a, err); err == nil {
				lead(nil)
				a.Push(bisection.New(a, session, lead))
			}
		},
	})
}
