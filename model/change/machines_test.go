package change

import (
	"math"
	"math/rand/v2"
)

// A machine draws the logarithm of one build's slowness.
type machine func(*rand.Rand) float64

var machines = []struct {
	name string
	machine
}{{"pool of three speeds", pool}, {"two speeds", twoSpeeds}, {"busy machine", busy}}

func steady(*rand.Rand) float64 { return 0 }

// pool has three speeds, the slowest 40% behind the fastest.
func pool(r *rand.Rand) float64 {
	speeds := []float64{0, 0, 0, 0, 0, 0.18, 0.18, 0.18, 0.34, 0.34}
	return speeds[r.IntN(len(speeds))] + 0.02*r.NormFloat64()
}

// twoSpeeds are as far apart as an injected regression.
func twoSpeeds(r *rand.Rand) float64 {
	if r.IntN(10) < 3 {
		return math.Log(injected)
	}
	return 0
}

// busy is never fast and at times very slow.
func busy(r *rand.Rand) float64 { return 0.12 * math.Abs(studentT3(r)) }

func studentT3(r *rand.Rand) float64 {
	chi := math.Sqrt((square(r.NormFloat64()) + square(r.NormFloat64()) + square(r.NormFloat64())) / 3)
	return r.NormFloat64() / chi
}

// flatTable draws level series, each with heavy-tailed noise of 1% to 6%.
func flatTable(r *rand.Rand, series, runs int) table {
	t := make(table, series)
	for k := range t {
		noise := 0.006 + 0.03*r.Float64()
		for range runs {
			t[k] = append(t[k], sampleLevel*math.Exp(noise*studentT3(r)))
		}
	}
	return t
}

// on runs a table on a machine, which each series feels 0.5 to 1.5 times.
func (t table) on(r *rand.Rand, m machine) table {
	slowness := make([]float64, t.runs())
	for i := range slowness {
		slowness[i] = m(r)
	}
	out := make(table, len(t))
	for k, values := range t {
		share := 0.5 + r.Float64()
		for i, v := range values {
			out[k] = append(out[k], v*math.Exp(share*slowness[i]))
		}
	}
	return out
}

// syntheticSuites have 3 to 100 series, and 120 runs.
func syntheticSuites(m machine) []table {
	r := rand.New(rand.NewPCG(3, 4))
	var tables []table
	for _, series := range []int{3, 3, 3, 4, 5, 5, 8, 8, 12, 20, 30, 100} {
		tables = append(tables, flatTable(r, series, 120).on(r, m))
	}
	return tables
}

// anySuite draws odd input: gaps, zeros, ties, extremes and every direction.
func anySuite(r *rand.Rand, builds int) []Series {
	levels := []float64{0, 5e-324, 1e-300, 1, 1, 1.001, 1.1, 3, 1e300, math.MaxFloat64}
	common := make([]int, builds)
	for build := 1; build < builds; build++ {
		common[build] = common[build-1]
		if r.IntN(4) == 0 {
			common[build] = r.IntN(len(levels))
		}
	}
	suite := make([]Series, r.IntN(8))
	for k := range suite {
		s := &suite[k]
		s.Better, s.MinStep = Direction(r.IntN(3)-1), onePercent
		attendance, independence := r.Float64()*2, r.Float64()-0.5
		for build, level := range common {
			if r.Float64() < independence {
				level = r.IntN(len(levels))
			}
			if r.Float64() < attendance {
				s.Builds = append(s.Builds, build)
				s.Values = append(s.Values, levels[level])
			}
		}
	}
	return suite
}
