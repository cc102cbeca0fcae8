package series

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// Runs are at separate levels if the gap between them is a tenth of their size, and five times their noise.
const (
	leastGap     = 0.1
	noisesPerGap = 5
)

// sample is one run's value of a metric.
type sample struct {
	*model.Run
	value float64
}

func byValue(a, b sample) int { return cmp.Compare(a.value, b.value) }

// parting is some samples in ascending order, on the two sides of their clearest gap.
// A single sample is on both sides.
type parting struct{ low, high []sample }

// part weighs each gap by the samples on its smaller side, so that one stalled run does not hide two levels.
func part(samples []sample) parting {
	if len(samples) == 1 {
		return parting{samples, samples}
	}
	samples = slices.Clone(samples)
	slices.SortStableFunc(samples, byValue)
	best, most := parting{samples, samples}, -1.0
	for i := 1; i < len(samples); i++ {
		own := parting{samples[:i], samples[i:]}
		if weight := own.gap() * float64(min(i, len(samples)-i)); weight > most {
			best, most = own, weight
		}
	}
	return best
}

func (p parting) below() float64 { return p.low[len(p.low)-1].value }
func (p parting) above() float64 { return p.high[0].value }
func (p parting) gap() float64   { return distance(p.below(), p.above()) }

// distance is how far apart two values are, as a fraction of their mean.
func distance(a, b float64) float64 {
	if a == b {
		return 0
	}
	return 2 * math.Abs(a-b) / (a + b)
}

func (p parting) isWiderThan(noise float64) bool { return p.gap() >= max(leastGap, noisesPerGap*noise) }

// standsAlone reports whether each side has several samples, far closer to each other than to the other side.
func (p parting) standsAlone() bool {
	spread := func(side []sample) float64 { return distance(side[len(side)/4].value, side[len(side)*3/4].value) }
	return min(len(p.low), len(p.high)) > 1 && p.isWiderThan(max(spread(p.low), spread(p.high)))
}

// mayBeApart is a quick test, which most series fail.
func mayBeApart(samples []sample) bool {
	return distance(slices.MinFunc(samples, byValue).value, slices.MaxFunc(samples, byValue).value) >= leastGap
}

// sittings groups the samples that should be alike: those of one commit on one day. Builds with ids of their own
// may share a sitting, as the jobs of two workflows do.
func sittings(samples []sample) (all []parting) {
	type sitting struct {
		day    model.Date
		commit string
	}
	sittingOf := func(s sample) sitting { return sitting{s.Build.Date, s.Build.Commit} }
	for _, alike := range model.GroupBy(samples, sittingOf) {
		all = append(all, part(alike))
	}
	return all
}

// noiseOf is how much the edges of a gap usually move from one sitting to the next.
func noiseOf(all []parting) float64 {
	var below, above []float64
	for i, next := range all[1:] {
		below = append(below, distance(all[i].below(), next.below()))
		above = append(above, distance(all[i].above(), next.above()))
	}
	return max(stats.Median(below), stats.Median(above))
}

// splitSittings returns the sittings whose runs are at separate levels. That is the rule, and no stray stall,
// if it is so in most sittings or in the newest two.
func splitSittings(samples []sample) (split []parting, isRule bool) {
	all := sittings(samples)
	if len(all) == 1 {
		// Many builds of one day that name no commit may as well have a step among them.
		isOneBuild := samples[0].Build.ID == samples[len(samples)-1].Build.ID
		if _, alternate := takeTurns(samples); alternate || isOneBuild && all[0].standsAlone() {
			return all, true
		}
		return nil, false
	}
	noise := noiseOf(all)
	isWhole := func(p parting) bool { return !p.isWiderThan(noise) }
	split = model.Without(all, isWhole)
	return split, 2*len(split) > len(all) || !slices.ContainsFunc(all[len(all)-2:], isWhole)
}

// takeTurns returns the samples parted, if they go back and forth between two levels. A step changes sides once.
func takeTurns(samples []sample) (parting, bool) {
	const fewestChanges = 3
	whole := part(samples)
	changes := 0
	for i, next := range samples[1:] {
		if (samples[i].value <= whole.below()) != (next.value <= whole.below()) {
			changes++
		}
	}
	return whole, changes >= fewestChanges && whole.standsAlone()
}
