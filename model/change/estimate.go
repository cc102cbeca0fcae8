package change

import "math"

const (
	seedNights  = 3  // give the first estimate, and are not judged
	levelMemory = 20 // nights
	noiseMemory = 25
	priorNoise  = 0.04 // counts as one night, so that a few nights that agree by luck raise no alarm
	leastNoise  = 0.005
	learnSigmas = 4.0 // a night farther out teaches no more than one this far
	followShare = 0.3 // of a series' variance, that the suite must explain
)

// A night is a value's logarithm, signed so that more is worse, beside the suite's level in that build.
type night struct {
	value float64
	suite float64 // NaN if too few series ran
}

// An estimate is what the nights so far say about the next one. Older nights fade from it.
type estimate struct {
	level, suiteLevel float64
	levelNights       float64 // behind the levels
	nights            float64 // behind the variances
	variance          float64
	ownVariance       float64 // of what the suite does not explain
	suiteVariance     float64
	covariance        float64
}

// A view is a way to measure a night's distance from the level.
type view int

const (
	asMeasured view = iota
	withoutSuite
)

func firstEstimate(nights []night) estimate {
	e := estimate{nights: float64(len(nights))}
	e.moveTo(nights)
	squares := square(priorNoise)
	for _, n := range nights {
		squares += square(n.value - e.level)
	}
	e.variance = squares / e.nights
	e.ownVariance = e.variance
	return e
}

// moveTo takes the levels from the given nights, and keeps what is known of the noise.
func (e *estimate) moveTo(nights []night) {
	var values, suite []float64
	for _, n := range nights {
		values = append(values, n.value)
		if !math.IsNaN(n.suite) {
			suite = append(suite, n.suite)
		}
	}
	e.level = median(values)
	e.levelNights = float64(len(nights))
	if len(suite) > 0 {
		e.suiteLevel = median(suite)
	}
}

// learn takes in one more night.
func (e *estimate) learn(n night) {
	move := n.value - e.level
	excess := max(1, math.Abs(move)/(learnSigmas*e.sigma(asMeasured)))
	move /= excess
	suiteMove := clamp(e.suiteMove(n)/excess, learnSigmas*math.Sqrt(e.suiteVariance+e.variance+square(leastNoise)))

	e.nights++
	gain := 1 / min(e.nights, noiseMemory)
	noise := e.levelNights / (e.levelNights + 1) // the rest of a move is the level's own error
	e.variance += gain * (noise*square(move) - e.variance)
	e.suiteVariance += gain * (noise*square(suiteMove) - e.suiteVariance)
	e.covariance += gain * (noise*move*suiteMove - e.covariance)
	own := clamp(e.distance(n, withoutSuite), learnSigmas*e.sigma(withoutSuite))
	e.ownVariance += gain * (noise*square(own) - e.ownVariance)

	e.levelNights = min(e.levelNights+1, levelMemory)
	e.level += move / e.levelNights
	e.suiteLevel += suiteMove / e.levelNights
}

// follows reports whether the suite explains a real share of the series' noise.
func (e *estimate) follows() bool {
	return e.nights >= minSharedNights && e.ownVariance < (1-followShare)*e.variance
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

func (e *estimate) suiteMove(n night) float64 {
	if math.IsNaN(n.suite) {
		return 0
	}
	return n.suite - e.suiteLevel
}

func (e *estimate) distance(n night, v view) float64 {
	if v == withoutSuite {
		return n.value - e.level - e.loading()*e.suiteMove(n)
	}
	return n.value - e.level
}

func (e *estimate) sigma(v view) float64 {
	if v == withoutSuite {
		return math.Sqrt(e.ownVariance + square(leastNoise))
	}
	return math.Sqrt(e.variance + square(leastNoise))
}
