package incident

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model"
)

// KnownState is what has become of a known regression in one series.
type KnownState string

// The states. Only a series that Holds is known.
const (
	Holds    KnownState = "known"
	Worsened KnownState = "worse since"
	Mended   KnownState = "recovered"
	Relaxed  KnownState = "baseline relaxed"
	Expired  KnownState = "expired"
	Awaited  KnownState = "not on main yet"
)

// newsPct is by how much a known regression must get worse to be news again. Real series wander by a few percent.
const newsPct = 5

// StateOf judges one of the regression's series by a row's runs.
func (k *Known) StateOf(series KnownSeries, row *model.Row) KnownState {
	d := diagnose(series.viewOf(row))
	today := max(row.Window.To, series.Seen)
	if d.Last != nil {
		today = max(today, d.Last.Day())
	}
	series, hasLanded := k.landed(series, d)
	switch own := series.ownMove(d); {
	case !hasLanded && !series.Recovered && today > series.Since+awaitedDays:
		return Expired
	case !hasLanded && !series.Recovered:
		return Awaited
	case series.Recovered || own != nil && own.Over || own == nil && series.hasFaded(d):
		return Mended
	case k.Until != 0 && today > k.Until:
		return Expired
	case series.relaxedIn(row) || own != nil && isAccepted(d.Row, *own):
		return Relaxed
	case series.hasWorsened(d) || series.anotherLoadWorsened(row, d):
		return Worsened
	}
	return Holds
}

// viewOf returns the row with the series in view.
func (s KnownSeries) viewOf(row *model.Row) *model.Row {
	at := slices.IndexFunc(row.AllSeries, func(series model.Series) bool { return series.Load == s.Load })
	if at < 0 {
		return row
	}
	return row.Through(at)
}

// hadHappened reports whether a move was there to be seen. The detector may date it a build later than it first did.
func (s KnownSeries) hadHappened(d *Diagnosis, move Move) bool {
	return move.Build.Day() <= s.Seen || move.index <= d.Row.Series().IndexOf(s.Since)+1
}

// ownMove returns the move that was tracked: the one nearest to its first bad day. It is nil for a creep, for a
// baseline that was never met, and once the move is older than the history.
func (s KnownSeries) ownMove(d *Diagnosis) *Move {
	const mostBuildsOff = 5
	series := d.Row.Series()
	first, last := series.IndexOf(s.Since), series.IndexOf(s.Since+1)-1
	off := func(move Move) int { return max(first-move.index, move.index-max(first, last), 0) }
	moves := model.Without(d.Moves, func(move Move) bool {
		isPassing := move.Over && (move.Lone || s.endedBeforeSeen(move))
		return !move.Worse || isPassing || off(move) > mostBuildsOff || !s.hadHappened(d, move)
	})
	if len(moves) == 0 || series.Builds[0].Day() >= s.Since && series.Builds[0].Day() != series.Builds[1].Day() {
		return nil
	}
	return new(slices.MinFunc(moves, func(a, b Move) int {
		return cmp.Or(off(a)-off(b), cmp.Compare(math.Abs(a.Before-s.Before), math.Abs(b.Before-s.Before)))
	}))
}

func (s KnownSeries) endedBeforeSeen(move Move) bool {
	return move.ended != nil && move.ended.Day() < s.Seen
}

// covers reports whether the entry speaks of a move. One for an incident speaks of its own move alone.
// One for a row speaks of all that had brought the row to the level that was tracked.
func (e entry) covers(d *Diagnosis, move Move) bool {
	s, hasLanded := e.known.landed(e.series, d)
	if !hasLanded {
		return false
	}
	if own := s.ownMove(d); own != nil && own.index == move.index {
		return true
	}
	isForRow := e.known.Review != "" || e.known.ID == string(d.Row.ID)
	isAnotherLoad := s.Load != "" && s.Load != d.Row.Series().Load
	startsAtLevel := !isAnotherLoad && (s.Level-move.Before)/(move.After-move.Before) < 0.25
	return isForRow && s.hadHappened(d, move) && !startsAtLevel && !s.endedBeforeSeen(move)
}

// standsAs reports whether a later look at the series finds the same regression, and no worse.
func (s KnownSeries) standsAs(later KnownSeries) bool {
	return s.Since == later.Since && math.Abs(later.Level-s.Level) <= s.Level*newsPct/100
}

// hasFaded reports whether the series has been back within a quarter of the regression since it was tracked.
// A relapse after that is news.
func (s KnownSeries) hasFaded(d *Diagnosis) bool {
	if d.Last == nil || d.Last.Day() <= s.Seen {
		return false
	}
	isHealthy := func(level float64) bool { return !d.Row.Rule.Better.Worse(level, s.Before+(s.Level-s.Before)/4) }
	return isHealthy(d.level) && isHealthy(d.Latest.Value) || slices.ContainsFunc(d.Steps(), func(step Step) bool {
		isLater := step.Build.Day() > s.Seen && step.Previous.Day() > s.Since
		return isLater && (isHealthy(step.Before) || isHealthy(step.After))
	})
}

// relaxedIn reports whether the row's baseline was loosened to the series' level, or to the rule's goal for it.
func (s KnownSeries) relaxedIn(row *model.Row) bool {
	rule := row.Rule
	if !s.Baseline.Known || !row.Baseline.Known || !rule.Better.Worse(row.Baseline.Value, s.Baseline.Value) {
		return false
	}
	return rule.Meets(rule.StrictestGoal(s.Level), row.Baseline.Value)
}

// hasWorsened reports whether today's level, or a suspect, is worse than the tracked level beyond its noise.
func (s KnownSeries) hasWorsened(d *Diagnosis) bool {
	const standardErrors = 3.5
	row, values := d.Row, d.Row.Series().Values
	now := row.LevelOf(max(row.Series().IndexOf(s.Since), len(values)-recentBuilds), len(values))
	isWorse := func(level float64, n int) bool {
		noise := standardErrors * now.StdDev * math.Sqrt(1/float64(n)+1/float64(max(1, s.N)))
		limit := max(noise, s.Level*max(newsPct, row.Rule.MinChangePct)/100)
		return row.Rule.Better.Worse(level, s.Level) && math.Abs(level-s.Level) > limit
	}
	suspect := d.lastMove(func(move Move) bool { return move.Lone && move.Lasts() && !s.hadHappened(d, move) })
	return now.N > 0 && isWorse(d.level, now.N) || suspect != nil && isWorse(suspect.Now, 1)
}

// anotherLoadWorsened looks for a later step in the other series of a number that gates several loads.
func (s KnownSeries) anotherLoadWorsened(row *model.Row, own *Diagnosis) bool {
	return len(row.AllSeries) > 1 && slices.ContainsFunc(diagnoseLoads(row), func(d *Diagnosis) bool {
		isLater := func(move Move) bool { return move.Lasts() && !move.Lone && !s.hadHappened(d, move) }
		return d.Row.Worst != own.Row.Worst && slices.ContainsFunc(d.Moves, isLater)
	})
}
