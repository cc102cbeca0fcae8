package triage

import (
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// isTracked reports whether what has the cursor is a known regression.
func (l *lists) isTracked() bool {
	if l.inSeries && l.series() != nil {
		return l.series().Known != nil
	}
	return l.incident() != nil && l.incident().State == incident.Tracked
}

func (l *lists) promptTrack(e *entry) {
	var regression *incident.Known
	var what string
	var err error
	switch chosen := l.series(); {
	case l.inSeries && l.isTracked():
		screen.AskToUntrack(l.shell, []*incident.Known{chosen.Known}, nil)
		return
	case l.inSeries:
		what = chosen.Row.Title()
		regression, err = chosen.regression()
	case e.incident == nil:
		l.shell.Say(widget.Faint, "Choose an incident, or press tab and choose one of these series.")
		return
	case l.isTracked():
		screen.AskToUntrack(l.shell, regressionsOf(e.incident), nil)
		return
	default:
		what = e.incident.ID + " in " + explain.ShortModels(e.models, 2)
		regression, err = e.incident.ToTrack()
	}
	if err != nil {
		screen.Fail(l.shell, err)
		return
	}
	screen.AskToTrack(l.shell, regression, what, nil)
}

// regression prefers the series' move in the incident, which may be too young to be the series' own cause.
func (s *series) regression() (*incident.Known, error) {
	if s.move == nil {
		return s.ToTrack()
	}
	return incident.Member{Diagnosis: s.Diagnosis, Move: *s.move}.ToTrack()
}

// regressionsOf lists what makes an incident known. Its series may have been tracked one by one.
func regressionsOf(i *incident.Incident) []*incident.Known {
	var all []*incident.Known
	for _, member := range i.Members {
		if member.TrackedAs != nil {
			all = append(all, member.TrackedAs)
		}
	}
	return incident.NewKnownList(all).All()
}
