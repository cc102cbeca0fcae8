package change

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

// A series follows its suite if their moves from build to build correlate this much, and beyond chance.
const (
	minCorrelation    = 0.4
	correlationSigmas = 3.0
)

// A follower is a series' distances from its own levels, and how they follow the suite's movement.
type follower struct {
	builds    []int
	distances []float64
	loading   float64   // its move for each move of the suite; 0 if it does not follow
	noise     float64   // of what the suite does not explain
	others    []float64 // the suite's movement on each of its builds, by the other series
}

// sharedNoise gives each member's share of the suite's passing movement, build
// by build, or nil if it does not follow the suite. The movement is measured
// from each series' own levels, so that the steps already found are no part of it.
func sharedNoise(members []*member) [][]float64 {
	shared := make([][]float64, len(members))
	if len(members) < minSuite {
		return shared
	}
	followers, movement := follow(members)
	lasting := lastingPart(movement)
	for k, f := range followers {
		if f.loading == 0 {
			continue
		}
		shared[k] = make([]float64, len(f.builds))
		for i, build := range f.builds {
			shared[k][i] = f.loading * (f.others[i] - lasting[build])
		}
	}
	return shared
}

// follow measures the suite's movement in each build, and how each member follows it. The movement is nil if none does.
func follow(members []*member) (followers []*follower, movement []float64) {
	builds := 0
	for _, m := range members {
		followers = append(followers, newFollower(m))
		builds = max(builds, slices.Max(m.Builds)+1)
	}
	for range 2 { // the second time, only the series that follow have a say
		movement = suiteMovement(followers, builds)
		for _, f := range followers {
			f.regress()
		}
		if !slices.ContainsFunc(followers, func(f *follower) bool { return f.loading != 0 }) {
			return followers, nil
		}
	}
	return followers, movement
}

// newFollower first supposes that all of a series' noise is the suite's, which
// puts the suite's movement in units of σ.
func newFollower(m *member) *follower {
	f := &follower{builds: m.Builds, distances: slices.Clone(m.logs), others: make([]float64, len(m.logs))}
	for start, end := range segments(m.cuts, 0, len(m.logs)) {
		level := centre(m.logs[start:end])
		for i := start; i < end; i++ {
			f.distances[i] -= level
		}
	}
	f.noise = spread(f.distances, 0)
	if len(m.logs) >= minSharedBuilds && f.noise > noiseFloor {
		f.loading = float64(m.Better) * f.noise
	}
	return f
}

// A poll is what the followers say of the suite's movement in one build: their
// median, corrected by a weighted mean of their bounded distances from it.
type poll struct {
	votes                []float64
	middle, weight, pull float64
}

// ballot is the weight and the pull of a follower's build i.
func (p *poll) ballot(f *follower, i int) (weight, pull float64) {
	const mostSigmas, leastVariance = 2, 0.05 // so that no one series decides
	if f.loading == 0 {
		return 0, 0
	}
	doubt := f.noise / math.Abs(f.loading)
	weight = 1 / (square(doubt) + leastVariance)
	return weight, weight * clamp(f.distances[i]/f.loading-p.middle, mostSigmas*doubt)
}

// suiteMovement polls the followers on each build, and tells each what the
// others say. It is NaN for a build with too few of them.
func suiteMovement(followers []*follower, builds int) []float64 {
	polls := make([]poll, builds)
	for _, f := range followers {
		if f.loading == 0 {
			continue
		}
		for i, build := range f.builds {
			polls[build].votes = append(polls[build].votes, f.distances[i]/f.loading)
		}
	}
	for build := range polls {
		polls[build].middle = math.NaN()
		if len(polls[build].votes) >= minSuite {
			polls[build].middle = stats.Median(polls[build].votes)
		}
	}
	for _, f := range followers {
		for i, build := range f.builds {
			weight, pull := polls[build].ballot(f, i)
			polls[build].weight += weight
			polls[build].pull += pull
		}
	}
	for _, f := range followers {
		clear(f.others)
		for i, build := range f.builds {
			if p := &polls[build]; !math.IsNaN(p.middle) {
				weight, pull := p.ballot(f, i)
				f.others[i] = p.middle + (p.pull-pull)/(p.weight-weight)
			}
		}
	}
	movement := make([]float64, builds)
	for build, p := range polls {
		movement[build] = p.middle + p.pull/p.weight
	}
	return movement
}

// regress sets the loading and the noise. It compares moves from build to
// build, which a step barely touches, and scales down the largest.
func (f *follower) regress() {
	const mostSigmas = 2.5
	f.loading = 0
	builds := float64(len(f.distances))
	if builds < minSharedBuilds {
		return
	}
	xs, ys := differences(f.others), differences(f.distances)
	xLimit, yLimit := mostSigmas*spread(xs, 0), mostSigmas*spread(ys, 0)
	var xx, xy, yy float64
	for i := range xs {
		excess := max(1, math.Abs(xs[i])/xLimit, math.Abs(ys[i])/yLimit)
		x, y := xs[i]/excess, ys[i]/excess
		xx += x * x
		xy += x * y
		yy += y * y
	}
	if square(xy) > xx*yy*max(square(minCorrelation), square(correlationSigmas)/builds) {
		f.loading = xy / xx
		f.noise = max(math.Sqrt(max(yy-xy*f.loading, 0)/(2*builds)), noiseFloor)
	}
}

func differences(xs []float64) []float64 {
	moves := make([]float64, len(xs)-1)
	for i := range moves {
		moves[i] = xs[i+1] - xs[i]
	}
	return moves
}

// lastingPart is the level of the suite's movement in each build. Its steps are
// those of the whole suite that the series could not show one by one.
func lastingPart(movement []float64) []float64 {
	var builds []int
	var known []float64
	for build, move := range movement {
		if !math.IsNaN(move) {
			builds = append(builds, build)
			known = append(known, move)
		}
	}
	lasting := make([]float64, len(movement))
	if len(known) < minValues {
		return lasting
	}
	for start, end := range segments(newSeries(known, 0).findCuts(), 0, len(known)) {
		level := centre(known[start:end])
		for _, build := range builds[start:end] {
			lasting[build] = level
		}
	}
	return lasting
}
