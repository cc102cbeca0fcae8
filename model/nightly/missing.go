package nightly

import (
	"slices"
	"strings"

	"plumbline/model"
)

// Missing is a case that usually runs, and has no valid run in the newest build.
type Missing struct {
	Model, Config string
	Last          *model.Build // that of its newest valid run
	Reason        string
	Rows          []*model.Row // that have its series
}

// NoRun is the Reason of a case that left no result at all.
const NoRun = "no result"

// A case is missed if it ran in this many of the builds just before.
const usualRuns, recentBuilds = 2, 7

// attendance is the builds in which one case had a valid run.
type attendance struct {
	Missing
	places map[int]bool
	// collapse is set if a rate that is usually measured fell to 0, whatever the case's other metrics did.
	collapse *Missing
}

// count sums up what ran in the newest build, and finds what did not.
func (m *Morning) count(rows []*model.Row, timeline *model.Timeline) {
	newest := len(timeline.Builds) - 1
	var cases []*attendance
	byName := map[[2]string]*attendance{}
	for _, row := range rows {
		for i := range row.AllSeries {
			series := &row.AllSeries[i]
			name := [2]string{row.Model, caseName(row, series)}
			if byName[name] == nil {
				missing := Missing{Model: name[0], Config: name[1], Reason: NoRun}
				byName[name] = &attendance{Missing: missing, places: map[int]bool{}}
				cases = append(cases, byName[name])
			}
			byName[name].Rows = append(byName[name].Rows, row)
			if !byName[name].add(series, timeline) {
				byName[name].noteCollapse(row, series, timeline)
				continue
			}
			m.Series++
			if row.Rule.Better == "" {
				m.Unjudged++
			}
		}
	}
	for _, c := range cases {
		switch {
		case c.places[newest] && c.collapse != nil:
			m.Missing = append(m.Missing, *c.collapse)
		case c.places[newest]:
			m.Cases++
		case len(c.places) >= usualRuns:
			m.Missing = append(m.Missing, c.Missing)
		}
	}
}

// caseName is the row's label, narrowed to one step where its number gates several.
func caseName(row *model.Row, series *model.Series) string {
	if len(row.AllSeries) == 1 {
		return row.Label()
	}
	one := row.BaselineRef
	shared, _, _ := strings.Cut(row.Config, row.AllSeries[0].Step)
	one.Config = shared + series.Step
	return one.Label()
}

// add takes in one of the case's series, and reports whether that has a valid run in the newest build.
func (a *attendance) add(series *model.Series, timeline *model.Timeline) (ran bool) {
	newest := len(timeline.Builds) - 1
	for _, build := range slices.Backward(series.Builds) {
		place := timeline.Place(build)
		if place < newest-recentBuilds {
			break
		}
		a.places[place] = true
		ran = ran || place == newest
		if a.Last == nil || place > timeline.Place(a.Last) {
			a.Last = build
		}
	}
	for i, drop := range series.Drops {
		if timeline.Place(&series.Drops[i].Build) == newest {
			a.Reason = drop.Reason
		}
	}
	return ran
}

// noteCollapse takes in a series that has no valid run in the newest build.
func (a *attendance) noteCollapse(row *model.Row, series *model.Series, timeline *model.Timeline) {
	alone := attendance{Missing: Missing{Model: a.Model, Config: a.Config}, places: map[int]bool{}}
	alone.add(series, timeline)
	if row.Rule.Better == model.Higher && alone.Reason == model.ValueIsZero && len(alone.places) >= usualRuns {
		alone.Reason = row.Metric + " fell to 0"
		alone.Rows = []*model.Row{row}
		a.collapse = &alone.Missing
	}
}
