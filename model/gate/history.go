package gate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/stats"
)

const (
	// risk is the chance that noise fails a change, over all its series.
	risk = 0.01
	// Noise has the heavy tails of Student's t with this many degrees of freedom, or fewer in a short history.
	tailDegrees = 5
	leastBuilds = 3
	// Runs beyond this many lower no bound, since they are never quite independent.
	mostIndependentRuns = 3
	// A quiet series shifts a little for no reason, as when code is laid out anew. So a change of under smallChange
	// must be smallSigmas times its noise.
	smallChange, smallSigmas = 0.05, 10
)

// AgainstMain judges a change's runs by main's level and noise in each series. Under enforced, a series is also
// worse if it misses a baseline that main meets.
func AgainstMain(all []*Series, enforced bool) *Judgement {
	ran := casesThatRan(all, func(int) bool { return true })
	var judged []*candidate
	var machine float64
	for _, suite := range model.GroupBy(all, func(s *Series) model.Suite { return s.Row.Suite() }) {
		candidates, reach := prepare(suite, ran)
		judged = append(judged, candidates...)
		machine = max(machine, reach)
	}
	for _, c := range judged {
		c.judge(risk / float64(len(judged)))
		if enforced && c.Verdict != Worse && c.Excuse == nil && c.missesBaseline() {
			c.leave(Worse, "it misses its baseline, "+c.Row.Baseline.String())
		}
	}
	j := conclude(all)
	j.MachinePct = 100 * math.Expm1(machine)
	for _, hardware := range strangeHardware(all) {
		const strange = "main never ran on %s; give --hardware if main calls it otherwise, or measure with --run"
		j.Doubt(fmt.Sprintf(strange, cmp.Or(hardware, "unnamed hardware")))
	}
	return j
}

// strangeHardware lists that of the change's runs on which main has no value.
func strangeHardware(all []*Series) (strange []string) {
	hardwareOf := func(s *Series) string { return cmp.Or(s.Row.Hardware, s.Row.Series().RanOn) }
	ofMain := map[string]bool{}
	for _, s := range all {
		if len(s.Before) > 0 {
			ofMain[hardwareOf(s)] = true
		}
	}
	for _, s := range all {
		name := hardwareOf(s)
		if len(s.Trials) > 0 && !ofMain[name] && !slices.Contains(strange, name) {
			strange = append(strange, name)
		}
	}
	return strange
}

// candidate is a series that can be judged. Its distances are on a log scale, and higher where it is worse.
type candidate struct {
	*Series
	change.Standing
	// usual is main's distances from its level, and machine is the machine's share of each of After.
	// Where the change ran enough of the suite to show that share, it is no part of usual either.
	usual   spread
	machine []float64
}

// prepare returns the series of a suite that can be judged, and the slowdown that it puts down to a slow machine.
func prepare(suite []*Series, ran map[caseKey]bool) (candidates []*candidate, reach float64) {
	var rows []*model.Row
	for _, s := range suite {
		if len(s.Row.Series().Values) > 0 {
			rows = append(rows, s.Row)
		}
	}
	var standings []change.Standing
	var movement []float64
	if len(rows) > 0 {
		standings, movement = model.Standings(rows)
	}
	for _, s := range suite {
		c := &candidate{Series: s}
		if s.Before = s.Row.Series().Values; len(s.Before) > 0 {
			c.Standing, standings = standings[0], standings[1:]
			s.Level, s.lift = model.Some(c.Standing.Level), c.Lift
		}
		if c.collect(ran) {
			candidates = append(candidates, c)
		}
	}
	return candidates, allowForMachine(candidates, movement)
}

// collect takes the value of each run, and reports whether the series can be judged.
func (c *candidate) collect(ran map[caseKey]bool) bool {
	var failure string
	isOneRun := func(a, b model.Trial) bool { return a.Number == b.Number }
	for _, trial := range slices.CompactFunc(slices.Clone(c.Trials), isOneRun) {
		value, fault := c.inTrial(trial.Number)
		failure = cmp.Or(failure, fault)
		if value.Known {
			c.After = append(c.After, value.Value)
		}
	}
	c.Value = medianOf(c.After)
	switch builds := len(c.Before); {
	case failure != "" || len(c.After) == 0:
		c.lacks(failure, ran)
	case builds == 0:
		c.leave(Unjudged, "main has no value of it")
	case c.Row.Rule.Better == "":
		c.leave(Unjudged, noDirection)
	case builds < leastBuilds:
		const tooFew = "main has %d of the %d builds that show its noise; --run needs none"
		c.leave(Unjudged, fmt.Sprintf(tooFew, builds, leastBuilds))
	default:
		c.usual = newSpread(c.Distances, c.sign(), c.Noise)
		c.machine = make([]float64, len(c.After))
		return true
	}
	return false
}

// allowForMachine takes the suite's movement out of each run, as far as main's machines have gone before.
// A faster machine is not allowed for, or a change that speeds up most series would be blamed for the rest.
func allowForMachine(candidates []*candidate, movement []float64) (reach float64) {
	const leastFollowers = 3 // of two series, neither can say which one moved
	followers := model.Without(candidates, func(c *candidate) bool { return c.follows() <= 0 })
	if len(followers) < leastFollowers || len(movement) < leastBuilds {
		return 0
	}
	votes := map[int][]float64{} // by run
	var loadings []float64
	for _, c := range followers {
		loadings = append(loadings, c.follows())
		for i, value := range c.After {
			votes[i] = append(votes[i], c.distance(value, c.Standing.Level)/c.follows())
		}
	}
	most := newSpread(movement, 1, change.Spread(movement)).bound(risk, 1)
	for _, c := range followers {
		if len(votes[len(c.After)-1]) < leastFollowers {
			continue
		}
		c.usual = newSpread(c.OwnDistances, c.sign(), c.OwnNoise)
		for i := range c.After {
			c.machine[i] = c.follows() * min(max(stats.Median(votes[i]), 0), most)
		}
	}
	return most * stats.Median(loadings)
}

// follows is how much worse the series gets for each move of its suite.
func (c *candidate) follows() float64 { return c.sign() * c.Loading }

// spread is how far main's builds were from their level.
type spread struct {
	noise, newest float64
	worstFirst    []float64
}

func newSpread(distances []float64, sign, noise float64) spread {
	s := spread{noise: noise, worstFirst: make([]float64, len(distances))}
	for i, distance := range distances {
		s.worstFirst[i] = sign * distance
	}
	s.newest = s.worstFirst[len(distances)-1]
	slices.Sort(s.worstFirst)
	slices.Reverse(s.worstFirst)
	return s
}

// bound is the distance that all of some runs pass with only that chance. It also lies beyond main's worst
// build, so a series that flips between two values fails on neither. Where the chance is not small, as for several
// runs of a few series, the second or third worst will do.
func (s spread) bound(chance float64, runs int) float64 {
	runs = min(runs, mostIndependentRuns)
	each := math.Pow(chance, 1/float64(runs))
	sigmas := stats.StudentsT(min(tailDegrees, len(s.worstFirst)-1), 1-2*each)
	const spikesPerChance = 4 // so many of main's builds may lie beyond the bound, for each that would by that chance
	reached := s.worstFirst[0]
	if runs > 1 {
		reached = s.worstFirst[min(leastBuilds-1, int(spikesPerChance*each*float64(len(s.worstFirst))))]
	}
	return max(sigmas*s.noise, reached+s.noise/4)
}

func (c *candidate) judge(chance float64) {
	level := c.Standing.Level
	bound := func(runs int) float64 {
		small := min(smallChange, smallSigmas*c.usual.noise)
		return max(c.usual.bound(chance, runs)*math.Sqrt(1+1/float64(c.N)), small, c.minStep())
	}
	// Main's newest build may be the first of a regression.
	if newest := c.Before[len(c.Before)-1]; c.usual.newest > bound(2) && c.distance(newest, level) > 0 {
		level = newest
	}
	c.Series.Level, c.sees = model.Some(level), bound(len(c.After))
	excesses := make([]float64, len(c.After))
	for i, value := range c.After {
		excesses[i] = c.distance(value, level) - c.machine[i]
	}
	slices.Sort(excesses)
	verdictBeyond := func(allowed float64) Verdict {
		switch {
		case excesses[len(excesses)/4]-allowed > c.sees: // all runs must agree, but for one in four
			return Worse
		case stats.Median(excesses)-allowed > bound(len(excesses)+1):
			return Unsure
		}
		return Same
	}
	allowed, known := c.allowance(level)
	c.Verdict = verdictBeyond(allowed)
	switch best := -c.distance(c.Value.Value, level); {
	case c.Verdict == Same && known != nil && (verdictBeyond(0) != Same || c.missesBaseline()):
		c.Excuse = known
	case c.Verdict == Same && best > c.sees &&
		best > newSpread(c.Distances, -c.sign(), c.Noise).bound(chance, len(excesses)):
		c.Verdict = Better
	}
}

// missesBaseline reports whether main meets the series' baseline, and no run of the change does.
func (c *candidate) missesBaseline() bool {
	meets := func(value float64) bool { return c.Row.Rule.Meets(value, c.Row.Baseline.Value) }
	isAsserted := c.Row.Baseline.Known && c.Row.Asserted()
	return isAsserted && meets(c.Series.Level.Value) && !slices.ContainsFunc(c.After, meets)
}
