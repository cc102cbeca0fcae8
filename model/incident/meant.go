package incident

import (
	"math"

	"plumbline/model"
)

// awaitedDays is how long a pull request may take to bring main the slowdown that it announced.
const awaitedDays = 60

// landed returns a series as main's history shows it. Only one that was meant differs: a pull request measured it
// before main had it, and perhaps on another machine, so all that it knows is its size and its earliest day.
// It reports false while main has no such move.
func (k *Known) landed(s KnownSeries, d *Diagnosis) (_ KnownSeries, hasLanded bool) {
	if !k.Meant {
		return s, true
	}
	size := Move{Step: Step{Before: s.Before}, Now: s.Level}.weight()
	var own *Move
	for n, move := range d.Moves {
		isPassing := move.Lone && move.Over
		if !move.Worse || isPassing || move.Build.Day() < s.Since || move.weight() < size/2 {
			continue
		}
		if own == nil || math.Abs(move.weight()-size) < math.Abs(own.weight()-size) {
			own = &d.Moves[n]
		}
	}
	if own == nil {
		return s, false
	}
	if s.Before > 0 {
		s.Level *= own.Before / s.Before
	}
	s.Before, s.Since, s.Seen = own.Before, own.Build.Day(), own.Build.Day()
	return s, true
}

// Ahead is one series of a known regression that is newer than a row's history.
type Ahead struct {
	Known  *Known
	Series KnownSeries
}

// Ahead lists what is known of the row's series in view, and its history does not show: a slowdown that is meant
// and not on main yet, or one that was tracked after the history ends.
func (l *KnownList) Ahead(row *model.Row) (all []Ahead) {
	history := row.Series()
	for _, e := range l.entriesAt(row.Address) {
		if !e.series.Is(row) || e.series.Load != "" && e.series.Load != history.Load {
			continue
		}
		isLater := len(history.Builds) > 0 && e.series.Seen > history.Builds[len(history.Builds)-1].Day()
		state := e.known.StateOf(e.series, row)
		if state == Awaited || isLater && state != Mended && state != Expired {
			all = append(all, Ahead{e.known, e.series})
		}
	}
	return all
}
