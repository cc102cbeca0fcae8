package incident

import (
	"fmt"
	"slices"
	"testing"

	"plumbline/model"
)

// pipeline measures one series in builds of its own, at some hours counted from the first night's midnight.
type pipeline struct {
	name  string
	hours []int
	value func(hour int) float64 // negative if the run failed
}

func every(gap, first, last int) (hours []int) {
	for hour := first; hour <= last; hour += gap {
		hours = append(hours, hour)
	}
	return hours
}

func steady(int) float64 { return 100 }

func from(start int, value float64) func(int) float64 {
	return func(hour int) float64 {
		if hour < start {
			return 100
		}
		return value
	}
}

// judgedAt judges the builds up to an hour. Pipelines that run at the same hour share that build.
func judgedAt(now int, pipelines ...pipeline) Judgement {
	var rows []*model.Row
	for _, p := range pipelines {
		rule := model.DefaultRule(8)
		rule.Better = model.Lower
		today := firstNight + model.Date(now/24)
		row := &model.Row{ID: model.RowID(p.name), Rule: &rule, Window: model.Window{From: today - 7, To: today}}
		row.Config = p.name
		row.AllSeries = make([]model.Series, 1)
		series := row.Series()
		for _, hour := range slices.DeleteFunc(slices.Clone(p.hours), func(hour int) bool { return hour > now }) {
			build := model.Build{Date: firstNight + model.Date(hour/24), ID: fmt.Sprint(hour)}
			build.Start = firstNight.Time().Unix() + int64(hour)*60*60
			if value := p.value(hour); value < 0 {
				series.Drops = append(series.Drops, model.Drop{Build: build, Reason: "failed"})
			} else {
				series.Builds, series.Values = append(series.Builds, &build), append(series.Values, value)
			}
		}
		rows = append(rows, row)
	}
	model.JudgeTogether(rows)
	return Judge(Evidence{Rows: rows})
}

const day = 24

func TestANightlyIncidentIsNewOnceBesideABusierPipeline(t *testing.T) {
	nightly := pipeline{"nightly", every(day, 2, 30*day), from(20*day, 130)}
	busy := pipeline{"busy", every(day, 15, 30*day), steady}
	busy.hours = slices.Sorted(slices.Values(append(busy.hours, every(day, 22, 30*day)...)))
	for night, want := range map[int]State{20: Suspect, 21: New, 22: Open} {
		judged := judgedAt(night*day+23, nightly, busy)
		if len(judged.Incidents) != 1 || len(judged.In(want)) != 1 || len(judged.Morning.Missing) > 0 {
			t.Errorf("night %d: want one %s, and nothing missing; got %+v", night, want, judged.Morning.Missing)
		}
	}
}

func TestAWeeklySuspectWaitsForItsNextBuild(t *testing.T) {
	nightly := pipeline{"nightly", every(day, 2, 80*day), steady}
	weekly := pipeline{"weekly", every(7*day, 5, 80*day), from(63*day, 140)}
	if judged := judgedAt(67*day, nightly, weekly); len(judged.In(Suspect)) != 1 {
		t.Errorf("%d incidents, and no suspect", len(judged.Incidents))
	}
}

func TestACaseIsMissedByItsOwnPace(t *testing.T) {
	const now = 70*day + 22
	nightly := pipeline{"other", every(day, 2, now), steady}
	hourly := pipeline{"other", every(1, 60*day, now), steady}
	for name, c := range map[string]struct {
		other, own pipeline
		missing    int
	}{
		"a night missed":         {hourly, pipeline{"own", every(day, 2, now-day), steady}, 1},
		"a night not yet due":    {hourly, pipeline{"own", every(day, 9, now), steady}, 0},
		"stopped 15 builds ago":  {hourly, pipeline{"own", every(1, 60*day, now-15), steady}, 1},
		"stopped long ago":       {hourly, pipeline{"own", every(day, 2, now-9*day), steady}, 0},
		"a weekly run failed":    {nightly, pipeline{"own", every(7*day, 5, now), from(70*day, -1)}, 1},
		"a weekly run not due":   {nightly, pipeline{"own", every(7*day, 3*day, now), steady}, 0},
		"a weekly run is missed": {nightly, pipeline{"own", every(7*day, 3*day, now-7*day), steady}, 1},
	} {
		if got := judgedAt(now, c.other, c.own).Morning.Missing; len(got) != c.missing {
			t.Errorf("%s: got %+v, want %d missing", name, got, c.missing)
		}
	}
}

func TestALateRunOnALaterDayDoesNotMakeAnIncidentNewAgain(t *testing.T) {
	rows := suiteUpTo(21, measured{model.Lower, stays(10, 20, 14, 2)})
	series := rows[0].Series()
	lateRun := &model.Build{Date: firstNight + 23, ID: "late", Late: series.Builds[5].Position().Moment}
	series.Builds, series.Values = slices.Insert(series.Builds, 6, lateRun), slices.Insert(series.Values, 6, 10)
	model.JudgeTogether(rows)
	if judged := Judge(Evidence{Rows: rows}); len(judged.In(Open)) != 1 {
		t.Errorf("%d incidents, and none is open", len(judged.Incidents))
	}
}

// Its first two days pass for late runs, so the third is the first on which it can be told.
func TestGoingBackToASlowerCommitIsNewOnTheDayThatShowsIt(t *testing.T) {
	rows := suiteUpTo(22, measured{model.Lower, stays(10, 20, 14, 3)})
	rows[0].Series().Builds[20].WentBack = true
	if judged := Judge(Evidence{Rows: rows}); len(judged.In(New)) != 1 {
		t.Errorf("%d incidents, and none is new", len(judged.Incidents))
	}
}
