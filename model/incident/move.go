package incident

import (
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Step is a change of level in one series, with the levels just before and just after it.
type Step struct {
	Build, Previous *model.Build
	Before, After   float64
	Worse           bool
	Drift           []model.Drift // the settings that changed with it
}

// StepPct is the size that the step had at the time.
func (s Step) StepPct() model.Number {
	return model.ChangePct(model.Some(s.Before), model.Some(s.After))
}

// Extreme is the word for a step that is over: "peak" if the values rose, and "dip" if they fell.
func (s Step) Extreme() string {
	if s.After < s.Before {
		return "dip"
	}
	return "peak"
}

// WithDrift spells the settings that changed with the step, as a trailing clause.
func (s Step) WithDrift() string {
	return words.After("; with ", words.Some(s.changedSettings(), 3, ", "))
}

func (s Step) changedSettings() []string {
	return words.Each(s.Drift, func(drift model.Drift) string { return drift.SettingChange.String() })
}

// Move is a step or a spike in one series, and what has become of it.
type Move struct {
	Step
	Now  float64 // today's level
	Lone bool    // a spike, which no second build confirmed
	Over bool    // the series has come back since

	index     int          // of its first value
	confirmed *model.Build // made it sure; nil if no one build did
	// ended is the build that showed it over, and fix the step back. Both are nil if it faded, or lasts.
	ended *model.Build
	fix   *Step
}

// ChangePct is the move's size: today's level against the level before it.
func (m Move) ChangePct() model.Number {
	return model.ChangePct(model.Some(m.Before), model.Some(m.Now))
}

// Lasts reports whether the series is still worse for the move.
func (m Move) Lasts() bool { return m.Worse && !m.Over }

// weight is the move's log ratio, capped so that one wild series does not outrank forty.
// Once the move is over, it is that of its peak.
func (m Move) weight() float64 {
	const most = 2
	level := m.Now
	if m.Over {
		level = m.After
	}
	if m.Before <= 0 || level <= 0 {
		return most
	}
	return min(most, math.Abs(math.Log(level/m.Before)))
}

// isNear reports whether a level is within a quarter of the way from before to after, or beyond before.
func isNear(level, before, after float64) bool { return (level-before)/(after-before) <= 0.25 }

// isBack reports whether a level is near where a step began. However large the step was, a level that is still
// a quarter worse, and far outside the earlier noise, is not back.
func isBack(row *model.Row, step change.Step, level float64) bool {
	const farShare, farSigmas = 0.25, 5
	if !isNear(level, step.Before, step.After) {
		return false
	}
	left := math.Abs(level - step.Before)
	if !row.Rule.Better.Worse(level, step.Before) || left <= farShare*step.Before {
		return true
	}
	return left <= farSigmas*row.LevelOf(max(0, step.Index-2*recentBuilds), step.Index).StdDev
}

func stepAt(row *model.Row, index int, before, after float64) Step {
	series := row.Series()
	step := Step{
		Build:    series.Builds[index],
		Previous: series.Builds[index-1],
		Before:   before,
		After:    after,
		Worse:    row.Rule.Better.Worse(after, before),
	}
	for _, drift := range series.Drift {
		isBetween := model.InTime(&drift.Build, step.Previous) > 0 && model.InTime(&drift.Build, step.Build) < 0
		if !drift.FromFile && (isBetween || drift.Build.ExactKey() == step.Build.ExactKey()) {
			step.Drift = append(step.Drift, drift)
		}
	}
	return step
}

// movesOf lists the moves of the row's series in view, oldest first. A return from a regression is none.
func movesOf(row *model.Row, now float64) []Move {
	steps := row.Analysis.Steps
	isReturn := make([]bool, len(steps))
	var moves []Move
	for k, step := range steps {
		if isReturn[k] && !row.Rule.Better.Worse(step.After, step.Before) {
			continue
		}
		move := confirmedMove(row, step, now)
		later := steps[k+1:]
		end := slices.IndexFunc(later, func(other change.Step) bool {
			return isBack(row, step, other.After) || step.Undone > 0 && other.Confirmed == step.Undone
		})
		if end < 0 && len(later) > 0 && move.Worse && isLeftover(row.Rule, step, now) {
			end = len(later) - 1
		}
		move.Over = end >= 0 || isBack(row, step, now)
		if end >= 0 && move.Worse {
			isReturn[k+1+end] = true
			move.ended = confirmedBy(row.Series(), later[end])
			move.fix = new(stepAt(row, later[end].Index, later[end].Before, later[end].After))
		}
		moves = append(moves, move)
	}
	for _, burst := range row.Analysis.Bursts {
		move := confirmedMove(row, burst, now)
		move.Over = true
		move.ended = row.Series().Builds[burst.Undone]
		move.fix = new(stepAt(row, burst.Undone, burst.After, burst.Before))
		moves = append(moves, move)
	}
	moves = append(moves, spikesOf(row, now)...)
	slices.SortStableFunc(moves, func(a, b Move) int { return a.index - b.index })
	return moves
}

// RecoversAt reports whether the step at one of a row's values is the return from a regression, to about
// the level before it. A step that goes far beyond that level is more than a return.
func RecoversAt(row *model.Row, index int) bool {
	series := row.Series()
	return slices.ContainsFunc(movesOf(row, levelUpTo(row, len(series.Values))), func(move Move) bool {
		fix := move.fix
		endsHere := fix != nil && !fix.Worse && fix.Build == series.Builds[index]
		return endsHere && isNear(move.Before, fix.After, fix.Before)
	})
}

// isLeftover reports whether less than half of a step is left, and the rule takes so little for no change.
func isLeftover(rule *model.Rule, step change.Step, now float64) bool {
	least := step.Before * max(rule.MinStepPct, rule.MinChangePct) / 100
	return math.Abs(now-step.Before) < min(least, math.Abs(step.After-step.Before)/2)
}

func confirmedMove(row *model.Row, step change.Step, now float64) Move {
	return Move{
		Step:      stepAt(row, step.Index, step.Before, step.After),
		Now:       now,
		index:     step.Index,
		confirmed: confirmedBy(row.Series(), step),
	}
}

// confirmedBy returns the build whose arrival made a step sure, or nil. Late runs among the step's first values
// would make that a recent build though the regular ones had shown it before, so the earlier of the two counts.
func confirmedBy(series *model.Series, step change.Step) *model.Build {
	if step.Confirmed == 0 {
		return nil
	}
	last := max(step.Confirmed, step.Index)
	if series.Builds[step.Index].WentBack {
		last = max(last, endOfStay(series, step.Index))
	}
	evidence := series.Builds[step.Index : last+1]
	completed := slices.MaxFunc(evidence, func(a, b *model.Build) int { return int(a.RanAt() - b.RanAt()) })
	if !slices.ContainsFunc(evidence, (*model.Build).IsLate) {
		return series.Builds[last]
	}
	onTime := 0
	for i := step.Index; i < len(series.Builds); i++ {
		if build := series.Builds[i]; !build.IsLate() {
			onTime++
			if onTime >= 2 && i >= last && build.RanAt() < completed.RanAt() {
				return build
			}
		}
	}
	return completed
}

// endOfStay returns the value which showed that the project had gone back at another. Until then both passed for late.
func endOfStay(series *model.Series, first int) int {
	at := first
	for days := 1; days < model.StayDays && at+1 < len(series.Builds); at++ {
		if series.Builds[at+1].Date != series.Builds[at].Date {
			days++
		}
	}
	return at
}

// spikesOf lists the outliers for the worse since the window began. Several in a row are one spike, dated by the
// first, but the newest value stands for itself: it is a suspect until the next build.
func spikesOf(row *model.Row, now float64) []Move {
	series := row.Series()
	var spikes []Move
	previous := -1
	for _, i := range row.Analysis.Outliers {
		inBurst := func(burst change.Step) bool { return i >= burst.Index && i < burst.Undone }
		if i == 0 || series.Builds[i].Day() < row.Window.From || slices.ContainsFunc(row.Analysis.Bursts, inBurst) {
			continue
		}
		spike := Move{Step: stepAt(row, i, levelUpTo(row, i), series.Values[i]), Now: now, Lone: true, index: i}
		if !spike.Worse {
			continue
		}
		continues := previous == i-1
		previous = i
		spike.Over = i < len(series.Values)-1
		if !spike.Over {
			spike.Now = spike.After
			if continues {
				spikes = spikes[:len(spikes)-1]
			}
		}
		if !spike.Over || !continues {
			spikes = append(spikes, spike)
		}
	}
	return spikes
}

// recentBuilds is how many of the newest builds give a level.
const recentBuilds = 7

// levelUpTo is the level of the values before end: the median of the last few since the last step, without outliers.
// Of an even number the oldest is left out, so that the level is one that some build had.
func levelUpTo(row *model.Row, end int) float64 {
	values, from := row.Series().Values, 0
	for _, step := range row.Analysis.Steps {
		if step.Index < end {
			from = step.Index
		}
	}
	var recent []float64
	for i := end - 1; i >= from && len(recent) < recentBuilds; i-- {
		if !slices.Contains(row.Analysis.Outliers, i) {
			recent = append(recent, values[i])
		}
	}
	if len(recent) == 0 {
		return values[end-1]
	}
	return stats.Median(recent[:len(recent)-1+len(recent)%2])
}
