package change

import "math"

// Standing is where a series stands now, and how it varies. All but Level are on a log scale.
type Standing struct {
	Level float64 // of the values since the last step, up to 40
	N     int     // the values behind Level
	// Distances are those of each value from its own level, so steps are no part of them.
	Distances []float64
	Noise     float64 // their robust standard deviation
	Loading   float64 // how far the series moves for each move of the suite; 0 if it does not follow it
	OwnNoise  float64 // what is left of Noise without the suite's movement
}

// Standings describes the series of a suite, none of them empty, given their analyses. It also returns the suite's
// movement in each build, which is higher on a slower machine, and NaN where too few series ran. That is nil if the
// series do not move together.
func Standings(suite []Series, analyses []Analysis) (standings []Standing, movement []float64) {
	members := make([]*member, len(suite))
	for k, s := range suite {
		members[k] = &member{Series: s, series: &series{logs: logarithms(s.Values)}, cuts: analyses[k].cuts()}
	}
	followers, movement := follow(members)
	for k, f := range followers {
		m := members[k]
		from := max(len(m.Values)-sideNights, 0)
		if len(m.cuts) > 0 {
			from = max(from, m.cuts[len(m.cuts)-1])
		}
		noise := spread(f.distances, 0)
		standings = append(standings, Standing{
			Level:     centre(m.Values[from:]),
			N:         len(m.Values) - from,
			Distances: f.distances,
			Noise:     noise,
			Loading:   f.loading,
			OwnNoise:  math.Min(f.noise, noise),
		})
	}
	return standings, movement
}
