package triage

import (
	"errors"
	"fmt"

	"plumbline/model/known"
)

// Regression describes an incident, or a row named by its id or its FILE#POINTER, for tracking.
// It has no words yet.
func (f Findings) Regression(name string) (*known.Regression, error) {
	if incident, err := f.Incident(name); err == nil {
		return incident.Regression()
	}
	for _, diagnosis := range f.Series {
		if string(diagnosis.Row.ID) == name || diagnosis.Row.File != "" && diagnosis.Row.Location() == name {
			return diagnosis.Regression()
		}
	}
	return nil, fmt.Errorf("%w %q; `plumbline nightly` and `plumbline triage` list their ids", ErrUnknown, name)
}

// ErrUnknown marks a name that is neither an incident's nor a row's.
var ErrUnknown = errors.New("there is no incident or row")

// Regression describes the series that the incident has left worse.
func (i *Incident) Regression() (*known.Regression, error) {
	regression := &known.Regression{ID: i.ID}
	for _, member := range i.stillWorse() {
		series := known.ObserveMove(member.Row, member.Move.Build.Date, member.Move.Before)
		regression.Series = append(regression.Series, series)
	}
	if len(regression.Series) == 0 {
		return nil, fmt.Errorf("there is nothing to track: no series is still worse for incident %s", i.ID)
	}
	return regression, nil
}

// Regression describes the regression that the row is in.
func (d *Diagnosis) Regression() (*known.Regression, error) {
	series, _, regressed := known.Observe(d.Row)
	if !regressed && (d.Cause == Step || d.Cause == Spike && !d.culprit.Over) {
		series, regressed = known.ObserveMove(d.Row, d.culprit.Build.Date, d.culprit.Before), true
	}
	if !regressed && d.Cause == Creep {
		history := d.Row.Series()
		start := d.Row.LevelOf(0, min(recentRuns, len(history.Values)))
		since := history.Builds[max(0, len(history.Builds)-recentRuns)].Date
		series, regressed = known.ObserveMove(d.Row, since, start.Mean), true
	}
	if !regressed {
		return nil, fmt.Errorf("there is nothing to track: %s %s has not got worse", d.Row.Model, d.Row.Title())
	}
	return &known.Regression{ID: string(d.Row.ID), Series: []known.Series{series}}, nil
}
