package known

import (
	"math"
	"slices"

	"plumbline/model"
)

// State is what has become of a known regression in one series.
type State string

// The states. Only a series that Holds is known.
const (
	Holds     State = "known"
	Worsened  State = "worse since"
	Recovered State = "recovered"
	Relaxed   State = "baseline relaxed"
	Expired   State = "expired"
)

// slackNights is how far the detector may move a step, as more nights arrive, without making it another.
const slackNights = 2

// StateOf judges one of the regression's series by a row's runs, up to the end of its window.
func (r *Regression) StateOf(series Series, row *model.Row) State {
	end := max(row.Window.To, series.Seen)
	view := series.viewOf(row)
	to := view.Series().IndexOf(end + 1)
	now := recentLevel(view, view.Series().IndexOf(series.Since), to)
	switch {
	case series.Recovered:
		return Recovered
	case r.Until != 0 && end > r.Until:
		return Expired
	case series.relaxedIn(row):
		return Relaxed
	case now.N == 0:
		return Holds
	case series.hasRecovered(view, now, to):
		return Recovered
	case series.hasWorsened(view, now, to) || series.anotherStepWorsened(row, view, end):
		return Worsened
	}
	return Holds
}

// viewOf returns the row with the series in view.
func (s Series) viewOf(row *model.Row) *model.Row {
	at := slices.IndexFunc(row.AllSeries, func(series model.Series) bool { return series.Step == s.Step })
	if at < 0 {
		return row
	}
	return row.Through(at)
}

// covers reports whether a move on that day had happened by the time the series was seen, and after it was healthy.
func (s Series) covers(row *model.Row, day model.Date) bool {
	history := row.Series()
	return day <= s.Seen || history.IndexOf(day) <= history.IndexOf(s.Since)+slackNights-1
}

// recentLevel is the level of the last few of the values from..to.
func recentLevel(row *model.Row, from, to int) model.Level {
	return row.LevelOf(max(from, to-model.DefaultWindowDays), to)
}

// relaxedIn reports whether the row's baseline was loosened to the series' level, or to the rule's goal for it.
func (s Series) relaxedIn(row *model.Row) bool {
	rule := row.Rule
	if !s.Baseline.Known || !row.Baseline.Known || !rule.Better.Worse(row.Baseline.Value, s.Baseline.Value) {
		return false
	}
	return rule.Meets(rule.StrictestGoal(s.Level), row.Baseline.Value)
}

// isHealthy reports whether a level is back within a quarter of the regression.
func (s Series) isHealthy(row *model.Row, level float64) bool {
	return !row.Rule.Better.Worse(level, s.Before+(s.Level-s.Before)/4)
}

// hasRecovered is true as well of a series that recovered and got worse again, which is news.
func (s Series) hasRecovered(row *model.Row, now model.Level, to int) bool {
	if row.Series().Builds[to-1].Date <= s.Seen {
		return false
	}
	onset := row.Series().IndexOf(s.Since)
	for _, step := range row.Analysis.Steps {
		later := step.Index > onset+slackNights && step.Index < to && row.Series().Builds[step.Index].Date > s.Seen
		if later && (s.isHealthy(row, step.Before) || s.isHealthy(row, step.After)) {
			return true
		}
	}
	return s.isHealthy(row, now.Mean) || s.wasClearlyHealthy(row, now, to)
}

// wasClearlyHealthy looks for a recovery too short to be a step, where noise could not fake one.
func (s Series) wasClearlyHealthy(row *model.Row, now model.Level, to int) bool {
	const fewestNights, leastSigmas = 3, 5
	if math.Abs(s.Level-s.Before) < leastSigmas*now.StdDev {
		return false
	}
	inARow := 0
	for _, value := range row.Series().Values[row.Series().IndexOf(s.Seen+1):to] {
		inARow++
		if !s.isHealthy(row, value) {
			inARow = 0
		}
		if inARow == fewestNights {
			return true
		}
	}
	return false
}

// hasWorsened allows for noise, and for the few percent by which a real series wanders.
func (s Series) hasWorsened(row *model.Row, now model.Level, to int) bool {
	const leastPct, standardErrors = 5, 3.5
	if row.Series().Builds[to-1].Date <= s.Seen {
		return false
	}
	worseBy := func(level float64, n int) bool {
		noise := standardErrors * now.StdDev * math.Sqrt(1/float64(n)+1/float64(max(1, s.N)))
		limit := max(noise, s.Level*max(leastPct, row.Rule.MinChangePct)/100)
		return row.Rule.Better.Worse(level, s.Level) && math.Abs(level-s.Level) > limit
	}
	newest, farOff := row.NewestFarOff(row.Series().IndexOf(s.Since), to)
	return worseBy(now.Mean, now.N) || farOff && worseBy(newest, 1)
}

// anotherStepWorsened looks at the other series of a number that gates several steps.
func (s Series) anotherStepWorsened(row, view *model.Row, end model.Date) bool {
	for i, series := range row.AllSeries {
		if i == view.Worst {
			continue
		}
		for _, step := range row.Through(i).Analysis.Steps {
			day := series.Builds[step.Index].Date
			if day <= end && !s.covers(row, day) && row.Rule.Better.Worse(step.After, step.Before) {
				return true
			}
		}
	}
	return false
}

// Listed is a known regression, and what has become of it.
type Listed struct {
	*Regression
	State State // "" if none of its series has a row
}

// JudgedBy gives the regression the gravest state that any of its series is in.
func (r *Regression) JudgedBy(rows []*model.Row) Listed {
	gravity := []State{"", Recovered, Relaxed, Expired, Holds, Worsened}
	listed := Listed{Regression: r}
	for _, series := range r.Series {
		at := slices.IndexFunc(rows, series.Is)
		if at < 0 {
			continue
		}
		if state := r.StateOf(series, rows[at]); slices.Index(gravity, state) > slices.Index(gravity, listed.State) {
			listed.State = state
		}
	}
	return listed
}
