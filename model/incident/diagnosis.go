package incident

import (
	"cmp"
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
	Stepped  Cause = "step" // exactly when the series is in a new, open or known incident
	NeverMet Cause = "never-met"
	Creep    Cause = "creep"
	Spike    Cause = "spike"
	Noise    Cause = "noise"
	None     Cause = "none"
)

// Troubles lists the causes other than None, the most urgent first.
var Troubles = []Cause{Stepped, Spike, Creep, NeverMet, Noise}

func (c Cause) urgency() int {
	if at := slices.Index(Troubles, c); at >= 0 {
		return len(Troubles) - at
	}
	return 0
}

// Diagnosis is what the judge makes of one series, over its whole history.
type Diagnosis struct {
	Row    *model.Row // with that series in view
	Cause  Cause
	Moves  []Move // oldest first
	Latest model.Number
	// NightsFailing counts the days back from the newest, while each missed the baseline.
	NightsFailing int
	// Last is the build of the newest valid run, if any. Stopped means that the next is overdue.
	Last    *model.Build
	Stopped bool
	Known   *Known

	level   float64 // today's
	culprit *Move   // the step or spike that is the cause
}

// Diagnose judges a row by itself. Of the loads that one number gates, it takes the one with the most urgent cause.
func Diagnose(row *model.Row) *Diagnosis { return gravest(diagnoseLoads(row)) }

// diagnoseLoads starts with the load that judges the row.
func diagnoseLoads(row *model.Row) []*Diagnosis {
	loads := []*Diagnosis{diagnose(row)}
	for i := range row.AllSeries {
		if i != row.Worst {
			loads = append(loads, diagnose(row.Through(i)))
		}
	}
	return loads
}

func gravest(loads []*Diagnosis) *Diagnosis {
	return slices.MaxFunc(loads, func(a, b *Diagnosis) int { return a.Cause.urgency() - b.Cause.urgency() })
}

func diagnose(row *model.Row) *Diagnosis {
	d := &Diagnosis{Row: row, Cause: None}
	series := row.Series()
	newest := len(series.Values) - 1
	if newest < 0 {
		return d
	}
	d.Latest = model.Some(series.Values[newest])
	d.Last = series.Builds[newest]
	d.Stopped = hasStopped(series, row.Window)
	d.level = levelUpTo(row, newest+1)
	d.Moves = movesOf(row, d.level)
	for i := newest; i >= 0 && d.misses(series.Values[i]); i-- {
		if i == newest || series.Builds[i].Day() != series.Builds[i+1].Day() {
			d.NightsFailing++
		}
	}
	d.blame(d.lastMove(func(m Move) bool { return m.Lasts() && !m.Lone && !isAccepted(row, m) }))
	return d
}

// Steps lists every lasting change of level, the returns from regressions included.
func (d *Diagnosis) Steps() []Step {
	var steps []Step
	for _, step := range d.Row.Analysis.Steps {
		steps = append(steps, stepAt(d.Row, step.Index, step.Before, step.After))
	}
	return steps
}

// MainMove is the one that a row is described by: the largest lasting step for the worse, or for the better, that is
// not older than its reference; or else the last spike. It is nil if there is neither.
func (d *Diagnosis) MainMove(forTheWorse bool) *Move {
	var step, spike *Move
	reference := d.Row.Reference()
	for i, move := range d.Moves {
		if move.Worse != forTheWorse || move.Build.Day() > d.Row.Window.To {
			continue
		}
		isTooOld := reference != nil && move.Build.Day() <= reference.Since
		isLargest := step == nil || math.Abs(move.StepPct().Value) > math.Abs(step.StepPct().Value)
		if move.Lone {
			spike = &d.Moves[i]
		} else if !move.Over && !isTooOld && isLargest {
			step = &d.Moves[i]
		}
	}
	return cmp.Or(step, spike)
}

// News says what one of the series' moves has to tell or, for nil, the trouble that the series is in.
func (d *Diagnosis) News(move *Move) model.News {
	switch {
	case move != nil && move.Over:
		return model.Unchanged
	case move != nil && d.Row.Rule.Better.Better(move.After, move.Before):
		return model.GotBetter
	case d.Known != nil:
		return model.KnownWorse
	case move != nil && !move.Worse:
		return model.Adjusted
	}
	return model.GotWorse
}

// lastMove returns the newest move that passes a test, or nil.
func (d *Diagnosis) lastMove(test func(Move) bool) *Move {
	for i, move := range slices.Backward(d.Moves) {
		if test(move) {
			return &d.Moves[i]
		}
	}
	return nil
}

// isAccepted reports whether an earlier review set the row's baseline from the level after a move, with a reason.
func isAccepted(row *model.Row, move Move) bool {
	reference := row.Reference()
	return reference != nil && reference.Accepted != nil && move.Build.Position().Compare(*reference.Accepted) <= 0
}

// hasStopped reports whether a series has been silent, at the window's end, for over twice as long as is usual for it.
func hasStopped(series *model.Series, window model.Window) bool {
	gaps := []float64{1}
	for i := max(1, len(series.Builds)-recentBuilds); i < len(series.Builds); i++ {
		gaps = append(gaps, float64(series.Builds[i].Day()-series.Builds[i-1].Day()))
	}
	silence := window.To - series.Builds[len(series.Builds)-1].Day()
	return float64(silence) > 2*max(1, stats.Median(gaps))
}

func (d *Diagnosis) misses(value float64) bool {
	return d.Row.Baseline.Known && !d.Row.Rule.Meets(value, d.Row.Baseline.Value)
}

// Gap is the distance from the baseline to the latest value, in percent.
func (d *Diagnosis) Gap() model.Number { return model.ChangePct(d.Row.Baseline, d.Latest) }

// blame sets the cause, given the step by which the series is in an incident that is not over, if any.
func (d *Diagnosis) blame(step *Move) {
	row, series := d.Row, d.Row.Series()
	spike := d.lastMove(func(m Move) bool { return m.Lone })
	// A baseline that a review set is a goal, and missing it is no trouble by itself.
	isGoal := row.Reference() != nil
	d.culprit = step
	switch {
	case step != nil:
		d.Cause = Stepped
	case !isGoal && d.neverMet():
		d.Cause = NeverMet
	case row.Rule.Better.Worse(row.Analysis.Trend, 0):
		d.Cause = Creep
	case spike != nil:
		d.Cause, d.culprit = Spike, spike
	case row.Trend == model.Worse && !slices.ContainsFunc(d.Moves, func(m Move) bool { return m.Worse }):
		d.Cause = Creep
	case !isGoal && slices.ContainsFunc(series.Values[series.IndexOf(row.Window.From):], d.misses):
		d.Cause = Noise
	default:
		d.Cause = None
	}
}

func (d *Diagnosis) neverMet() bool {
	met := func(week model.Week) bool { return !d.misses(week.Mean) }
	return d.misses(d.level) && !slices.ContainsFunc(d.Row.Series().Weeks(), met)
}

// MayHaveOlderStep reports whether a step before the history could be why the series began it
// by missing its baseline, or worse than its reference.
func (d *Diagnosis) MayHaveOlderStep() bool {
	if d.Last == nil || d.Stopped {
		return false
	}
	rule, series := d.Row.Rule, d.Row.Series()
	oldest := stats.Median(series.Values[:min(len(series.Values), recentBuilds)])
	reference := d.Row.Reference()
	if reference == nil {
		return d.misses(oldest)
	}
	isWorse := rule.Better.Worse(oldest, rule.Better.Shift(reference.Mean, -rule.MinChangePct))
	return isWorse && series.IndexOf(reference.Date) < recentBuilds
}

// HasStepAcross reports whether the series was worse, on some day, for a step that it had made by then.
func (d *Diagnosis) HasStepAcross(day model.Date) bool {
	by := d.Row.Series().IndexOf(day) + recentBuilds
	return d.lastMove(func(m Move) bool {
		return m.Worse && !m.Lone && m.index < by && (!m.Over || m.ended != nil && m.ended.Day() >= day)
	}) != nil
}

// Story says the cause in a few words, and whether the series has stopped; "" if there is nothing to say.
func (d *Diagnosis) Story() string {
	if d.Stopped {
		return words.Join("; ", "stopped reporting, last on "+d.Last.Date.Short(), d.CauseStory())
	}
	return d.CauseStory()
}

// CauseStory is the part of Story that tells the cause.
func (d *Diagnosis) CauseStory() string {
	if len(d.Row.AllSeries) > 1 && d.Cause != None {
		return d.story() + ", at " + d.Row.Series().Load
	}
	return d.story()
}

func (d *Diagnosis) story() string {
	row, move := d.Row, d.culprit
	switch {
	case d.Cause == NeverMet:
		return fmt.Sprintf("no week since %s has met %s", row.Series().Builds[0].Day().Week(), row.Baseline)
	case d.Cause == Stepped:
		return fmt.Sprintf("%s since %s, not recovered%s", move.ChangePct().Percent(), move.Build, move.WithDrift())
	case d.Cause == Creep && row.Rule.Better.Worse(row.Analysis.Trend, 0):
		size := model.Some(100 * row.Analysis.Trend).Percent()
		return fmt.Sprintf("%s, slowly, since %s", size, row.Series().Builds[0].Date.Short())
	case d.Cause == Creep:
		return row.VsReference().Percent() + " since the review of " + row.Reference().Date.Short()
	case d.Cause == Spike && move.Over:
		return fmt.Sprintf("a %s of %s on %s%s", move.Extreme(), move.StepPct().Percent(), move.Build, move.WithDrift())
	case d.Cause == Spike:
		return fmt.Sprintf("%s on %s, one build so far%s", move.ChangePct().Percent(), move.Build, move.WithDrift())
	case d.Cause == Noise:
		return "some builds miss the baseline, within their usual spread"
	}
	return ""
}
