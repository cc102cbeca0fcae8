package change

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

const (
	minValues   = 4     // fewer say nothing about their own noise
	reach       = 60    // builds on each side that bear on a judgement
	noiseBlock  = 60    // builds that share one estimate of the noise
	noiseFloor  = 0.001 // keeps exact ties from making any move significant
	spikeSigmas = 3.5   // worth a closer look
	clearSigmas = 5.0   // beyond what noise alone does
	medianWidth = 5     // a running median this wide keeps runs of minRun builds
)

// series holds values as logarithms, so that a difference is a relative change
// and noise that grows with the level stays constant.
type series struct {
	logs    []float64
	clean   []float64 // logs, with the values that would mislead a fit replaced
	spikes  []int     // builds far from their running median
	sigmas  []float64 // noise of each block of builds
	minStep float64   // as a difference of logarithms
}

func newSeries(logs []float64, minStep float64) *series {
	s := &series{logs: logs, minStep: math.Log1p(minStep)}
	s.sigmas = blockNoise(s.logs)
	s.despike()
	return s
}

// logarithms lifts a series that has zeros by its mean, which puts zero at a
// finite distance from the usual values.
func logarithms(values []float64) []float64 {
	lift := liftOf(values)
	logs := make([]float64, len(values))
	for i, v := range values {
		switch {
		case lift > 0:
			logs[i] = math.Log1p(max(v, 0) / lift)
		case v > 0:
			logs[i] = math.Log(v)
		}
	}
	return logs
}

func liftOf(values []float64) float64 {
	if slices.Min(values) <= 0 {
		return mean(values)
	}
	return 0
}

// blockNoise estimates standard deviations from the median build-to-build
// move, which steps and spikes barely touch.
func blockNoise(logs []float64) []float64 {
	const medianMovePerSigma = 0.954 // of Gaussian noise
	sigmas := make([]float64, max(1, len(logs)/noiseBlock))
	var buffer [2 * noiseBlock]float64
	for b := range sigmas {
		block := logs[b*noiseBlock:]
		if b < len(sigmas)-1 {
			block = block[:noiseBlock]
		}
		moves := buffer[:len(block)-1]
		for i := range moves {
			moves[i] = math.Abs(block[i+1] - block[i])
		}
		// The lower median, because one spike in five builds makes half of the moves.
		sigmas[b] = max(stats.Nth(moves, (len(moves)-1)/2)/medianMovePerSigma, noiseFloor)
	}
	return sigmas
}

// sigma is the noise around build i.
func (s *series) sigma(i int) float64 {
	return s.sigmas[min(i/noiseBlock, len(s.sigmas)-1)]
}

// despike is a Hampel filter: it lists the spikes, and replaces the clear ones
// by their running median. It spares the first two builds if they agree, since
// they may be the end of an older level.
func (s *series) despike() {
	n := len(s.logs)
	s.clean = slices.Clone(s.logs)
	width := min(medianWidth, n)
	for i, x := range s.logs {
		limit := spikeSigmas * s.sigma(i)
		lo := min(max(i-width/2, 0), n-width)
		around := s.logs[lo : lo+width]
		if 2*countWithin(around, x, limit) > width {
			continue // the median is among them: no need to sort
		}
		level := stats.Median(around)
		if math.Abs(x-level) <= limit {
			continue
		}
		s.spikes = append(s.spikes, i)
		firstRun := i < minFirstRun && math.Abs(s.logs[0]-s.logs[1]) <= limit
		if !firstRun && math.Abs(x-level) > clearSigmas*s.sigma(i) {
			s.clean[i] = level
		}
	}
}
