package bisect

import (
	"math"
	"slices"

	"plumbline/model"
)

// sample is a value that was measured at a commit, given by its place.
type sample struct {
	at    int
	value float64
}

const (
	// The noises that are tried go from leastNoise up by noiseRatio, on a log scale.
	leastNoise = 0.001
	noiseRatio = 1.6
	// usualStep is the likeliest size of a step beforehand, in units of the noise.
	usualStep = 4
	// hugeFactor bounds a Bayes factor, so that sums of them stay finite.
	hugeFactor = 1e200
)

// bayesFactors returns, for each commit, how much likelier the samples are if it made a step than if none did.
// It sums their likelihood over a grid of the noise, the level before the step, and the level after it.
func bayesFactors(samples []sample, commits int, series Series) []float64 {
	factors := make([]float64, commits)
	if len(samples) == 0 {
		return factors
	}
	samples = slices.SortedFunc(slices.Values(samples), func(a, b sample) int { return a.at - b.at })
	values := logarithms(samples)
	// Commits with the same samples before them are alike, so each such split is summed once.
	splits := make([]int, commits)
	for at := range splits {
		splits[at], _ = slices.BinarySearchFunc(samples, at, func(s sample, at int) int { return s.at - at })
	}
	none, stepped := math.Inf(-1), map[int]float64{}
	for _, split := range splits[1:] {
		stepped[split] = math.Inf(-1)
	}
	for noise := leastNoise; noise < 2*max(leastNoise, slices.Max(values)-slices.Min(values)); noise *= noiseRatio {
		g := newGrid(values, noise, series)
		none = logSum(none, g.flat())
		for split := range stepped {
			stepped[split] = logSum(stepped[split], g.stepped(split))
		}
	}
	best := none + math.Log(hugeFactor)
	for _, likelihood := range stepped {
		best = max(best, likelihood)
	}
	for at := 1; at < commits; at++ {
		factors[at] = math.Exp(stepped[splits[at]] - best + math.Log(hugeFactor))
	}
	return factors
}

// logarithms puts the values on a log scale. A zero, as of a count of allocations, is half the least other value.
func logarithms(samples []sample) []float64 {
	least := model.LargestValue
	for _, s := range samples {
		if s.value > 0 {
			least = min(least, s.value)
		}
	}
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = math.Log(max(s.value, least/2))
	}
	return values
}

func logSum(a, b float64) float64 {
	if math.IsInf(min(a, b), -1) {
		return max(a, b)
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}

// grid holds the likelihood of values at one noise, for every level that is near any of them.
type grid struct {
	levels []float64 // in units of the noise
	// before[n][l] is the likelihood of the first n values at level l, and after[n][l] that of the rest.
	before, after [][]float64
	// scale is the logarithm of the factor that these likelihoods leave out.
	scale     float64
	leastStep float64
	towards   model.Direction
}

// spacing is the distance between levels, in units of the noise.
const spacing = 0.5

func newGrid(values []float64, noise float64, series Series) grid {
	n := len(values)
	g := grid{levels: levelsNear(values, noise), scale: float64(1-n) * math.Log(noise), towards: series.Towards}
	g.leastStep = math.Log1p(series.MinStepPct/100) / noise
	g.before, g.after = table(n+1, len(g.levels)), table(n+1, len(g.levels))
	for l, level := range g.levels {
		g.before[0][l], g.after[n][l] = 1, 1
		for i := range n {
			g.before[i+1][l] = g.before[i][l] * heavyTailed(values[i]/noise-level)
			g.after[n-i-1][l] = g.after[n-i][l] * heavyTailed(values[n-i-1]/noise-level)
		}
	}
	return g
}

func levelsNear(values []float64, noise float64) []float64 {
	const reach = 4
	var levels []float64
	next := math.Inf(-1)
	for _, value := range slices.Sorted(slices.Values(values)) {
		nearest := math.Round(value / noise / spacing)
		for next = max(next, nearest-reach); next <= nearest+reach; next++ {
			levels = append(levels, next*spacing)
		}
	}
	return levels
}

func table(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// heavyTailed is the shape of Student's t with three degrees of freedom, under which a spike proves little.
func heavyTailed(z float64) float64 {
	spread := 1 + z*z/3
	return 1 / (spread * spread)
}

// stepDensity says how likely a step of some size is beforehand, in units of the noise. Any large size may well be.
// Sizes near zero are all but ruled out, or else no number of runs could show that there is no step.
func (g *grid) stepDensity(size float64) float64 {
	x := size / usualStep
	density := 4 / math.Pi * x * x / ((1 + x*x) * (1 + x*x)) / usualStep
	switch {
	case math.Abs(size) < g.leastStep || g.towards.Worse(size, 0):
		return 0
	case g.towards == "":
		return density / 2
	}
	return density
}

// flat is the log likelihood of the values if they all have one level.
func (g *grid) flat() float64 {
	var sum float64
	for _, likelihood := range g.after[0] {
		sum += likelihood
	}
	return math.Log(sum) + g.scale
}

// stepped is the log likelihood of the values if a step follows the first n.
func (g *grid) stepped(n int) float64 {
	var sum float64
	afters := plausible(g.after[n])
	for _, l := range plausible(g.before[n]) {
		for _, m := range afters {
			sum += g.before[n][l] * g.after[n][m] * g.stepDensity(g.levels[m]-g.levels[l]) * spacing
		}
	}
	return math.Log(sum) + g.scale
}

// plausible returns the places of the likelihoods that are not negligible beside the highest.
func plausible(likelihoods []float64) (places []int) {
	negligible := slices.Max(likelihoods) / 1e4
	for at, likelihood := range likelihoods {
		if likelihood > negligible {
			places = append(places, at)
		}
	}
	return places
}
