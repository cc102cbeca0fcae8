package change

import (
	"math"
	"math/rand/v2"
)

// sample is a synthetic series, with the steps that were put into it.
type sample struct {
	*rand.Rand
	values []float64
	cv     float64
	steps  []int
}

const sampleLevel = 100

// gaussian draws n nights with a CV between 0.8% and 8%.
func gaussian(r *rand.Rand, n int) *sample {
	s := &sample{Rand: r, values: make([]float64, n), cv: 0.008 + 0.072*r.Float64()}
	for i := range s.values {
		s.values[i] = sampleLevel
		s.add(i, r.NormFloat64())
	}
	return s
}

func (s *sample) add(i int, sigmas float64) {
	s.values[i] = max(s.values[i]+sigmas*s.cv*sampleLevel, 1)
}

func (s *sample) sign() float64 { return float64(2*s.IntN(2) - 1) }

// between includes both ends.
func (s *sample) between(lo, hi int) int { return lo + s.IntN(hi-lo+1) }

// scale multiplies the nights from at onward.
func (s *sample) scale(at int, factor float64) *sample {
	for i := at; i < len(s.values); i++ {
		s.values[i] *= factor
	}
	s.steps = append(s.steps, at)
	return s
}

// step goes up or down, and is additive or multiplicative, at random.
func (s *sample) step(at int, sigmas float64) {
	sigmas *= s.sign()
	if len(s.steps) > 0 || s.IntN(2) == 0 {
		s.scale(at, 1+sigmas*s.cv)
		return
	}
	for i := at; i < len(s.values); i++ {
		s.add(i, sigmas)
	}
	s.steps = append(s.steps, at)
}

// spike raises one night by 6 to 30 sigma.
func (s *sample) spike() *sample {
	s.add(s.IntN(len(s.values)), 6+24*s.Float64())
	return s
}

// flap raises 30% of nights by 10 sigma, in runs of the given mean length.
// A length of 1/0.7 makes the nights independent.
func (s *sample) flap(meanRun float64) *sample {
	high := s.Float64() < 0.3
	for i := range s.values {
		leave := 0.3 / 0.7 / meanRun
		if high {
			s.add(i, 10)
			leave = 1 / meanRun
		}
		high = high != (s.Float64() < leave)
	}
	return s
}

// wander replaces the noise with AR(1) noise; phi = 1 is a random walk.
func (s *sample) wander(phi float64) *sample {
	x := 0.0
	for i := range s.values {
		x = phi*x + s.NormFloat64()
		s.values[i] = sampleLevel * math.Exp(x*s.cv/2)
	}
	return s
}

// heavyTails replaces the noise with Student's t on 3 degrees of freedom.
func (s *sample) heavyTails() *sample {
	for i := range s.values {
		s.values[i] = sampleLevel * math.Exp(s.cv*studentT3(s.Rand))
	}
	return s
}

// ramp adds a steady rise of the given total.
func (s *sample) ramp(sigmas float64) *sample {
	for i := range s.values {
		s.add(i, sigmas*float64(i)/float64(len(s.values)-1))
	}
	return s
}

// placed reports whether a has every true step within one night.
func (s *sample) placed(a Analysis) bool {
	for _, want := range s.steps {
		found := false
		for _, step := range a.Steps {
			found = found || max(step.Index-want, want-step.Index) <= 1
		}
		if !found {
			return false
		}
	}
	return true
}
