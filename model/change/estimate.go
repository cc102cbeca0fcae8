package change

import (
	"math"

	"plumbline/model/stats"
)

const (
	seedBuilds  = 3  // give the first estimate, and are not judged
	levelMemory = 20 // builds
	noiseMemory = 25
	priorNoise  = 0.04 // counts as one build, so that a few builds that agree by luck raise no alarm
	leastNoise  = 0.005
	learnSigmas = 4.0 // a build farther out teaches no more than one this far
	followShare = 0.3 // of a series' variance, that the suite must explain
)

// A reading is a value's logarithm, signed so that more is worse, beside the suite's level in that build.
type reading struct {
	value float64
	suite float64 // NaN if too few series ran
}

// An estimate is what the builds so far say about the next one. Older builds fade from it.
type estimate struct {
	level, suiteLevel float64
	levelBuilds       float64 // behind the levels
	builds            float64 // behind the variances
	variance          float64
	ownVariance       float64 // of what the suite does not explain
	suiteVariance     float64
	covariance        float64
}

// A view is a way to measure a build's distance from the level.
type view int

const (
	asMeasured view = iota
	withoutSuite
)

func firstEstimate(readings []reading) estimate {
	e := estimate{builds: float64(len(readings))}
	e.moveTo(readings)
	squares := square(priorNoise)
	for _, r := range readings {
		squares += square(r.value - e.level)
	}
	e.variance = squares / e.builds
	e.ownVariance = e.variance
	return e
}

// moveTo takes the levels from the given builds, and keeps what is known of the noise.
func (e *estimate) moveTo(readings []reading) {
	var values, suite []float64
	for _, r := range readings {
		values = append(values, r.value)
		if !math.IsNaN(r.suite) {
			suite = append(suite, r.suite)
		}
	}
	e.level = stats.Median(values)
	e.levelBuilds = float64(len(readings))
	if len(suite) > 0 {
		e.suiteLevel = stats.Median(suite)
	}
}

// learn takes in one more build.
func (e *estimate) learn(r reading) {
	move := r.value - e.level
	excess := max(1, math.Abs(move)/(learnSigmas*e.sigma(asMeasured)))
	move /= excess
	suiteMove := clamp(e.suiteMove(r)/excess, learnSigmas*math.Sqrt(e.suiteVariance+e.variance+square(leastNoise)))

	e.builds++
	gain := 1 / min(e.builds, noiseMemory)
	noise := e.levelBuilds / (e.levelBuilds + 1) // the rest of a move is the level's own error
	e.variance += gain * (noise*square(move) - e.variance)
	e.suiteVariance += gain * (noise*square(suiteMove) - e.suiteVariance)
	e.covariance += gain * (noise*move*suiteMove - e.covariance)
	own := clamp(e.distance(r, withoutSuite), learnSigmas*e.sigma(withoutSuite))
	e.ownVariance += gain * (noise*square(own) - e.ownVariance)

	e.levelBuilds = min(e.levelBuilds+1, levelMemory)
	e.level += move / e.levelBuilds
	e.suiteLevel += suiteMove / e.levelBuilds
}

// follows reports whether the suite explains a real share of the series' noise.
func (e *estimate) follows() bool {
	return e.builds >= minSharedBuilds && e.ownVariance < (1-followShare)*e.variance
}

// loading is how far the series moves for each move of the suite.
func (e *estimate) loading() float64 {
	return max(e.covariance, 0) / (e.suiteVariance + square(noiseFloor))
}

// vote is the level of the suite at which a value would be no surprise.
func (e *estimate) vote(value float64) float64 {
	move := value - e.level
	if e.follows() {
		move /= min(max(e.loading(), 0.5), 2)
	}
	return e.suiteLevel + move
}

func (e *estimate) suiteMove(r reading) float64 {
	if math.IsNaN(r.suite) {
		return 0
	}
	return r.suite - e.suiteLevel
}

func (e *estimate) distance(r reading, v view) float64 {
	if v == withoutSuite {
		return r.value - e.level - e.loading()*e.suiteMove(r)
	}
	return r.value - e.level
}

func (e *estimate) sigma(v view) float64 {
	if v == withoutSuite {
		return math.Sqrt(e.ownVariance + square(leastNoise))
	}
	return math.Sqrt(e.variance + square(leastNoise))
}
