package change

import (
	"math"
	"slices"
)

// Standing is where a series stands now, and how it varies. All but Level are on a log scale.
type Standing struct {
	Level float64 // of the values since the last step, up to 40
	N     int     // the values behind Level
	// Distances are those of each value from its own level, so steps are no part of them.
	Distances []float64
	Noise     float64 // their robust standard deviation
	Loading   float64 // how far the series moves for each move of the suite; 0 if it does not follow it
	// OwnDistances and OwnNoise are what is left of Distances and Noise without the suite's movement.
	OwnDistances []float64
	OwnNoise     float64
	// Lift is added to a value before its logarithm is taken. It is 0 unless the series has a zero.
	Lift float64
}

// Standings describes the series of a suite, none of them empty, given their analyses. It also returns the suite's
// movement in each build in which enough of them ran, which is higher on a slower machine. That is nil if the
// series do not move together.
func Standings(suite []Series, analyses []Analysis) (standings []Standing, movement []float64) {
	members := make([]*member, len(suite))
	for k, s := range suite {
		members[k] = &member{Series: s, series: &series{logs: logarithms(s.Values)}, cuts: analyses[k].cuts()}
	}
	followers, movement := follow(members)
	for k, f := range followers {
		m := members[k]
		from := max(len(m.Values)-sideBuilds, 0)
		if len(m.cuts) > 0 {
			from = max(from, m.cuts[len(m.cuts)-1])
		}
		noise := spread(f.distances, 0)
		own := slices.Clone(f.distances)
		for i := range own {
			if f.loading != 0 && !math.IsNaN(f.others[i]) {
				own[i] -= f.loading * f.others[i]
			}
		}
		standings = append(standings, Standing{
			Level:        centre(m.Values[from:]),
			N:            len(m.Values) - from,
			Distances:    f.distances,
			Noise:        noise,
			Loading:      f.loading,
			Lift:         liftOf(m.Values),
			OwnDistances: own,
			OwnNoise:     math.Min(f.noise, noise),
		})
	}
	return standings, slices.DeleteFunc(movement, math.IsNaN)
}

// Spread is the robust standard deviation of some distances from a level.
func Spread(distances []float64) float64 { return spread(distances, 0) }
