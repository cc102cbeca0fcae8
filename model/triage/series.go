// Package triage says why series miss their baselines, and groups those that moved together.
package triage

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model"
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

// Series is one row's diagnosis, over its whole history.
type Series struct {
	Row    *model.Row
	Cause  Cause
	Steps  []Move
	Spikes []Move // for the worse, since the window began
	Latest model.Number
	// NightsFailing counts back from the newest night, while each missed the baseline.
	NightsFailing int

	level   float64 // where the series stands today
	culprit Move
}

// recentRuns is how many of the newest runs give today's level.
const recentRuns = 7

// Diagnose finds a row's moves and its cause. Of the steps that one number gates, it takes
// the one with the most urgent cause, and its Row is then seen through that step.
func Diagnose(row *model.Row) *Series {
	gravest := diagnoseTrack(row)
	for i := range row.Tracks {
		if i != row.Worst {
			if other := diagnoseTrack(row.Through(i)); other.Cause.urgency() > gravest.Cause.urgency() {
				gravest = other
			}
		}
	}
	return gravest
}

func diagnoseTrack(row *model.Row) *Series {
	series := &Series{Row: row, Cause: None}
	track := row.Track()
	if len(track.Values) == 0 {
		return series
	}
	series.Latest = model.Some(track.Values[len(track.Values)-1])
	levelStart := 0
	for _, step := range row.Analysis.Steps {
		series.Steps = append(series.Steps, move(row, step.Index, step.Before, step.After))
		levelStart = step.Index
	}
	series.level = usualLevel(row, levelStart, len(track.Values))
	for i, step := range series.Steps {
		// A series has recovered once it is back within a quarter of the step.
		series.Steps[i].Over = step.Worse && !row.Rule.Better.Worse(series.level, step.Before+(step.After-step.Before)/4)
	}
	for _, i := range row.Analysis.Outliers {
		if i == 0 || track.Builds[i].Date < row.Window.From {
			continue
		}
		// Bad nights in a row are one spike, dated by the first.
		continues := len(series.Spikes) > 0 && slices.Contains(row.Analysis.Outliers, i-1) && track.Builds[i-1].Date >= row.Window.From &&
			row.Rule.Better.Worse(track.Values[i-1], levelAround(row, i))
		if spike := move(row, i, levelAround(row, i), track.Values[i]); spike.Worse && !continues {
			spike.Lone, spike.Over = true, i < lastUsual(row)
			series.Spikes = append(series.Spikes, spike)
		}
	}
	for i := len(track.Values) - 1; i >= 0 && series.misses(track.Values[i]); i-- {
		if i == len(track.Values)-1 || track.Builds[i].Date != track.Builds[i+1].Date {
			series.NightsFailing++
		}
	}
	series.Cause = series.findCause()
	return series
}

func move(row *model.Row, index int, before, after float64) Move {
	track := row.Track()
	m := Move{Build: track.Builds[index], Previous: track.Builds[index-1], Before: before, After: after, Worse: row.Rule.Better.Worse(after, before)}
	for _, drift := range track.Drift {
		if !drift.FromFile && (drift.Build.Key() == m.Build.Key() || drift.Build.Date > m.Previous.Date && drift.Build.Date < m.Build.Date) {
			m.Drift = append(m.Drift, drift)
		}
	}
	return m
}

// usualLevel is the median of the last few values in from..to that are not outliers.
func usualLevel(row *model.Row, from, to int) float64 {
	values := row.Track().Values
	var recent []float64
	for i := to - 1; i >= from && len(recent) < recentRuns; i-- {
		if !slices.Contains(row.Analysis.Outliers, i) {
			recent = append(recent, values[i])
		}
	}
	if len(recent) == 0 {
		return values[to-1]
	}
	slices.Sort(recent)
	return stats.Percentile(recent, 50)
}

// lastUsual is the index of the newest value that is not an outlier.
func lastUsual(row *model.Row) int {
	last := len(row.Track().Values) - 1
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

func (s *Series) misses(value float64) bool {
	return s.Row.Baseline.Known && s.Row.Rule.Better.Worse(value, s.Row.Baseline.Value)
}

// Gap is the distance from the baseline to the latest value, in percent.
func (s *Series) Gap() model.Number { return model.ChangePct(s.Row.Baseline, s.Latest) }

func (s *Series) findCause() Cause {
	row, track := s.Row, s.Row.Track()
	if s.neverMet() {
		return NeverMet
	}
	for _, step := range slices.Backward(s.Steps) {
		if step.Worse && !step.Over {
			s.culprit = step
			return Step
		}
	}
	if row.Rule.Better.Worse(row.Analysis.Trend, 0) {
		return Creep
	}
	if len(s.Spikes) > 0 {
		s.culprit = s.Spikes[len(s.Spikes)-1]
		return Spike
	}
	for i, build := range track.Builds {
		if build.Date >= row.Window.From && s.misses(track.Values[i]) {
			return Noise
		}
	}
	return None
}

func (s *Series) neverMet() bool {
	if !s.misses(s.level) || slices.ContainsFunc(s.Row.Track().Weeks(), func(week model.Week) bool { return !s.misses(week.Mean) }) {
		return false
	}
	var explained float64
	for _, step := range s.Steps {
		if step.Worse && !step.Over {
			explained += math.Abs(step.After - step.Before)
		}
	}
	return explained < math.Abs(s.level-s.Row.Baseline.Value)/2
}

// soFar says for how long a lone move that is not over has lasted.
func (s *Series) soFar(m Move) string {
	if !m.Lone || m.Over {
		return ""
	}
	if nights := len(s.Row.Track().Values) - 1 - lastUsual(s.Row); nights > 1 {
		return words.Count(nights, "night") + " so far"
	}
	return "one night so far"
}

// Story says the cause in a few words; "" if there is none.
func (s *Series) Story() string {
	if len(s.Row.Tracks) > 1 && s.Cause != None {
		return s.story() + ", at " + s.Row.Track().Step
	}
	return s.story()
}

func (s *Series) story() string {
	switch s.Cause {
	case NeverMet:
		return fmt.Sprintf("no week since %s has met %s", s.Row.Track().Builds[0].Date.Week(), s.Row.Baseline)
	case Step:
		return fmt.Sprintf("%s on %s, not recovered%s", s.culprit.ChangePct().Percent(), s.culprit.Build, s.culprit.WithDrift())
	case Creep:
		return fmt.Sprintf("%s, slowly, since %s", model.Some(100*s.Row.Analysis.Trend).Percent(), s.Row.Track().Builds[0].Date.Short())
	case Spike:
		return words.Join(", ", fmt.Sprintf("%s on %s", s.culprit.ChangePct().Percent(), s.culprit.Build), s.soFar(s.culprit)) + s.culprit.WithDrift()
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
	return words.If(len(changes) > 0, "; with "+words.Some(changes, 3, ", "))
}
