package triage

import (
	"slices"

	"plumbline/model/explain"
	"plumbline/model/known"
	"plumbline/model/triage"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// isTracked reports whether what has the cursor is a known regression.
func (l *lists) isTracked() bool {
	if l.inSeries && l.series() != nil {
		return l.series().Known != nil
	}
	return l.incident() != nil && l.incident().Known != nil
}

func (l *lists) promptTrack(e *entry) {
	var regression *known.Regression
	var what string
	var err error
	switch chosen := l.series(); {
	case l.inSeries && l.isTracked():
		screen.AskToUntrack(l.shell, []*known.Regression{chosen.Known}, nil)
		return
	case l.inSeries:
		what = chosen.Row.Title()
		regression, err = chosen.regression()
	case e.incident == nil:
		l.shell.Say(widget.Faint, "Choose an incident, or press tab and choose one of these series.")
		return
	case l.isTracked():
		screen.AskToUntrack(l.shell, regressionsOf(e.incident, l.shell.Review().Known), nil)
		return
	default:
		what = e.incident.ID + " in " + explain.ShortModels(e.models, 2)
		regression, err = e.incident.Regression()
	}
	if err != nil {
		screen.Fail(l.shell, err)
		return
	}
	screen.AskToTrack(l.shell, regression, what, nil)
}

// regression prefers the series' move in the incident, which may be too young to be the series' own cause.
func (s *series) regression() (*known.Regression, error) {
	if s.move == nil || !s.move.Worse || s.move.Over {
		return s.Regression()
	}
	alone := []triage.Member{{Diagnosis: s.Diagnosis, Move: *s.move}}
	return triage.NewIncident(string(s.Row.ID), s.move.Build, alone).Regression()
}

// regressionsOf lists what makes an incident known. Its series may have been tracked one by one.
func regressionsOf(incident *triage.Incident, list *known.List) []*known.Regression {
	ids := map[string]bool{incident.Known.ID: true}
	for _, member := range incident.Members {
		if regression := list.ForMove(member.Row, member.Move.Build.Date); regression != nil {
			ids[regression.ID] = true
		}
	}
	return slices.DeleteFunc(list.All(), func(regression *known.Regression) bool { return !ids[regression.ID] })
}
