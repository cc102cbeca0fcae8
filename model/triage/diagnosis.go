// Package triage says why series miss their baselines, and groups those that moved together.
package triage

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/known"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Cause is the first explanation that fits a series.
type Cause string

// The causes, in the order in which they are tried.
const (
	NeverMet Cause = "never-met"
	Step     Cause = "step"
	Creep    Cause = "creep"
	Spike    Cause = "spike"
	Noise    Cause = "noise"
	None     Cause = "none"
)

// Troubles lists the causes other than None, the most urgent first.
var Troubles = []Cause{Step, Spike, Creep, NeverMet, Noise}

func (c Cause) urgency() int {
	if at := slices.Index(Troubles, c); at >= 0 {
		return len(Troubles) - at
	}
	return 0
}

// Move is a change of level, or a lone night far from it.
type Move struct {
	Build, Previous *model.Build
	Before, After   float64
	Worse           bool
	Lone            bool
	Over            bool          // the series has come back since
	Drift           []model.Drift // the settings that changed with it
}

// ChangePct is the move's size.
func (m Move) ChangePct() model.Number {
	return model.ChangePct(model.Some(m.Before), model.Some(m.After))
}

// Diagnosis is what triage makes of one row, over its whole history.
type Diagnosis struct {
	Row    *model.Row
	Cause  Cause
	Steps  []Move
	Spikes []Move // for the worse, since the window began
	Latest model.Number
	// NightsFailing counts back from the newest night, while each missed the baseline.
	NightsFailing int
	// Last is the build of the newest valid run, if any. Stopped means that the next is overdue.
	Last    *model.Build
	Stopped bool
	Known   *known.Regression

	level   float64 // where the series stands today
	culprit Move    // the step or spike that is the cause
}

// recentRuns is how many of the newest runs give today's level.
const recentRuns = 7

// Diagnose finds a row's moves and its cause. Of the steps that one number gates, it takes
// the one with the most urgent cause, and its Row is then seen through that step.
func Diagnose(row *model.Row) *Diagnosis {
	gravest := diagnoseSeries(row)
	for i := range row.AllSeries {
		if i != row.Worst {
			if other := diagnoseSeries(row.Through(i)); other.Cause.urgency() > gravest.Cause.urgency() {
				gravest = other
			}
		}
	}
	return gravest
}

func diagnoseSeries(row *model.Row) *Diagnosis {
	diagnosis := &Diagnosis{Row: row, Cause: None}
	series := row.Series()
	if len(series.Values) == 0 {
		return diagnosis
	}
	diagnosis.Latest = model.Some(series.Values[len(series.Values)-1])
	diagnosis.Last = series.Builds[len(series.Builds)-1]
	diagnosis.Stopped = hasStopped(series, row.Window)
	levelStart := 0
	for _, step := range row.Analysis.Steps {
		diagnosis.Steps = append(diagnosis.Steps, move(row, step.Index, step.Before, step.After))
		levelStart = step.Index
	}
	diagnosis.level = usualLevel(row, levelStart, len(series.Values))
	for i, step := range diagnosis.Steps {
		// A series has recovered once it is back within a quarter of the step.
		recoveredAt := step.Before + (step.After-step.Before)/4
		diagnosis.Steps[i].Over = step.Worse && !row.Rule.Better.Worse(diagnosis.level, recoveredAt)
	}
	for _, i := range row.Analysis.Outliers {
		if i == 0 || series.Builds[i].Date < row.Window.From {
			continue
		}
		// Bad nights in a row are one spike, dated by the first.
		level := levelAround(row, i)
		afterOutlier := slices.Contains(row.Analysis.Outliers, i-1) && series.Builds[i-1].Date >= row.Window.From
		continues := len(diagnosis.Spikes) > 0 && afterOutlier && row.Rule.Better.Worse(series.Values[i-1], level)
		if spike := move(row, i, level, series.Values[i]); spike.Worse && !continues {
			spike.Lone = true
			spike.Over = i < lastUsual(row)
			diagnosis.Spikes = append(diagnosis.Spikes, spike)
		}
	}
	for i := len(series.Values) - 1; i >= 0 && diagnosis.misses(series.Values[i]); i-- {
		if i == len(series.Values)-1 || series.Builds[i].Date != series.Builds[i+1].Date {
			diagnosis.NightsFailing++
		}
	}
	diagnosis.Cause = diagnosis.findCause()
	return diagnosis
}

// hasStopped reports whether a series has been silent, at the window's end, for over twice as long as is usual for it.
func hasStopped(series *model.Series, window model.Window) bool {
	gaps := []float64{1}
	for i := max(1, len(series.Builds)-recentRuns); i < len(series.Builds); i++ {
		gaps = append(gaps, float64(series.Builds[i].Date-series.Builds[i-1].Date))
	}
	silence := window.To - series.Builds[len(series.Builds)-1].Date
	return float64(silence) > 2*max(1, stats.Median(gaps))
}

// MemberAt describes the move that the row's series in view made at one of its values, which is not the first.
func MemberAt(row *model.Row, index int, before, after float64) Member {
	return Member{Diagnosis: diagnoseSeries(row), Move: move(row, index, before, after)}
}

func move(row *model.Row, index int, before, after float64) Move {
	series := row.Series()
	m := Move{
		Build:    series.Builds[index],
		Previous: series.Builds[index-1],
		Before:   before,
		After:    after,
		Worse:    row.Rule.Better.Worse(after, before),
	}
	for _, drift := range series.Drift {
		atMove := drift.Build.Key() == m.Build.Key()
		between := drift.Build.Date > m.Previous.Date && drift.Build.Date < m.Build.Date
		if !drift.FromFile && (atMove || between) {
			m.Drift = append(m.Drift, drift)
		}
	}
	return m
}

// usualLevel is the median of the last few values in from..to that are not outliers.
func usualLevel(row *model.Row, from, to int) float64 {
	values := row.Series().Values
	var recent []float64
	for i := to - 1; i >= from && len(recent) < recentRuns; i-- {
		if !slices.Contains(row.Analysis.Outliers, i) {
			recent = append(recent, values[i])
		}
	}
	if len(recent) == 0 {
		return values[to-1]
	}
	return stats.Median(recent)
}

// lastUsual is the index of the newest value that is not an outlier.
func lastUsual(row *model.Row) int {
	last := len(row.Series().Values) - 1
	for slices.Contains(row.Analysis.Outliers, last) {
		last--
	}
	return last
}

// levelAround is the level that a lone value left.
func levelAround(row *model.Row, index int) float64 {
	from := 0
	for _, step := range row.Analysis.Steps {
		if step.Index < index {
			from = step.Index
		}
	}
	return usualLevel(row, from, index)
}

func (d *Diagnosis) misses(value float64) bool {
	return d.Row.Baseline.Known && !d.Row.Rule.Meets(value, d.Row.Baseline.Value)
}

// Gap is the distance from the baseline to the latest value, in percent.
func (d *Diagnosis) Gap() model.Number { return model.ChangePct(d.Row.Baseline, d.Latest) }

func (d *Diagnosis) findCause() Cause {
	row, series := d.Row, d.Row.Series()
	// A baseline that a review set is a goal, and missing it is no trouble by itself.
	isGoal := row.Reference() != nil
	if !isGoal && d.neverMet() {
		return NeverMet
	}
	for _, step := range slices.Backward(d.Steps) {
		if step.Worse && !step.Over {
			d.culprit = step
			return Step
		}
	}
	if row.Rule.Better.Worse(row.Analysis.Trend, 0) {
		return Creep
	}
	if len(d.Spikes) > 0 {
		d.culprit = d.Spikes[len(d.Spikes)-1]
		return Spike
	}
	if row.Trend == model.Worse {
		return Creep
	}
	if isGoal {
		return None
	}
	for i, build := range series.Builds {
		if build.Date >= row.Window.From && d.misses(series.Values[i]) {
			return Noise
		}
	}
	return None
}

func (d *Diagnosis) neverMet() bool {
	met := func(week model.Week) bool { return !d.misses(week.Mean) }
	if !d.misses(d.level) || slices.ContainsFunc(d.Row.Series().Weeks(), met) {
		return false
	}
	var explained float64
	for _, step := range d.Steps {
		if step.Worse && !step.Over {
			explained += math.Abs(step.After - step.Before)
		}
	}
	return explained < math.Abs(d.level-d.Row.Baseline.Value)/2
}

// soFar says for how long a lone move that is not over has lasted.
func (d *Diagnosis) soFar(m Move) string {
	if !m.Lone || m.Over {
		return ""
	}
	if nights := len(d.Row.Series().Values) - 1 - lastUsual(d.Row); nights > 1 {
		return words.Count(nights, "night") + " so far"
	}
	return "one night so far"
}

// Story says the cause in a few words, and whether the series has stopped; "" if there is nothing to say.
func (d *Diagnosis) Story() string {
	story := d.story()
	if len(d.Row.AllSeries) > 1 && d.Cause != None {
		story += ", at " + d.Row.Series().Step
	}
	if d.Stopped {
		return words.Join("; ", "stopped reporting, last on "+d.Last.Date.Short(), story)
	}
	return story
}

func (d *Diagnosis) story() string {
	switch d.Cause {
	case NeverMet:
		return fmt.Sprintf("no week since %s has met %s", d.Row.Series().Builds[0].Date.Week(), d.Row.Baseline)
	case Step:
		return d.culprit.sizeAndBuild() + ", not recovered" + d.culprit.WithDrift()
	case Creep:
		if !d.Row.Rule.Better.Worse(d.Row.Analysis.Trend, 0) {
			return d.Row.VsReference().Percent() + " since the review of " + d.Row.Reference().Date.Short()
		}
		size := model.Some(100 * d.Row.Analysis.Trend).Percent()
		return fmt.Sprintf("%s, slowly, since %s", size, d.Row.Series().Builds[0].Date.Short())
	case Spike:
		return words.Join(", ", d.culprit.sizeAndBuild(), d.soFar(d.culprit)) + d.culprit.WithDrift()
	case Noise:
		return "misses the baseline within its usual spread"
	}
	return ""
}

// WithDrift spells the settings that changed with the move, as a trailing clause.
func (m Move) WithDrift() string {
	var changes []string
	for _, drift := range m.Drift {
		changes = append(changes, drift.SettingChange.String())
	}
	if len(changes) == 0 {
		return ""
	}
	return "; with " + words.Some(changes, 3, ", ")
}

func (m Move) sizeAndBuild() string { return fmt.Sprintf("%s on %s", m.ChangePct().Percent(), m.Build) }
