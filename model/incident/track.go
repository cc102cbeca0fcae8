package incident

import (
	"errors"
	"fmt"
	"slices"

	"plumbline/model"
)

// ErrUnknown marks a name that is neither an incident's nor a row's.
var ErrUnknown = errors.New("there is no incident or row")

// Tracker returns a function that describes an incident, or a row named by its id or its FILE#POINTER, for tracking.
// What it returns has no words yet.
func (j Judgement) Tracker() func(name string) (*Known, error) {
	rows := make(map[string]*Diagnosis, 2*len(j.Series))
	for _, d := range j.Series {
		rows[string(d.Row.ID)] = d
		rows[d.Row.Location()] = d
	}
	return func(name string) (*Known, error) {
		if d := rows[name]; d != nil && name != "#" {
			return d.ToTrack()
		}
		if found := j.Find(name); found != nil {
			return found.ToTrack()
		}
		return nil, fmt.Errorf("%w %q; `plumbline nightly` and `plumbline triage` list their ids", ErrUnknown, name)
	}
}

// ToTrack describes the series that the incident has left worse. If it was tracked under an older id, it keeps that.
func (i *Incident) ToTrack() (*Known, error) {
	if !i.State.IsLive() {
		return nil, fmt.Errorf("there is nothing to track: incident %s is %s", i.ID, i.State)
	}
	known := &Known{ID: i.ID}
	if at := slices.IndexFunc(i.Known, func(earlier *Known) bool { return i.Is(earlier.ID) }); at >= 0 {
		known.ID = i.Known[at].ID
	}
	for _, member := range i.Members {
		known.Series = append(known.Series, member.observeMove(member.Move))
	}
	return known, nil
}

// ToTrack describes this one series' part in the incident.
func (m Member) ToTrack() (*Known, error) {
	if !m.Move.Lasts() {
		return m.Diagnosis.ToTrack()
	}
	return &Known{ID: string(m.Row.ID), Series: []KnownSeries{m.observeMove(m.Move)}}, nil
}

// ToTrack describes the regression that the series is in.
func (d *Diagnosis) ToTrack() (*Known, error) {
	series, _, regressed := d.Observe()
	if !regressed {
		return nil, fmt.Errorf("there is nothing to track: %s %s has not got worse", d.Row.Model, d.Row.Title())
	}
	return &Known{ID: string(d.Row.ID), Series: []KnownSeries{series}}, nil
}

// Observe describes the regression that the series is in, and returns its first bad build if it began with one.
// It reports false if nothing shows that the series has got worse.
func (d *Diagnosis) Observe() (series KnownSeries, onset *model.Build, regressed bool) {
	if move := d.lastMove(Move.Lasts); move != nil {
		return d.observeMove(*move), move.Build, true
	}
	row, history := d.Row, d.Row.Series()
	before := row.Baseline
	switch reference := row.Reference(); {
	case d.Last == nil:
		return KnownSeries{}, nil, false
	case reference != nil && row.Trend == model.Worse:
		before = model.Some(reference.Mean)
	case d.Cause == Creep && !d.misses(d.level):
		before = model.Some(levelUpTo(row, min(recentBuilds, len(history.Values))))
	}
	if !before.Known || !row.Rule.Better.Worse(d.level, before.Value) {
		return KnownSeries{}, nil, false
	}
	since := min(history.IndexOf(row.Window.From), len(history.Values)-1)
	return d.observe(since, before.Value, d.level), nil, true
}

func (d *Diagnosis) observeMove(move Move) KnownSeries {
	return d.observe(move.index, move.Before, move.Now)
}

// observe describes the series as it stands at a level, having left another at one of its values.
func (d *Diagnosis) observe(since int, before, level float64) KnownSeries {
	row, history := d.Row, d.Row.Series()
	series := KnownSeries{
		Address:  row.InAnyFile(),
		Model:    row.Model,
		Title:    row.Title(),
		Since:    history.Builds[since].Day(),
		Seen:     d.Last.Day(),
		Before:   before,
		Level:    level,
		N:        min(len(history.Values)-since, recentBuilds),
		Baseline: row.Baseline,
	}
	if len(row.AllSeries) > 1 {
		series.Load = history.Load
	}
	return series
}

// Listed is a known regression, and what has become of it.
type Listed struct {
	*Known
	State    KnownState // the gravest that any of its series is in; "" if none of them has a row
	Incident *Incident  // nil unless it was tracked as an incident, and the history still shows that
}

// Name is the id that the regression goes by today.
func (l Listed) Name() string {
	if l.Incident != nil {
		return l.Incident.ID
	}
	return l.ID
}

// List says what has become of each known regression.
func (j Judgement) List(list *KnownList) []Listed {
	rows := make([]*model.Row, len(j.Series))
	for n, d := range j.Series {
		rows[n] = d.Row
	}
	rowOf := RowFinder(rows)
	incidents := map[[2]string]*Incident{} // by the id under which a model's share was tracked
	for _, i := range slices.Backward(j.Incidents) {
		for _, member := range i.Members {
			if member.isTrackedAsIncident() {
				incidents[[2]string{member.TrackedAs.ID, member.Row.Model}] = i
			}
		}
	}
	gravity := []KnownState{"", Mended, Relaxed, Expired, Awaited, Holds, Worsened}
	var all []Listed
	for _, known := range list.All() {
		listed := Listed{Known: known, Incident: incidents[[2]string{known.ID, known.Series[0].Model}]}
		for _, series := range known.Series {
			if row := rowOf(series); row != nil {
				state := known.StateOf(series, row)
				if slices.Index(gravity, state) > slices.Index(gravity, listed.State) {
					listed.State = state
				}
			}
		}
		all = append(all, listed)
	}
	return all
}
