package change

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// stays builds a series from pairs of level and length, with a fixed ripple of
// at most 1%.
func stays(pairs ...float64) []float64 {
	ripple := []float64{0.002, -0.006, 0.009, 0, -0.003, 0.005, -0.01}
	var values []float64
	for pair := range slices.Chunk(pairs, 2) {
		for range int(pair[1]) {
			values = append(values, pair[0]*(1+ripple[len(values)%len(ripple)]))
		}
	}
	return values
}

func exact(level float64, nights int) []float64 { return slices.Repeat([]float64{level}, nights) }

const onePercent = 0.01

// latency is a series that ran in every build but those where its value is negative.
func latency(values []float64) Series {
	s := Series{Better: LowerIsBetter, MinStep: onePercent}
	for build, v := range values {
		if v >= 0 {
			s.Builds = append(s.Builds, build)
			s.Values = append(s.Values, v)
		}
	}
	return s
}

func alone(values []float64) Analysis { return Analyze([]Series{latency(values)})[0] }

// ascend reports whether indexes rise strictly within [lo, hi).
func ascend(indexes []int, lo, hi int) bool {
	for _, i := range indexes {
		if i < lo || i >= hi {
			return false
		}
		lo = i + 1
	}
	return true
}

func stepIndexes(a Analysis) []int {
	var indexes []int
	for _, step := range a.Steps {
		indexes = append(indexes, step.Index)
	}
	return indexes
}

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		name            string
		values          []float64
		steps, outliers []int
	}{
		{"constant", exact(7, 30), nil, nil},
		{"a collapse, and a spike back", stays(3400, 9, 4200, 8, 430, 30, 2079, 1, 430, 3), []int{9, 17}, []int{47}},
		{"constant with a tiny move", slices.Concat(exact(1000, 20), exact(1003, 20)), nil, nil},
		{"constant with a tiny blip", slices.Concat(exact(1000, 20), exact(1003, 1), exact(1000, 9)), nil, nil},
		{"constant with a 2% step", slices.Concat(exact(1000, 20), exact(1020, 3)), []int{20}, nil},
		{"two nights before a step", slices.Concat(exact(900, 2), exact(800, 6)), []int{2}, nil},
		{"up from zero", slices.Concat(exact(0, 10), exact(0.2, 5)), []int{10}, nil},
		{"short series", stays(10, 3, 14, 5), []int{3}, nil},
		{"first night off", stays(30, 1, 10, 9), nil, []int{0}},
		{"low spike", stays(10, 9, 5, 1, 10, 9), nil, []int{9}},
		{"newest night off", stays(10, 4, 30, 1), nil, []int{4}},
		{"newest two worse", stays(10, 20, 30, 2), []int{20}, nil},
		{"newest two better", stays(10, 20, 3, 2), nil, []int{20, 21}},
		{"newest three off", stays(10, 20, 30, 3), []int{20}, nil},
		{"step, then newest night off", stays(10, 3, 14, 5, 90, 1), []int{3}, []int{8}},
		{"spike just before a step", stays(10, 15, 40, 1, 10, 1, 14, 15), []int{17}, []int{15}},
		{"spike just after a step", stays(10, 15, 14, 1, 4, 1, 14, 15), []int{15}, []int{16}},
		{"burst", stays(10, 20, 30, 3, 10, 20), nil, []int{20, 21, 22}},
		{"burst, later a small step", stays(10, 15, 30, 3, 10, 15, 11, 9), []int{33}, []int{15, 16, 17}},
		{"fixed after a week", stays(10, 20, 12, 7, 10, 3), []int{20, 27}, nil},
		{"fixed, then back", stays(10, 20, 12, 9, 10, 20, 12, 4), []int{20, 29, 49}, nil},
		{"two steps in a week", stays(10, 20, 13, 4, 18, 20), []int{20, 24}, nil},
		{"large step, then small", stays(1000, 20, 10, 20, 10.5, 10), []int{20, 40}, nil},
		{"flapping", stays(10, 8, 12, 3, 10, 6, 12, 1, 10, 9, 12, 8, 10, 4, 12, 4), nil, nil},
		{"long stay after brief visits", stays(10, 3, 22, 2, 10, 2, 22, 1, 10, 24, 22, 1, 10, 2, 22, 11, 10, 28),
			[]int{35, 46}, []int{3, 4, 7, 32}},
		{"extreme magnitudes", stays(1e-300, 6, 1e300, 6), []int{6}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := alone(c.values)
			if !slices.Equal(stepIndexes(a), c.steps) || !slices.Equal(a.Outliers, c.outliers) || a.Trend != 0 {
				t.Errorf("got %+v, want steps %v, outliers %v and no trend", a, c.steps, c.outliers)
			}
		})
	}
}

func TestLevelsLeaveOutOutliers(t *testing.T) {
	values := slices.Concat(exact(10, 10), exact(15, 10))
	values[6], values[14] = 50, 2
	want := []Step{{Index: 10, Before: 10, After: 15, Confirmed: 11}}
	if got := alone(values).Steps; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTrendIsTheDriftFromFirstToLast(t *testing.T) {
	for drift, want := range map[float64]float64{0.08: 0.08, -0.2: -0.2, 0.015: 0} {
		values := stays(10, 60)
		for i := range values {
			values[i] *= 1 + drift*float64(i)/59
		}
		if a := alone(values); len(a.Steps) > 0 || math.Abs(a.Trend-want) > 0.01 {
			t.Errorf("drift %v: got %+v, want trend %v", drift, a, want)
		}
	}
}

func TestAnyFiniteInputGivesSoundResults(t *testing.T) {
	levels := []float64{0, 0, 5e-324, 1e-300, 1, 1, 1.001, 1.1, 3, 1e300, math.MaxFloat64}
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		values := make([]float64, r.IntN(1+r.IntN(150)))
		palette, stickiness := levels[r.IntN(len(levels)):], 1+r.IntN(12)
		level := palette[0]
		for i := range values {
			if r.IntN(stickiness) == 0 {
				level = palette[r.IntN(len(palette))]
			}
			values[i] = level
		}
		original := slices.Clone(values)
		a := alone(values)
		if !slices.Equal(values, original) || !reflect.DeepEqual(a, alone(values)) {
			t.Fatalf("%v: modified, or analysed differently twice", original)
		}
		from, to := r.IntN(len(values)+1), r.IntN(len(values)+1)
		sizes := []float64{1 + a.Trend, Guard(values, a, from, to, true), Guard(values, a, from, to, false)}
		for _, step := range a.Steps {
			sizes = append(sizes, step.Before, step.After)
		}
		unsound := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) || x < 0 }
		ordered := ascend(stepIndexes(a), 1, len(values)) && ascend(a.Outliers, 0, len(values))
		if slices.ContainsFunc(sizes, unsound) || !ordered {
			t.Fatalf("%v: got %+v and %v", values, a, sizes)
		}
	}
}
